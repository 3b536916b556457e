"""A declared problem: its format, its families, and how it is judged."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack, overload

from harness.inputs.editing import FamilyFunction
from harness.inputs.families import (
    OWN_WEIGHT,
    SHAPE_WEIGHTS,
    Family,
    HandMadeCase,
    StrategyMaker,
    as_bytes,
    checked_weight,
)
from harness.inputs.faults import code_of
from harness.inputs.fields.scalars import Integer
from harness.inputs.fields.text import Word
from harness.inputs.format import Declaration
from harness.inputs.levels import GENTLE_STEPS, Caps
from harness.inputs.record import collector_paused
from harness.inputs.valid_inputs import ValidInputs
from harness.model.errors import DuipaiError, InvalidInput
from harness.model.rules import Rules, StatedRules
from harness.model.spelling import unknown

if TYPE_CHECKING:
    from harness.inputs.strategies import StrategySource

Checker = Callable[[str, str, str | None], bool | str | None]

MOST_SIZED_TRIES = 50
MOST_SIZED_BYTES = 10**7


class Subtask(NamedTuple):
    name: str
    score: int
    bounds: Mapping[str, int]


class DeclareOptions(StatedRules, total=False):
    """The keyword arguments of `declare`, which include the rules."""

    subtasks: Iterable[Subtask]
    checker: str | Path | Checker | None
    interactor: str | Path | None
    size: str | None  # the field that plots put on the x axis
    weights: Mapping[str, int] | None  # of the built-in families


@overload
def declare(declaration: Declaration, /, **options: Unpack[DeclareOptions]) -> "Problem": ...
@overload
def declare(**options: Unpack[DeclareOptions]) -> Callable[[Declaration], "Problem"]: ...
def declare(
    declaration: Declaration | None = None, /, **options: Unpack[DeclareOptions]
) -> "Problem | Callable[[Declaration], Problem]":
    """Make a Problem of the decorated format. Use it bare, or with options."""
    if declaration is None:
        return lambda function: Problem(function, **options)
    return Problem(declaration, **options)


class Problem(ValidInputs):
    def __init__(self, declaration: Declaration, **options: Unpack[DeclareOptions]) -> None:
        for name in options:
            if name not in DeclareOptions.__annotations__:
                raise DuipaiError(unknown("option", name, DeclareOptions.__annotations__))
        super().__init__(declaration, options.get("size"))
        self.sources = [self.path]  # with the helpers that it imports, once loaded
        self.rules = Rules().overridden(options)

        checker, interactor = options.get("checker"), options.get("interactor")
        if not (checker is None or isinstance(checker, str | Path) or callable(checker)):
            raise DuipaiError(f"the checker must be a path or a function, not {checker!r}")
        self.checker = self._beside(checker) if isinstance(checker, str | Path) else checker
        self.interactor = None if interactor is None else self._beside(interactor)

        self.subtasks = [Subtask(*subtask) for subtask in options.get("subtasks", ())]
        for subtask in self.subtasks:
            self._levels.resolved(subtask.bounds)

        self.literals: list[HandMadeCase] = []
        self._samplers: dict[object, Callable[[int], bytes]] = {}
        suitable = {"random", "boundary", *self._survey.shapes}
        self._shapes = {shape: weight for shape, weight in SHAPE_WEIGHTS.items() if shape in suitable}
        for shape, weight in (options.get("weights") or {}).items():
            self._shapes[self._shape(shape)] = checked_weight(shape, weight, least=0)
        self.families = {
            shape: Family(shape, weight, shape=shape) for shape, weight in self._shapes.items() if weight > 0
        }

    def _beside(self, name: str | Path) -> Path:
        path = self.path.parent / name
        if not path.is_file():
            raise DuipaiError(f"there is no file {path}")
        return path.resolve()

    def _shape(self, name: str) -> str:
        if name not in self._shapes:
            raise DuipaiError(unknown("built-in family", name, self._shapes))
        return name

    # What a declaration adds.

    @overload
    def family(
        self, edit: FamilyFunction, /, *, weight: int | None = ..., start: str = ..., whole: bool = ...
    ) -> FamilyFunction: ...
    @overload
    def family(
        self, /, *, weight: int | None = ..., start: str = ..., whole: bool = ...
    ) -> Callable[[FamilyFunction], FamilyFunction]: ...
    def family(
        self,
        edit: FamilyFunction | None = None,
        /,
        *,
        weight: int | None = None,
        start: str = "random",
        whole: bool = False,
    ) -> FamilyFunction | Callable[[FamilyFunction], FamilyFunction]:
        """Add the decorated `function(case, draw)` as a family, or redefine the built-in one of its name.

        It edits a case drawn from the built-in family `start`; with `whole`, the entire input.
        """

        def add(function: FamilyFunction) -> FamilyFunction:
            self._add_function(function, weight, shape=self._shape(start), edit=function, whole=whole)
            return function

        return add if edit is None else add(edit)

    @overload
    def strategy_family(self, make: StrategyMaker, /, *, weight: int = ...) -> StrategyMaker: ...
    @overload
    def strategy_family(self, /, *, weight: int = ...) -> Callable[[StrategyMaker], StrategyMaker]: ...
    def strategy_family(
        self, make: StrategyMaker | None = None, /, *, weight: int = 1
    ) -> StrategyMaker | Callable[[StrategyMaker], StrategyMaker]:
        """Add the decorated `function(most)`, which returns a Hypothesis strategy of input text."""

        def add(function: StrategyMaker) -> StrategyMaker:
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
        self.literals.append(HandMadeCase(name, canonical, expected))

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

    # Making inputs.

    def generate(
        self,
        family: str,
        seed: int,
        level: int,
        *,
        full: bool = False,
        bounds: Mapping[str, int] | None = None,
        constants: tuple[int, ...] = (),
    ) -> bytes:
        """A valid input that depends only on the arguments.

        `full` puts the sizes at the level's caps, which `bounds` lower. If a total ties the number of cases
        to their sizes, the seed decides which is large, unless `bounds` names that number: it is then met.
        `constants`, from the solvers' sources, join the special numbers.
        """
        key = (family, level, full, tuple(bounds.items()) if bounds else None, constants)
        sample = self._samplers.get(key)
        if sample is None:
            bounds = self._levels.resolved(bounds or {})
            pinned = bounds.keys() & {self.case_count} if full else set()
            sample = self._samplers[key] = self._prepare(
                self._family(family), level, bounds, full=full, pinned=pinned, constants=constants
            )
        try:
            return sample(seed)
        except Exception as error:
            raise self._blamed(error) from None

    def generate_sized(self, family: str, seed: int, level: int, sizes: Mapping[str, int]) -> bytes:
        """As `generate` at full size, but each of `sizes` is met or refused.

        For a field of many values, such as an array, a size is only their limit.
        """
        sizes = self._levels.resolved(sizes)
        exact = {name: size for name, size in sizes.items() if self.is_one_number(name)}
        sample = self._prepare(self._family(family), level, sizes, full=True, pinned=exact.keys())
        with self._blaming():
            text = sample(seed)
        tries = 1
        while missed := self._missed(text, exact):
            if tries >= min(MOST_SIZED_TRIES, MOST_SIZED_BYTES // len(text) + 2):
                raise DuipaiError(f"{tries} tries missed the size; in the last, {missed}")
            with self._blaming():
                text = sample(seed + (tries << 64))
            tries += 1
        return text

    def is_one_number(self, name: str) -> bool:
        """Whether a numeric field is an integer or the length of a word, and so can be given exactly."""
        return isinstance(self._survey.measured[self._levels.field_named(name)].field, Integer | Word)

    def _missed(self, text: bytes, sizes: Mapping[str, int]) -> str | None:
        reach = self.reach(text) if sizes else {}
        for name, size in sizes.items():
            if name not in reach:
                return f"{name} does not occur"
            if (reached := max(map(abs, reach[name]))) != size:
                return f"{name} reaches {reached}"
        return None

    def _family(self, name: str) -> Family:
        if name not in self.families:
            raise DuipaiError(unknown("family", name, self.families))
        return self.families[name]

    def _prepare(self, family: Family, level: int, bounds: Caps, **options: Any) -> Callable[[int], bytes]:
        """`options` are those of `Sampler`."""
        if family.kind == "program":
            raise DuipaiError(f"the family {family.name!r} is a program, {family.path}, and has to be run")
        caps = self._levels.caps(level)
        caps = caps | {name: min(bound, caps.get(name, bound)) for name, bound in bounds.items()}
        strict = level >= self.brute_level and not bounds
        small = level <= self.brute_level + GENTLE_STEPS
        sampler = self._sampler(family, caps, small=small, strict=strict, leading=self.size_name, **options)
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
        return self._strategy_source(self.families[family], self._levels.caps(level)).shrink(seed, fails)
