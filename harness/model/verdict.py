"""The ways in which a solver can fail."""

from enum import StrEnum


class Verdict(StrEnum):
    WRONG_ANSWER = "wrong-answer"
    RUNTIME_ERROR = "runtime-error"
    TIMEOUT = "timeout"
    MEMORY_LIMIT = "memory-limit"
    OUTPUT_LIMIT = "output-limit"
    FLAKY = "flaky"
