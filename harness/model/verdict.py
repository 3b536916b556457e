"""The ways in which a solver can fail."""

from enum import StrEnum


class Verdict(StrEnum):
    WRONG_ANSWER = "wrong-answer"
    RUNTIME_ERROR = "runtime-error"
    TIMEOUT = "timeout"
    MEMORY_LIMIT = "memory-limit"
    OUTPUT_LIMIT = "output-limit"
    FLAKY = "flaky"

    @property
    def is_limit(self) -> bool:
        """Such a failure is slow to repeat, and the least input that shows it barely does."""
        return self in (Verdict.TIMEOUT, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT)

    @property
    def words(self) -> str:
        return self.replace("-", " ")
