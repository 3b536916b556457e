"""The valid inputs of a format: reading, measuring and listing them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from harness.inputs.exhaustive import Exhaustive, exhaust
from harness.inputs.families import (
    BadFamily,
    Family,
)
from harness.inputs.faults import Rejected, blame, code_of
from harness.inputs.fields.scalars import CaseCount
from harness.inputs.format import Declaration
from harness.inputs.levels import Caps, Levels
from harness.inputs.modes import filling
from harness.inputs.modes.parsing import MeasuringFormat, ParsingFormat
from harness.inputs.modes.surveying import Survey
from harness.inputs.randomness import EDGES, LENGTH
from harness.inputs.reader import LineReader, TokenReader
from harness.inputs.record import Changes, Record, collector_paused, render
from harness.inputs.sampling import Sampler
from harness.model.errors import DuipaiError, InvalidInput

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from harness.inputs.picture import Picture

SAMPLE_CASES = 20  # cost is only linear in the number of cases, so this many fit any level
LONGEST_IN_STRATEGY = 500
LONGEST_MIDDLE = 150
TRIAL_INPUTS = 3


class ValidInputs:
    """What follows from a format alone. `Problem` adds the families and the rules."""

    def __init__(self, declaration: Declaration, size: str | None) -> None:
        code = code_of(declaration, "declare")
        self._declaration = declaration
        self.path = Path(code.co_filename)
        self._line = code.co_firstlineno
        self._survey = Survey(declaration)
        self._levels = Levels(self._survey, size, self._feasible)
        self.levels = len(self._levels.all_caps)
        self.brute_level = self._levels.brute_level
        self._try_out()

    def _try_out(self) -> None:
        """Plain inputs are not validated as they are generated, so see once that the two agree."""
        sample = self._sampler(Family("random", 1), self._levels.caps(self.brute_level))
        for seed in range(TRIAL_INPUTS):
            try:
                ParsingFormat(LineReader(sample(seed)), {}).run(self._declaration)
            except InvalidInput as error:
                raise DuipaiError(
                    f"the format rejects its own input ({error}); it may depend only on what its calls return"
                ) from None

    def _sampler(self, family: Family, caps: Caps, **options: Any) -> Sampler:
        return Sampler(self._declaration, self._survey, family, caps, **options)

    def _feasible(self, caps: Caps) -> bool:
        try:
            return all(self._sampler(Family("random", 1), caps)(seed, most_tries=60) for seed in range(3))
        except Rejected:
            return False

    def _blamed(self, error: Exception) -> Exception:
        return error if isinstance(error, InvalidInput | BadFamily) else blame(error, self.path, self._line)

    @contextmanager
    def _blaming(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            raise self._blamed(error) from None

    # Reading inputs.

    def _parse(
        self, reader: LineReader, bounds: Mapping[str, int], record: Record | None = None
    ) -> ParsingFormat:
        try:
            with collector_paused():
                return ParsingFormat(reader, bounds, record).run(self._declaration)
        except Exception as error:
            raise self._blamed(error) from None

    def validate(self, text: bytes) -> None:
        """Raise InvalidInput, naming the line and the field, unless `text` follows the format."""
        self._parse(LineReader(text), {})

    def parse(self, text: bytes, *, any_layout: bool = False) -> Record:
        """The values of a valid input, by name: `problem.parse(text).cases[0].a`."""
        record = Record()
        self._parse(TokenReader(text) if any_layout else LineReader(text), {}, record)
        return record

    def canonical(self, text: bytes, *, any_layout: bool = False) -> bytes:
        """The input printed again. With `any_layout`, its line breaks may fall anywhere."""
        return render(self.parse(text, any_layout=any_layout))

    def reach(self, text: bytes) -> dict[str, tuple[int, int]]:
        """The least and greatest value of each numeric field in a valid input; for a word, its length."""
        measuring = MeasuringFormat(LineReader(text))
        with self._blaming(), collector_paused():
            measuring.run(self._declaration)
        return measuring.reach

    def refit(self, record: Record, changes: Changes) -> bytes | None:
        """A parsed input after `changes`, with what depends on them cut or clamped. It may be invalid."""
        try:
            return filling.refit(self._declaration, record, changes)
        except Exception:  # the declaration is entitled to valid values, and these may not be
            return None

    def pictures(self, text: bytes) -> list["Picture"]:
        from harness.inputs.picture import pictures

        return pictures(self.parse(text))

    # Sizes.

    @property
    def official_limits(self) -> dict[str, tuple[int, int]]:
        """The widest `reach` that each field may have, in the order of the input."""
        return {name: (summary.lo, summary.hi) for name, summary in self._survey.measured.items()}

    def reach_within(self, level: int, bounds: Mapping[str, int]) -> dict[str, tuple[int, int]]:
        """The widest `reach` of the inputs that are generated at a level, under these bounds."""
        reach = {}
        for name, (lo, hi) in self.official_limits.items():
            largest = self._levels.largest(name, level)
            largest = min(largest, bounds.get(name, largest))
            reach[name] = max(lo, -largest), min(hi, largest)
        return reach

    @property
    def middle_levels(self) -> list[int]:
        """The levels past the brute force's whose lengths most references can still take."""
        lengths = self._survey.lengths
        return [
            level
            for level in range(self.brute_level + 1, self.levels)
            if lengths and all(self._levels.largest(name, level) <= LONGEST_MIDDLE for name in lengths)
        ]

    def describe(self, level: int) -> str:
        return ", ".join(self._levels.phrases(self._levels.caps(level))) or "the official limits"

    def caps(self, level: int) -> Mapping[str, int]:
        return self._levels.caps(level)

    def size(self, level: int) -> int:
        return self._levels.largest(self._levels.leading, level) if self._levels.leading else 1

    @property
    def size_name(self) -> str:
        """The field that `size` measures."""
        return self._levels.leading or "size"

    @property
    def case_count(self) -> str | None:
        """The field that counts an input's cases, if it has several."""
        return self._survey.case_count

    def level_within(self, bounds: Mapping[str, int]) -> int:
        """The highest level whose inputs all satisfy `bounds`, or -1."""
        bounds = self._levels.resolved(bounds)
        largest = self._levels.largest
        within = (
            level for level in range(self.levels) if all(largest(n, level) <= b for n, b in bounds.items())
        )
        return max(within, default=-1)

    def fits(self, text: bytes, bounds: Mapping[str, int]) -> bool:
        """Whether no field's magnitude is above its bound. Raises InvalidInput."""
        bounds = self._levels.resolved(bounds)
        return self._parse(LineReader(text), bounds).beyond is None

    def fits_level(self, text: bytes, level: int) -> bool:
        summaries = self._survey.summaries
        caps = {
            name: max(cap, SAMPLE_CASES) if isinstance(summaries[name].field, CaseCount) else cap
            for name, cap in self._levels.caps(level).items()
        }
        return self.fits(text, {} if level == self.levels - 1 else caps)

    # Small inputs.

    def strategy(self, level: int | None = None) -> "SearchStrategy[str]":
        """Valid inputs as text, for `@given`; by default of the sizes that the brute force takes."""
        from harness.inputs.strategies import format_strategy

        caps = self._levels.caps(self.brute_level if level is None else level)
        for name, cap in caps.items():
            if cap > LONGEST_IN_STRATEGY and self._survey.roles.get(name) in (LENGTH, EDGES):
                raise DuipaiError(
                    f"{name} <= {cap} is too large for Hypothesis: the limit is {LONGEST_IN_STRATEGY}"
                )
        return format_strategy(self._declaration, caps)

    def tiny(self, most: int) -> Exhaustive | None:
        """Every valid input within the largest small bounds that allow at most `most` of them."""
        with self._blaming():
            return exhaust(self._declaration, self._survey, self._levels, most)

    @cached_property
    def parameters(self) -> list[str]:
        """The names that `build` accepts. `a[0]` stands for every index of `a`."""
        return filling.parameters(self._survey)

    def build(self, values: Mapping[str, int]) -> bytes:
        """The simplest input in which the named integers and array elements have these values."""
        given = filling.Given(self._survey, values)
        with self._blaming():
            return filling.build(self._declaration, given)
