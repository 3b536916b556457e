"""Escapes a local minimum: removes an item and draws some of the remaining values afresh."""

import time
from collections.abc import Iterator
from random import Random

from harness.inputs.infer.fields import Field
from harness.inputs.infer.layout import Case
from harness.inputs.infer.profile import Kind, integers
from harness.inputs.infer.tokens import Row, Value
from harness.shrinking.text.deletion import can_list_items, without
from harness.shrinking.text.draft import Draft, Edit

MOST_BYTES = 1500
DRAWS = 2000
# For slow programs, which cannot afford all the draws.
MOST_SECONDS = 1.5


def resample(draft: Draft) -> bool:
    return len(draft.text) <= MOST_BYTES and draft.attempt(_edits(draft, Random(draft.text)))


def _edits(draft: Draft, random: Random) -> Iterator[Edit]:
    profile = draft.profile
    fields = profile.fields(Kind.INTEGER, Kind.CHARACTER, Kind.WORD)
    smaller = [
        (index, edited)
        for index, case in enumerate(draft.cases)
        for axis in profile.axes
        if can_list_items(case, axis)
        for item in random.sample(range(axis.size(case)), min(8, axis.size(case)))
        if axis.size(case) > min(1, profile.floor(axis))
        for edited in without(profile, case, axis, (item,))
    ]
    deadline = time.monotonic() + MOST_SECONDS
    for _ in range(DRAWS if smaller and fields else 0):
        if time.monotonic() > deadline:
            return
        index, case = random.choice(smaller)
        edit = {index: case}
        if random.random() < 0.3:
            other = random.randrange(len(draft.cases))
            edit.setdefault(other, draft.cases[other])
        share = random.choice((0.15, 0.4, 1.0))
        chosen = random.sample(fields, random.randint(1, len(fields)))
        for index in edit:
            for field in chosen:
                if draft.profile.facts[field].kind is Kind.CHARACTER and random.random() < 0.5:
                    length = len(field.values(edit[index]))
                    values = _rarest_shuffled(field.values(draft.cases[index]), length, random)
                else:
                    values = _redrawn(draft, edit[index], field, share, random)
                edit[index] = field.replaced(edit[index], values)
        yield edit


def _rarest_shuffled(cells: Row, length: int, random: Random) -> Row:
    """Cells for a smaller grid that still has its start, its exit and so on."""
    weights = {cell: cells.count(cell) for cell in cells}
    kept = sorted(cells, key=lambda cell: weights[cell] + 2 * random.random())[:length]
    return random.sample(kept, length)


def _redrawn(draft: Draft, case: Case, field: Field, share: float, random: Random) -> Row:
    facts, values = draft.profile.facts[field], field.values(case)
    if facts.alphabet:
        present = sorted(set("".join(map(str, values))))
        letters = random.choice((present, list(facts.alphabet)))
        return [
            "".join(random.choice(letters) if random.random() < share else c for c in str(v)) for v in values
        ]
    if not values:
        return values

    low, high = int(facts.low), int(facts.ceiling(case))
    if draft.bold and not facts.firm:
        # The validator allows a look beyond what was shown, towards the round numbers that limits are.
        low = min(low, random.choice((0, 1, 1)))
        high = high if facts.bounds or random.random() < 0.7 else 10 ** len(str(high - 1))
    high = max(low, high)
    style = random.randrange(6)
    if style == 0 and not facts.firm:
        return [random.choice((high, high, low))] * len(values)
    if style == 1:
        return random.sample(values, len(values))
    if style in (2, 3) and not facts.firm:
        centre, reach = min(max(0, low), high), random.choice((1, 3, 10))
        low, high = max(low, centre - reach), min(high, centre + reach)

    def draw(position: int) -> Value:
        is_parent = facts.firm and draft.profile.is_along(field, facts.bounds[0]) and field.column is None
        return random.randint(low, max(low, min(high, position + facts.base)) if is_parent else high)

    drawn = [draw(position) if random.random() < share else value for position, value in enumerate(values)]
    was_sorted = len(values) > 2 and integers(values) == sorted(integers(values))
    return [*sorted(integers(drawn))] if was_sorted and random.random() < 0.5 else drawn
