"""A declared problem: its format, its families, and how it is judged."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from harness.inputs.dice import EDGES, LENGTH
from harness.inputs.editing import Edit
from harness.inputs.exhaustive import Exhaustive, exhaust
from harness.inputs.families import (
    OWN_WEIGHT,
    SHAPE_WEIGHTS,
    BadFamily,
    Family,
    Literal,
    StrategyMaker,
    as_bytes,
    checked_weight,
)
from harness.inputs.faults import Rejected, blame, code_of, unknown
from harness.inputs.fields.scalars import CaseCount
from harness.inputs.format import Declaration
from harness.inputs.ladder import GENTLE_STEPS, Caps, Ladder
from harness.inputs.modes import filling
from harness.inputs.modes.parsing import Parser
from harness.inputs.modes.surveying import Survey
from harness.inputs.reader import Reader, TokenReader
from harness.inputs.record import Changes, Record, collector_paused, render
from harness.inputs.sampling import Sampler
from harness.model.errors import DuipaiError, InvalidInput

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from harness.inputs.picture import Picture
    from harness.inputs.strategies import StrategySource

__all__ = ["Checker", "Exhaustive", "Family", "Literal", "Problem", "Subtask", "declare"]

Checker = Callable[[str, str, str | None], bool | str | None]
F = TypeVar("F", bound=Callable[..., Any])

COMPARISONS = ("tokens", "ignore-case", "lines", "exact")
PROTOCOLS = ("testlib", "kattis")
SAMPLE_CASES = 20  # cost is only linear in the number of cases, so this many fit any level
LONGEST_IN_STRATEGY = 500
TRIAL_INPUTS = 3


class Subtask(NamedTuple):
    name: str
    score: int
    bounds: Mapping[str, int]


def declare(declaration: Declaration | None = None, /, **options: Any) -> Any:
    """Make a Problem of the decorated format. Use it bare, or with the keyword arguments of `Problem`."""
    if declaration is None:
        return lambda function: Problem(function, **options)
    return Problem(declaration, **options)


class Problem:
    def __init__(
        self,
        declaration: Declaration,
        *,
        time_limit: float | None = None,
        memory_limit: int | None = None,
        subtasks: Iterable[Subtask] = (),
        compare: str | None = None,
        tolerance: float | None = None,
        checker: str | Path | Checker | None = None,
        interactor: str | Path | None = None,
        protocol: str = "testlib",
        size: str | None = None,
        weights: Mapping[str, int] | None = None,
    ) -> None:
        """`size` names the field that plots put on the x axis; `weights` reweighs built-in families."""
        code = code_of(declaration, "declare")
        self._declaration = declaration
        self.path = Path(code.co_filename)
        self.sources = [self.path]  # with the helpers that it imports, once loaded
        self._line = code.co_firstlineno
        for what, value, known in (("comparison", compare, COMPARISONS), ("protocol", protocol, PROTOCOLS)):
            if value is not None and value not in known:
                raise DuipaiError(unknown(what, value, known))
        for what, limit in (
            ("time_limit", time_limit),
            ("memory_limit", memory_limit),
            ("tolerance", tolerance),
        ):
            if limit is not None and not (isinstance(limit, int | float) and limit > 0):
                raise DuipaiError(f"{what} must be a positive number, not {limit!r}")
        if not (checker is None or isinstance(checker, str | Path) or callable(checker)):
            raise DuipaiError(f"the checker must be a path or a function, not {checker!r}")
        self.time_limit = time_limit
        self.memory_limit = memory_limit
        self.subtasks = [Subtask(*subtask) for subtask in subtasks]
        self.compare = compare
        self.tolerance = tolerance
        self.checker = self._beside(checker) if isinstance(checker, str | Path) else checker
        self.interactor = None if interactor is None else self._beside(interactor)
        self.protocol = protocol
        self.literals: list[Literal] = []
        self._samplers: dict[object, Callable[[int], bytes]] = {}

        self._survey = Survey(declaration)
        self._ladder = Ladder(self._survey, size, self._feasible)
        self.levels = len(self._ladder.rungs)
        self.brute_level = self._ladder.brute_level
        self._try_out()
        for subtask in self.subtasks:
            self._ladder.resolved(subtask.bounds)
        shapes = ["random", "boundary", *(shape for shape in SHAPE_WEIGHTS if shape in self._survey.shapes)]
        self._shapes = {shape: SHAPE_WEIGHTS[shape] for shape in shapes}
        for shape, weight in (weights or {}).items():
            self._shapes[self._shape(shape)] = checked_weight(shape, weight, least=0)
        self.families = {
            shape: Family(shape, weight, shape=shape) for shape, weight in self._shapes.items() if weight > 0
        }

    def _try_out(self) -> None:
        """Plain inputs are not validated as they are generated, so see once that the two agree."""
        sample = self._sampler(Family("random", 1), self._ladder.caps(self.brute_level))
        for seed in range(TRIAL_INPUTS):
            try:
                Parser(Reader(sample(seed)), {}).run(self._declaration)
            except InvalidInput as error:
                raise DuipaiError(
                    f"the format rejects its own input ({error}); it may depend only on what its calls return"
                ) from None

    def _beside(self, name: str | Path) -> Path:
        path = self.path.parent / name
        if not path.is_file():
            raise DuipaiError(f"there is no file {path}")
        return path.resolve()

    def _shape(self, name: str) -> str:
        if name not in self._shapes:
            raise DuipaiError(unknown("built-in family", name, self._shapes))
        return name

    def _sampler(self, family: Family, caps: Caps, **options: bool) -> Sampler:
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

    # What a declaration adds.

    def family(
        self,
        edit: Edit | None = None,
        /,
        *,
        weight: int | None = None,
        start: str = "random",
        whole: bool = False,
    ) -> Any:
        """Add the decorated `function(case, draw)` as a family, or redefine the built-in one of its name.

        It edits a case drawn from the built-in family `start`; with `whole`, the entire input.
        """

        def add(function: F) -> F:
            self._add_function(function, weight, shape=self._shape(start), edit=function, whole=whole)
            return function

        return add if edit is None else add(edit)

    def strategy_family(self, make: StrategyMaker | None = None, /, *, weight: int = 1) -> Any:
        """Add the decorated `function(most)`, which returns a Hypothesis strategy of input text."""

        def add(function: F) -> F:
            self._add_function(function, weight, kind="strategy", make_strategy=function)
            return function

        return add if make is None else add(make)

    def program(self, path: str | Path, *, name: str | None = None, weight: int | None = None) -> None:
        """Add a generator program as a family. It is run with a seed as its argument."""
        origin = f"{self.path}:{self._line}"
        self._add(name or Path(path).stem, weight, origin, kind="program", path=self._beside(path))

    def literal(self, name: str, text: str | bytes, answer: str | bytes | float | None = None) -> None:
        """Add a hand-made input, with the expected output if it is known."""
        if any(literal.name == name for literal in self.literals):
            raise DuipaiError(f"there are two cases named {name!r}")
        try:
            canonical = self.canonical(as_bytes(text))
        except InvalidInput as error:
            raise DuipaiError(f"the case {name!r} is invalid: {error}") from None
        expected = None if answer is None else as_bytes(answer if isinstance(answer, bytes) else str(answer))
        self.literals.append(Literal(name, canonical, expected))

    def _add_function(self, function: Callable[..., Any], weight: int | None, **details: Any) -> None:
        code = code_of(function, "family")
        self._add(function.__name__, weight, f"{code.co_filename}:{code.co_firstlineno}", **details)

    def _add(self, name: str, weight: int | None, origin: str, **details: Any) -> None:
        name = name.replace("_", "-")
        if name in self.families and self.families[name].origin:
            raise DuipaiError(f"there are two families named {name!r}")
        if weight is None:
            weight = self._shapes.get(name) or OWN_WEIGHT
        self.families[name] = Family(name, checked_weight(name, weight, least=1), origin=origin, **details)
        self._samplers.clear()

    # Sizes.

    def describe(self, level: int) -> str:
        return ", ".join(self._ladder.phrases(self._ladder.caps(level))) or "the official limits"

    def caps(self, level: int) -> Mapping[str, int]:
        return self._ladder.caps(level)

    def size(self, level: int) -> int:
        return self._ladder.reach(self._ladder.leading, level) if self._ladder.leading else 1

    @property
    def size_name(self) -> str:
        """The field that `size` measures."""
        return self._ladder.leading or "size"

    @property
    def case_count(self) -> str | None:
        """The field that counts an input's cases, if it has several."""
        measured = self._survey.measured.items()
        return next((name for name, trait in measured if isinstance(trait.field, CaseCount)), None)

    def level_within(self, bounds: Mapping[str, int]) -> int:
        """The highest level whose inputs all satisfy `bounds`, or -1."""
        bounds = self._ladder.resolved(bounds)
        reach = self._ladder.reach
        within = (
            level for level in range(self.levels) if all(reach(n, level) <= b for n, b in bounds.items())
        )
        return max(within, default=-1)

    def fits(self, text: bytes, bounds: Mapping[str, int]) -> bool:
        """Whether no field's magnitude is above its bound. Raises InvalidInput."""
        bounds = self._ladder.resolved(bounds)
        return self._parse(Reader(text), bounds).beyond is None

    def fits_level(self, text: bytes, level: int) -> bool:
        traits = self._survey.traits
        caps = {
            name: max(cap, SAMPLE_CASES) if isinstance(traits[name].field, CaseCount) else cap
            for name, cap in self._ladder.caps(level).items()
        }
        return self.fits(text, {} if level == self.levels - 1 else caps)

    # Making inputs.

    def generate(
        self,
        family: str,
        seed: int,
        level: int,
        *,
        full: bool = False,
        bounds: Mapping[str, int] | None = None,
    ) -> bytes:
        """A valid input that depends only on the arguments. `full` puts the sizes at the level's caps."""
        key = (family, level, full, tuple(bounds.items()) if bounds else None)
        sample = self._samplers.get(key)
        if sample is None:
            sample = self._samplers[key] = self._prepare(self._family(family), level, full, bounds or {})
        try:
            return sample(seed)
        except Exception as error:
            raise self._blamed(error) from None

    def _family(self, name: str) -> Family:
        if name not in self.families:
            raise DuipaiError(unknown("family", name, self.families))
        return self.families[name]

    def _caps(self, level: int, bounds: Mapping[str, int]) -> Caps:
        bounds = self._ladder.resolved(bounds)
        caps = self._ladder.caps(level)
        return caps | {name: min(bound, caps.get(name, bound)) for name, bound in bounds.items()}

    def _prepare(
        self, family: Family, level: int, full: bool, bounds: Mapping[str, int]
    ) -> Callable[[int], bytes]:
        if family.kind == "program":
            raise DuipaiError(f"the family {family.name!r} is a program, {family.path}, and has to be run")
        caps = self._caps(level, bounds)
        strict = level >= self.brute_level and not bounds
        small = level <= self.brute_level + GENTLE_STEPS
        sampler = self._sampler(family, caps, small=small, full=full, strict=strict)
        if family.kind == "generated":
            return sampler if small else collector_paused()(sampler)
        source = self._strategy_source(family, caps)
        return lambda seed: source.example(seed) or sampler(seed)

    def _strategy_source(self, family: Family, caps: Caps) -> "StrategySource":
        from harness.inputs.strategies import StrategySource

        def usable(text: bytes) -> bool:
            try:
                return self.fits(text, caps)
            except InvalidInput as error:
                raise family.invalid(error) from None

        assert family.make_strategy
        most = self._survey.limits | caps
        with self._blaming():
            return StrategySource(family.make_strategy(most), usable)

    def shrink_strategy(
        self, family: str, seed: int, level: int, fails: Callable[[bytes], bool]
    ) -> bytes | None:
        """Let Hypothesis shrink the input of a strategy family. None if that input does not fail."""
        if self._family(family).kind != "strategy":
            return None
        return self._strategy_source(self.families[family], self._ladder.caps(level)).shrink(seed, fails)

    def strategy(self, level: int | None = None) -> "SearchStrategy[str]":
        """Valid inputs as text, for `@given`; by default of the sizes that the brute force takes."""
        from harness.inputs.strategies import format_strategy

        caps = self._ladder.caps(self.brute_level if level is None else level)
        for name, cap in caps.items():
            if cap > LONGEST_IN_STRATEGY and self._survey.roles.get(name) in (LENGTH, EDGES):
                raise DuipaiError(
                    f"{name} <= {cap} is too large for Hypothesis: the limit is {LONGEST_IN_STRATEGY}"
                )
        return format_strategy(self._declaration, caps)

    def tiny(self, most: int) -> Exhaustive | None:
        """Every valid input within the largest small bounds that allow at most `most` of them."""
        with self._blaming():
            return exhaust(self._declaration, self._survey, self._ladder, most)

    @cached_property
    def parameters(self) -> list[str]:
        """The names that `build` accepts. `a[0]` stands for every index of `a`."""
        return filling.parameters(self._survey)

    def build(self, values: Mapping[str, int]) -> bytes:
        """The simplest input in which the named integers and array elements have these values."""
        given = filling.Given(self._survey, values)
        with self._blaming():
            return filling.build(self._declaration, given)

    # Reading inputs.

    def _parse(self, reader: Reader, bounds: Mapping[str, int], record: Record | None = None) -> Parser:
        try:
            with collector_paused():
                return Parser(reader, bounds, record).run(self._declaration)
        except Exception as error:
            raise self._blamed(error) from None

    def validate(self, text: bytes) -> None:
        """Raise InvalidInput, naming the line and the field, unless `text` follows the format."""
        self._parse(Reader(text), {})

    def parse(self, text: bytes, *, any_layout: bool = False) -> Record:
        """The values of a valid input, by name: `problem.parse(text).cases[0].a`."""
        record = Record()
        self._parse(TokenReader(text) if any_layout else Reader(text), {}, record)
        return record

    def canonical(self, text: bytes, *, any_layout: bool = False) -> bytes:
        """The input printed again. With `any_layout`, its line breaks may fall anywhere."""
        return render(self.parse(text, any_layout=any_layout))

    def refit(self, record: Record, changes: Changes) -> bytes | None:
        """A parsed input after `changes`, with what depends on them cut or clamped. It may be invalid."""
        try:
            return filling.refit(self._declaration, record, changes)
        except Exception:  # the declaration is entitled to valid values, and these may not be
            return None

    def pictures(self, text: bytes) -> list["Picture"]:
        from harness.inputs.picture import pictures

        return pictures(self.parse(text))
