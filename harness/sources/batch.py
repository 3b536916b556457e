"""The unit of work, and what comes back from it. Both are plain data, so they can cross machines."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from harness.judging.built import Variant
from harness.judging.checked import USUAL, RunOptions
from harness.model.failure import Doubt, Failure, Origin

OTHER_ANSWERS = "(other)"


@dataclass(frozen=True)
class Batch:
    origin: Origin
    solvers: tuple[str, ...]
    seeds: Sequence[int] = ()  # for the origin's generator
    inputs: tuple[bytes, ...] = ()  # given instead of seeds
    answers: tuple[bytes, ...] | None = None
    options: RunOptions = USUAL
    variant: Variant = Variant.USUAL
    is_audited: bool = False  # one of its cases runs again in fresh processes, whatever that costs
    tests_reference: bool = False  # the reference is held to the answers too
    beyond_reference: bool = False  # nobody has promised that the reference can take these inputs
    doubt: Doubt | None = None  # nothing vouches for the inputs, so a failure is a lead
    crash_doubt: Doubt | None = (
        None  # the same for a crash alone: the solver's arrays may fit the true limits
    )

    def __len__(self) -> int:
        return len(self.inputs) or len(self.seeds)

    @property
    def is_counted(self) -> bool:
        """A case counts only if its output was judged, or it could not be."""
        return self.variant is not Variant.SANITIZED

    def part(self, start: int, stop: int | None = None) -> "Batch":
        answers = self.answers and self.answers[start:stop]
        return replace(self, seeds=self.seeds[start:stop], inputs=self.inputs[start:stop], answers=answers)


@dataclass
class BatchResult:
    done: int = 0  # of the batch's cases, from the first; the rest are still to be run
    cases: int = 0  # run and compared
    dropped: int = 0
    fingerprints: bytes = b""
    answers: Counter[str] = field(default_factory=Counter)
    examples: dict[bytes, bytes] = field(default_factory=dict)  # a small input for each kind of answer
    sample: list[bytes] = field(default_factory=list)  # some of the inputs that passed
    standing_out: dict[str, tuple[int, bytes]] = field(default_factory=dict)  # the longest, and the like
    failures: list[Failure] = field(default_factory=list)  # confirmed in fresh processes
    seconds: float = 0.0
    audits: int = 0
    audit_seconds: float = 0.0
    distrusted: list[str] = field(default_factory=list)  # programs that proved unsound when warm
    ran_as: dict[str, str] = field(default_factory=dict)
    # What a green result rests on. One batch that shows each is enough.
    saw_input: bool = False
    saw_output: bool = False
    saw_reading: bool = False  # some program read the input
    saw_rejection: bool = False  # the checker or interactor rejected junk
    unseeded: bool = False  # the generator does not follow its seed
