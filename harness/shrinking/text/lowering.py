"""Passes that make values simpler: numbers nearer to zero, and earlier letters."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import partial
from itertools import combinations

from harness.inputs.infer.fields import Field
from harness.inputs.infer.profile import Kind, integers
from harness.inputs.infer.tokens import Real, Value
from harness.shrinking.text.draft import Draft, Edit
from harness.shrinking.text.sweeps import descend

Cell = tuple[Field, int, int]  # field, case, position
MOST_PAIRED_CELLS = 12
SIMPLEST_LETTERS = 3


def _value(draft: Draft, cell: Cell) -> Value:
    field, index, position = cell
    return field.values(draft.cases[index])[position]


def _assigning(draft: Draft, values: Iterable[tuple[Cell, Value]]) -> Edit:
    edit: Edit = {}
    for (field, index, position), value in values:
        edit[index] = field.with_value(edit.get(index, draft.cases[index]), position, value)
    return edit


def _mapping(draft: Draft, fields: list[Field], change: Callable[[Value], Value]) -> Edit:
    edit = dict(enumerate(draft.cases))
    for field in fields:
        edit = {index: field.mapped(case, change) for index, case in edit.items()}
    return edit


def _cells(draft: Draft, effort: int, *kinds: Kind) -> list[Cell]:
    return [(field, *place) for field in draft.profile.fields(*kinds) for place in draft.cells(field, effort)]


def _integer_cells(draft: Draft, effort: int) -> dict[Cell, int]:
    values = {cell: _value(draft, cell) for cell in _cells(draft, effort, Kind.INTEGER)}
    return {cell: value for cell, value in values.items() if isinstance(value, int)}


def _target(draft: Draft, field: Field) -> int:
    facts = draft.profile.facts[field]
    return 0 if draft.bold else int(min(max(0, facts.low), facts.high))


def _shift(draft: Draft, cells: list[Cell]) -> None:
    """Move the cells by the same amount, as far as the one nearest to its target can go."""
    values = integers([_value(draft, cell) for cell in cells])
    room = min((value - _target(draft, cell[0]) for cell, value in zip(cells, values, strict=True)), key=abs)

    def attempt(remainders: Iterable[int]) -> bool:
        return draft.attempt(
            _assigning(draft, zip(cells, (value - room + left for value in values), strict=True))
            for left in remainders
        )

    if room:
        descend(room, 0, attempt)


def flatten_fields(draft: Draft, effort: int) -> None:
    """Make whole runs of a field as simple as can be, which a large input cannot afford one by one."""

    def runs(field: Field, index: int, start: int, stop: int) -> Iterator[Edit]:
        case, facts = draft.cases[index], draft.profile.facts[field]
        values = field.values(case)
        target = _target(draft, field)
        fills: list[Value] = list(facts.alphabet[:1]) or [target, target + 1]
        for fill in fills:
            run = [fill] * len(values[start:stop])
            yield {index: field.replaced(case, values[:start] + run + values[stop:])}

    for field in draft.profile.fields(Kind.INTEGER, Kind.CHARACTER) if len(draft.cases) <= effort else ():
        for index in range(len(draft.cases)):
            piece = length = len(field.values(draft.cases[index]))
            while piece > 2 and length <= piece * effort // 4:
                for start in range(0, length, piece):
                    draft.attempt(runs(field, index, start, start + piece))
                piece //= 2


def rank_values(draft: Draft, effort: int) -> None:
    """Replace numbers with small ones in the same order."""
    plain = [f for f in draft.profile.fields(Kind.INTEGER) if not draft.profile.facts[f].firm]
    data = [field for field in plain if not draft.profile.is_scalar(field)]
    for fields in [plain, data, *([field] for field in data)]:
        values = sorted({v for field in fields for case in draft.cases for v in integers(field.values(case))})
        if values:
            target = max(_target(draft, field) for field in fields)
            tables: list[dict[Value, Value]] = [
                {value: rank for rank, value in enumerate(values, first)} for first in (target, target + 1)
            ]
            draft.attempt(_mapping(draft, fields, table.__getitem__) for table in tables)


def lower_each(draft: Draft, effort: int) -> None:
    for cell, value in _integer_cells(draft, effort).items():
        if value < 0:
            draft.attempt([_assigning(draft, [(cell, -value)])])
        _shift(draft, [cell])


def lower_equal_values(draft: Draft, effort: int) -> None:
    groups: dict[object, list[Cell]] = defaultdict(list)
    for cell, value in _integer_cells(draft, effort).items():
        groups[value].append(cell)
        groups[value, draft.profile.facts[cell[0]].bounds].append(cell)
    for cells in groups.values():
        if len(cells) > 1:
            _shift(draft, cells)


def shift_together(draft: Draft, effort: int) -> None:
    """For causes that lie in differences: move a field, a block or a pair by a constant."""
    cells = list(_integer_cells(draft, effort))
    groups: dict[object, list[Cell]] = defaultdict(list)
    for cell in cells:
        for key in (None, cell[0].section, cell[0]):
            groups[key].append(cell)
    for group in groups.values():
        _shift(draft, group)
    for pair in combinations(cells, 2) if len(cells) <= MOST_PAIRED_CELLS else ():
        _shift(draft, list(pair))


def move_between_values(draft: Draft, effort: int) -> None:
    """For causes that lie in a sum: give a later value what an earlier one loses."""

    def move(giver: Cell, taker: Cell) -> None:
        first, second = integers([_value(draft, giver), _value(draft, taker)])

        def attempt(values: Iterable[int]) -> bool:
            return draft.attempt(_assigning(draft, [(giver, v), (taker, first + second - v)]) for v in values)

        descend(first, _target(draft, giver[0]), attempt)

    cells = [cell for cell in _integer_cells(draft, effort) if not draft.profile.facts[cell[0]].firm]
    for giver, taker in combinations(cells, 2) if len(cells) <= MOST_PAIRED_CELLS else ():
        if giver[0] == taker[0]:
            move(giver, taker)


def scale_down(draft: Draft, effort: int) -> None:
    """For causes that lie in ratios, as in geometry."""

    def divided(divisor: int, value: Value) -> Value:
        return int(value / divisor) if isinstance(value, int) else value

    fields = [field for field in draft.profile.fields(Kind.INTEGER) if not draft.profile.facts[field].bounds]
    while fields and draft.attempt(_mapping(draft, fields, partial(divided, d)) for d in (1000, 10, 3, 2)):
        pass


def simplify_reals(draft: Draft, effort: int) -> None:
    def simplify(cell: Cell, value: Real) -> None:
        def attempt(places: int, units: Iterable[int]) -> bool:
            reals = (Real(Decimal(f"{count}E-{places}")) for count in units)
            return draft.attempt(_assigning(draft, [(cell, real)]) for real in reals)

        def in_units(number: int | Decimal, places: int) -> int:
            return int(number * 10**places)

        facts = draft.profile.facts[cell[0]]
        target = 0 if draft.bold else min(max(0, facts.low), facts.high)
        for places in range(value.places + 1):
            units = in_units(value, places)
            if places == value.places or attempt(places, [units, units + 1]):
                descend(units, in_units(target, places), partial(attempt, places))
                return

    for cell in _cells(draft, effort, Kind.REAL):
        value = _value(draft, cell)
        if not isinstance(value, str):
            simplify(cell, Real(value))


def lower_letters(draft: Draft, effort: int) -> None:
    """Rename or exchange letters everywhere, then lower them singly."""

    def translated(table: dict[int, int], value: Value) -> Value:
        return str(value).translate(table)

    fields = draft.profile.fields(Kind.CHARACTER, Kind.WORD)
    shown = "".join(draft.profile.facts[field].alphabet for field in fields)
    present = {c for field in fields for case in draft.cases for v in set(field.values(case)) for c in str(v)}
    for letter in sorted(present) if len(present) <= effort else ():
        tables = [
            str.maketrans(*pair)
            for lower in _earlier_letters(draft, shown, letter)
            for pair in ((letter, lower), (letter + lower, lower + letter))
        ]
        draft.attempt(_mapping(draft, fields, partial(translated, table)) for table in tables)
    for cell in _cells(draft, effort, Kind.CHARACTER, Kind.WORD):
        length = len(str(_value(draft, cell)))
        for at in range(length) if length <= effort else ():
            word = str(_value(draft, cell))
            letters = _earlier_letters(draft, draft.profile.facts[cell[0]].alphabet, word[at])
            draft.attempt(_assigning(draft, [(cell, word[:at] + new + word[at + 1 :])]) for new in letters)


def _earlier_letters(draft: Draft, alphabet: str, letter: str) -> list[str]:
    letters = set(alphabet)
    if draft.bold:
        letters.update("abc" if letter.islower() else "ABC" if letter.isupper() else "01" * letter.isdigit())
    earlier = sorted(other for other in letters if other < letter)
    alike = [other for other in earlier if other.islower() == letter.islower() and other.isalpha()]
    return list(dict.fromkeys(earlier[:SIMPLEST_LETTERS] + alike[:SIMPLEST_LETTERS]))
