"""The rules by which a solver is judged. Flags and declarations state them; only here are they checked."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, TypedDict

from harness.model.defaults import COMPARISONS, DEFAULT_MEGABYTES, DEFAULT_SECONDS, PROTOCOLS
from harness.model.errors import DuipaiError
from harness.model.run import Limits
from harness.model.spelling import unknown

SCORE_ROUNDING = 1e-9
MOST_SECONDS = 86400
MOST_MEGABYTES = 1 << 24


class StatedRules(TypedDict, total=False):
    """The rules that a user may state, as keyword arguments. None leaves the default."""

    time_limit: float | None
    memory_limit: int | None
    compare: str | None
    tolerance: float | None
    absolute_tolerance: float | None
    relative_tolerance: float | None
    protocol: str | None
    sanitize: bool | None
    input_file: str | None
    output_file: str | None


RULE_NAMES = tuple(StatedRules.__annotations__)


@dataclass(frozen=True)
class Rules:
    compare: str = "tokens"
    tolerance: float | None = None
    protocol: str = "testlib"
    time_limit: float = DEFAULT_SECONDS
    memory_limit: int = DEFAULT_MEGABYTES
    sanitize: bool = False
    input_file: str | None = None
    output_file: str | None = None
    time_limit_stated: bool = False  # by the user, and not just our default
    # Kattis's two: either will do, and integers are reals too.
    absolute_tolerance: float | None = None
    relative_tolerance: float | None = None
    same_spacing: bool = False  # between tokens, however those are compared
    most_passes: int = 16
    lowest_score_wins: bool = False
    interactor_draws: bool = False  # its own secret, so that an input is only a seed for it

    def __post_init__(self) -> None:
        if self.compare not in COMPARISONS:
            raise DuipaiError(unknown("comparison", str(self.compare), COMPARISONS))
        if self.protocol not in PROTOCOLS:
            raise DuipaiError(unknown("protocol", str(self.protocol), PROTOCOLS))
        _check_number("the time limit", self.time_limit, 0.001, MOST_SECONDS)
        _check_number("the memory limit", self.memory_limit, 1, MOST_MEGABYTES)
        if not isinstance(self.memory_limit, int):
            raise DuipaiError(f"the memory limit {self.memory_limit} is not an integer number of megabytes")
        _check_number("the number of passes", self.most_passes, 1, 1000)
        for tolerance in self.tolerances:
            _check_number("the tolerance", tolerance, 0, 1e9)
            if self.compare in ("lines", "exact"):
                raise DuipaiError(
                    f"a tolerance compares tokens, so it cannot go with --compare {self.compare}"
                )
        for name in (self.input_file, self.output_file):
            if not isinstance(name, str | None):
                raise DuipaiError(f"the name of an input or output file must be a string, not {name!r}")

    def overridden(self, stated: Mapping[str, Any]) -> "Rules":
        """Return these rules with those that a user has stated in their place. Other keys are ignored."""
        given = {name: stated[name] for name in RULE_NAMES if stated.get(name) is not None}
        return replace(self, **given, time_limit_stated=self.time_limit_stated or "time_limit" in given)

    @property
    def tolerances(self) -> list[float]:
        every = self.tolerance, self.absolute_tolerance, self.relative_tolerance
        return [tolerance for tolerance in every if tolerance is not None]

    def is_worse(self, score: float, best: float) -> bool:
        behind = score - best if self.lowest_score_wins else best - score
        return behind > SCORE_ROUNDING * max(1, abs(best))

    @property
    def limits(self) -> Limits:
        return Limits(self.time_limit, self.memory_limit)

    @property
    def lenient_limits(self) -> Limits:
        """For the programs that are not on trial: generator, reference, checker and validator."""
        return Limits(min(max(10.0, 2 * self.time_limit), MOST_SECONDS), max(2048, self.memory_limit))


def _check_number(what: str, value: object, least: float, most: float) -> None:
    if not (isinstance(value, int | float) and least <= value <= most):
        raise DuipaiError(f"{what} {value!r} is not a number from {least:g} to {most:g}")
