"""Passes that remove cases, items, vertices and characters."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain, combinations, islice

from harness.inputs.infer.fields import Field, with_block
from harness.inputs.infer.layout import Axis, Case
from harness.inputs.infer.profile import Kind, Profile, integers
from harness.shrinking.text.draft import Draft, Edit
from harness.shrinking.text.selection import Spans, selections, singles, take
from harness.shrinking.text.sweeps import sweep

# An axis that counts no block may be as long as 10^18. Beyond this, only the items in use are considered.
LONGEST_BARE_AXIS = 1000
FEW_ITEMS = 12
LARGE_VALUE = 10_000


def delete_cases(draft: Draft, effort: int) -> None:
    def attempt(choices: Iterator[Spans]) -> bool:
        return draft.attempt_orders(list(chain.from_iterable(spans)) for spans in choices)

    sweep(lambda: len(draft.cases), effort, attempt)


def delete_items(draft: Draft, effort: int) -> None:
    for index in range(len(draft.cases)) if len(draft.cases) <= effort else ():
        # Later axes first: with the queries and edges gone, little refers to the earlier ones.
        for axis in reversed(draft.profile.axes):
            _delete_along(draft, index, axis, effort)


def _delete_along(draft: Draft, index: int, axis: Axis, effort: int) -> None:
    def attempt(choices: Iterator[Spans]) -> bool:
        case = draft.cases[index]
        return draft.attempt_case(
            index, (edited for spans in choices for edited in selections(draft.profile, case, axis, spans))
        )

    used = _items_in_use(draft.profile, draft.cases[index], axis)
    if 0 < len(used) < axis.size(draft.cases[index]):
        attempt(iter([singles(used), singles(sorted({0, *used}))]))
    if can_list_items(draft.cases[index], axis):
        sweep(partial(_size, draft, index, axis), effort, attempt)


def can_list_items(case: Case, axis: Axis) -> bool:
    size = axis.size(case)
    return size > 0 and (size <= LONGEST_BARE_AXIS or size <= 2 * sum(sum(map(len, rows)) for rows in case))


def _items_in_use(profile: Profile, case: Case, axis: Axis) -> list[int]:
    used: set[int] = set()
    for field in profile.references(axis):
        if not profile.is_along(field, axis):
            used.update(value - profile.facts[field].base for value in integers(field.values(case)))
    size = axis.size(case)
    return sorted(item for item in used if 0 <= item < size)


def delete_leaves(draft: Draft, effort: int) -> None:
    """Prune a tree. Its idle branches have scattered labels, which runs of items take long to remove."""

    def prune(index: int, axis: Axis) -> None:
        leaves = _leaves(draft.profile, draft.cases[index], axis)

        def attempt(choices: Iterator[Spans]) -> bool:
            case = draft.cases[index]
            runs = (tuple(leaves[len(before) : after.start]) for before, after in choices)
            edits = (edited for run in runs for edited in islice(without(draft.profile, case, axis, run), 1))
            if adopted := draft.attempt_case(index, edits):
                leaves[:] = _leaves(draft.profile, draft.cases[index], axis)
            return adopted

        while leaves and attempt(iter([[range(0), range(len(leaves), len(leaves))]])):
            pass
        sweep(leaves.__len__, effort, attempt)

    for index in range(len(draft.cases)) if len(draft.cases) <= effort else ():
        for axis in draft.profile.axes:
            if axis.size(draft.cases[index]) > FEW_ITEMS:
                prune(index, axis)


def _leaves(profile: Profile, case: Case, axis: Axis) -> list[int]:
    """The vertices that one edge touches and nothing else names."""
    fields = [field for field in profile.references(axis) if profile.facts[field].firm]
    if not any(profile.is_along(field, axis) for field in fields):
        return []
    mentions: Counter[int] = Counter()
    for field in fields:
        mentions.update(value - profile.facts[field].base for value in integers(field.values(case)))
        if profile.is_pointer(field):
            mentions.update(range(axis.size(case)))
    return [item for item in range(1, axis.size(case)) if mentions[item] == 1]


def without(profile: Profile, case: Case, axis: Axis, gone: tuple[int, ...]) -> Iterator[Case]:
    """The case without some items, given in increasing order."""
    starts, stops = (0, *(item + 1 for item in gone)), (*gone, axis.size(case))
    return selections(profile, case, axis, list(map(range, starts, stops)))


def delete_pairs(draft: Draft, effort: int) -> None:
    """For causes that depend on a parity, or on two items that cancel."""
    for index in range(len(draft.cases)) if len(draft.cases) <= FEW_ITEMS else ():
        for axis in draft.profile.axes:
            case = draft.cases[index]
            if axis.size(case) <= min(effort, FEW_ITEMS):
                pairs = combinations(range(axis.size(case)), 2)
                draft.attempt_case(
                    index, chain.from_iterable(without(draft.profile, case, axis, p) for p in pairs)
                )


def delete_along_equal_axes(draft: Draft, effort: int) -> None:
    """Two sizes that are equal may have to stay so, as the sides of a square do."""

    def attempt(index: int, first: Axis, second: Axis, choices: Iterator[Spans]) -> bool:
        profile, case = draft.profile, draft.cases[index]
        edits = (
            twice
            for spans in choices
            for once in islice(selections(profile, case, second, spans), 2)
            if first.size(once) == first.size(case)
            for twice in islice(selections(profile, once, first, spans), 2)
        )
        return draft.attempt_case(index, edits)

    for index in range(len(draft.cases)) if len(draft.cases) <= effort else ():
        for first, second in combinations(draft.profile.layout.counts, 2):
            case = draft.cases[index]
            if first.size(case) == second.size(case) and can_list_items(case, first):
                sweep(partial(_size, draft, index, first), effort, partial(attempt, index, first, second))


def delete_and_raise(draft: Draft, effort: int) -> None:
    """For overflows: fewer items will do if their values are as large as those shown."""
    profile = draft.profile
    large = [f for f in profile.fields(Kind.INTEGER) if _extreme(profile, f) and not profile.facts[f].bounds]

    def raised(case: Case, step: int) -> Case:
        for field in large:
            extreme = _extreme(profile, field)
            values = integers(field.values(case))
            order = sorted(range(len(values)), key=values.__getitem__, reverse=extreme > 0)
            ranks = {at: rank if extreme > 0 else -rank for rank, at in enumerate(order)}
            case = field.replaced(case, [extreme - step * ranks[at] for at in range(len(values))])
        return case

    def attempt(index: int, axis: Axis, choices: Iterator[Spans]) -> bool:
        case = draft.cases[index]
        smaller = (
            edited for spans in choices for edited in islice(selections(profile, case, axis, spans), 2)
        )
        # A step of one keeps distinct values distinct, and in their order.
        return draft.attempt_case(index, (raised(edited, step) for edited in smaller for step in (0, 1)))

    for index, case in enumerate(draft.cases) if large and len(draft.cases) <= FEW_ITEMS else ():
        for axis in profile.axes:
            if can_list_items(case, axis):
                sweep(
                    partial(_size, draft, index, axis), min(effort, FEW_ITEMS), partial(attempt, index, axis)
                )


def _size(draft: Draft, index: int, axis: Axis) -> int:
    return axis.size(draft.cases[index])


def _extreme(profile: Profile, field: Field) -> int:
    """The value of a field that is furthest from zero, if it is large enough to take part in an overflow."""
    extreme = max(int(profile.facts[field].high), int(profile.facts[field].low), key=abs)
    return extreme if abs(extreme) >= LARGE_VALUE else 0


def delete_in_every_case(draft: Draft, effort: int) -> None:
    """For state that one case leaves to the next, which shows only while their sizes stay in step."""

    def edits(axis: Axis, size: int) -> Iterator[Edit]:
        for item in reversed(range(size)):
            ways = [without(draft.profile, case, axis, (item,)) for case in draft.cases]
            yield from (dict(enumerate(cases)) for cases in zip(*ways, strict=False))

    for axis in draft.profile.axes if 1 < len(draft.cases) <= FEW_ITEMS else ():
        while max(sizes := [axis.size(case) for case in draft.cases]) <= min(effort, LONGEST_BARE_AXIS):
            if not draft.attempt(edits(axis, min(sizes))):
                break


def delete_within_rows(draft: Draft, effort: int) -> None:
    """Shorten the rows that state their own length, such as adjacency lists."""

    def length(index: int, section: int, row: int) -> int:
        return len(draft.cases[index][section][row])

    def attempt(index: int, section: int, row: int, choices: Iterator[Spans]) -> bool:
        case = draft.cases[index]
        block = case[section]
        may_be_empty = draft.bold or any([] in sample[section] for sample in draft.profile.samples)
        rows = (cells for spans in choices if (cells := take(block[row], spans)) or may_be_empty)
        return draft.attempt_case(
            index, (with_block(case, section, [*block[:row], cells, *block[row + 1 :]]) for cells in rows)
        )

    for section, shape in enumerate(draft.profile.layout.sections):
        if shape.is_ragged and sum(len(case[section]) for case in draft.cases) <= effort:
            for index, case in enumerate(draft.cases):
                for row in range(len(case[section])):
                    sweep(partial(length, index, section, row), effort, partial(attempt, index, section, row))


def shorten_words(draft: Draft, effort: int) -> None:
    def word(index: int, field: Field, position: int) -> str:
        return str(field.values(draft.cases[index])[position])

    def length(index: int, field: Field, position: int) -> int:
        return len(word(index, field, position))

    def attempt(index: int, field: Field, position: int, choices: Iterator[Spans]) -> bool:
        whole = word(index, field, position)
        words = ("".join(whole[span.start : span.stop] for span in spans) for spans in choices)
        case = draft.cases[index]
        return draft.attempt_case(index, (_with_word(draft, case, field, position, w) for w in words if w))

    for field in draft.profile.fields(Kind.WORD):
        for index, position in draft.cells(field, effort):
            place = (index, field, position)
            sweep(partial(length, *place), effort, partial(attempt, *place))


def _with_word(draft: Draft, case: Case, field: Field, position: int, word: str) -> Case:
    """Replace a word, and its length where that comes just before it."""
    before = field._replace(column=(field.column or 0) - 1)
    if before in draft.profile.fields(Kind.INTEGER):
        lengths = [len(str(value)) for value in field.values(case)]
        if before.values(case) == lengths:
            case = before.with_value(case, position, len(word))
    return field.with_value(case, position, word)
