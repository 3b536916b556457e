"""The unit of work, and what comes back from it. Both are plain data, so they can cross machines."""

from collections import Counter
from dataclasses import dataclass, field

from harness.model.failure import Failure

SEED_MASK = (1 << 31) - 1
OTHER_ANSWERS = "(other)"


@dataclass(frozen=True)
class Batch:
    order: int  # of two failures, the one from the earlier batch is kept
    family: str
    solvers: tuple[str, ...]
    level: int | None = None
    seeds: range = range(0)  # each taken modulo 2**31
    inputs: tuple[bytes, ...] = ()  # given instead of seeds
    answers: tuple[bytes, ...] | None = None
    tests_reference: bool = False  # the reference is held to the answers too
    beyond_reference: bool = False  # the reference may be too slow here, and that is no fault

    def __len__(self) -> int:
        return len(self.inputs) or len(self.seeds)

    def seed(self, case: int) -> int | None:
        return self.seeds[case] & SEED_MASK if self.seeds else None


@dataclass(frozen=True)
class Found:
    """A failure that a fresh process has confirmed, and where its input came from."""

    failure: Failure
    family: str = ""
    level: int | None = None
    seed: int | None = None
    answer_given: bool = False


@dataclass
class BatchResult:
    cases: int = 0
    fingerprints: bytes = b""
    answers: Counter[str] = field(default_factory=Counter)
    saw_input: bool = False
    saw_output: bool = False
    audits: int = 0
    seconds: float = 0.0
    audit_seconds: float = 0.0
    solver_seconds: dict[str, float] = field(default_factory=dict)
    found: list[Found] = field(default_factory=list)
    too_slow: bool = False  # the reference gave up on a batch that was beyond it
    distrusted: list[str] = field(default_factory=list)  # programs that proved unsound when warm
    unseeded: bool = False  # the generator does not follow its seed
    modes: dict[str, str] = field(default_factory=dict)
