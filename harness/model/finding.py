"""A solver's failure, shrunk and ready to show. One that is in doubt is called a lead."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from harness.model.failure import Failure
from harness.model.target import Case, Target


class Validity(StrEnum):
    """What vouches for the shrunk input."""

    UNCHANGED = "unchanged"
    GENERATOR = "generator"
    FORMAT = "format"
    VALIDATOR = "validator"
    INFERRED = "inferred"
    UNVALIDATED = "unvalidated"


@dataclass(frozen=True)
class Finding:
    target: Target  # with the failing solver alone
    failure: Failure  # on the shrunk input, in a fresh process
    original: bytes
    validity: Validity = Validity.UNCHANGED
    shrink_seconds: float = 0.0
    shrink_stopped: str = ""  # why shrinking ended early, if it did
    explanation: str = ""  # a sanitizer's report
    remarks: tuple[str, ...] = ()  # what is unusual about the input, and what the compiler warned of
    command: str = ""  # runs the solver by hand
    folder: Path | None = None  # once saved
    saved_id: str = ""  # it keeps its id when it is replayed and fails in another way

    @property
    def is_lead(self) -> bool:
        return self.failure.doubt is not None

    @property
    def case(self) -> Case:
        failure = self.failure
        return failure.input, failure.expected if failure.origin.answer_given else None

    @property
    def id(self) -> str:
        if self.saved_id:
            return self.saved_id
        failure = self.failure
        identity = repr((self.target.name, failure.program, failure.verdict.value)).encode() + failure.input
        return hashlib.sha256(identity + (failure.doubt or "").encode()).hexdigest()[:6]
