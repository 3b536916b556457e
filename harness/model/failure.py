"""One program going wrong on one input."""

from dataclasses import dataclass, replace
from enum import StrEnum

from harness.model.run import Run
from harness.model.verdict import Verdict

FEWER_POINTS = "fewer points than the reference"  # a cause


class Role(StrEnum):
    SOLVER = "solution"
    REFERENCE = "reference"
    GENERATOR = "generator"
    CHECKER = "checker"
    VALIDATOR = "validator"
    INTERACTOR = "interactor"
    SETUP = "set-up of"  # a solver that cannot run here, such as for want of a module


class Doubt(StrEnum):
    """Why nothing vouches for a failure, which makes it a lead."""

    WARM_ONLY = "warm-only"
    UNDEFINED = "undefined-behaviour"
    UNSTATED_LIMIT = "unstated-limit"
    NEAR_LIMIT = "near-limit"
    SLOW_REFERENCE = "slow-reference"
    LOWER_SCORE = "lower-score"
    BEYOND_GENERATOR = "beyond-generator"
    BEYOND_SAMPLES = "beyond-samples"
    DISPUTED_SAMPLE = "disputed-sample"

    @property
    def reason(self) -> str:
        return REASONS[self]


REASONS = {
    Doubt.WARM_ONLY: "It failed in a reused process but passed in new ones: "
    "check for an uninitialised variable, an index out of range, or reliance on the order of a set.",
    Doubt.UNDEFINED: "It has undefined behaviour on this input, though the answer came out right: "
    "check the line that the sanitizers name.",
    Doubt.UNSTATED_LIMIT: "No time limit was stated: check the problem's own, and pass it as --time-limit.",
    Doubt.SLOW_REFERENCE: "The package's main solution is over the limit here: check it on the judge.",
    Doubt.LOWER_SCORE: "Its output is accepted, with a worse score: check whether it should get the best.",
    Doubt.NEAR_LIMIT: "It is over the time limit here, but not by far: check it with `duipai limits`.",
    Doubt.BEYOND_GENERATOR: "The generator cannot print this input: check that the statement allows it.",
    Doubt.BEYOND_SAMPLES: "The samples do not show that this input is valid: check it against the statement.",
    Doubt.DISPUTED_SAMPLE: "Check whether the statement allows this answer as well as the sample's.",
}


@dataclass(frozen=True)
class Origin:
    """Where an input came from."""

    family: str = ""
    generator: str = ""  # the name of the program that printed it, if one did
    request: bytes = b""  # that program's stdin
    seed: int | None = None
    level: int | None = None
    steered: bool = False
    test: str = ""  # the file that holds its answer, if it is stored
    is_large: bool = False  # at the official maximum
    answer_given: bool = False  # the expected output is a stored one, not the reference's
    reference_agrees: bool = False  # with the solver, against that stored answer


@dataclass(frozen=True)
class Failure:
    role: Role  # only a solver's failure is a finding; any other means that the test itself is broken
    program: str
    verdict: Verdict
    cause: str
    input: bytes
    run: Run
    expected: bytes | None = None
    comment: str = ""  # the checker's message, or a hint
    dialogue: bytes = b""  # of an interactive problem: lines that start with "> " (solver) or "< "
    origin: Origin = Origin()
    doubt: Doubt | None = None

    @classmethod
    def of_run(
        cls, role: Role, program: str, given: bytes, run: Run, expected: bytes | None = None
    ) -> "Failure":
        assert run.verdict
        return cls(role, program, run.verdict, run.cause, given, run, expected)

    @property
    def is_final(self) -> bool:
        """Whether the solver needs no more searching. A lead, or slowness at full size, may hide worse."""
        return self.doubt is None and not (self.origin.is_large and self.verdict.is_limit)

    def as_flaky(self) -> "Failure":
        cause = f"{self.cause or self.verdict.words} in one run, but it passed another on the same input"
        return replace(self, verdict=Verdict.FLAKY, cause=cause)

    def is_like(self, other: "Failure") -> bool:
        """Whether both are the same kind of failure, so that one may stand for the other."""
        if (self.role, self.program, self.verdict) != (other.role, other.program, other.verdict):
            return False
        return self.verdict is not Verdict.RUNTIME_ERROR or self.cause == other.cause
