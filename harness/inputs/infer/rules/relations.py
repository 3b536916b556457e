"""Rules that relate one field to another."""

import operator
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from typing import Any

from harness.inputs.infer.fields import FoundField
from harness.inputs.infer.profile import MANY_SAMPLES, FieldKind, Profile, numbers
from harness.inputs.infer.rules.proposal import HABIT, ORDERS, Proposal, Relation, on, shown_in
from harness.inputs.infer.tokens import Row

MOST_PAIRED_FIELDS = 24
# Fields whose largest values are within this factor may hold the same kind of quantity.
COMPARABLE = 2


def about_columns(profile: Profile) -> Iterator[Proposal]:
    """Relations within each row of a table, or each position of parallel arrays."""

    def related(relation: Relation, left: Row, right: Row) -> bool:
        return all(map(relation, left, right))

    def are_distinct(*columns: Row) -> bool:
        return len(set(zip(*columns, strict=False))) == len(columns[0])

    groups: dict[object, list[FoundField]] = {}
    for field in profile.fields(FieldKind.INTEGER, FieldKind.REAL, FieldKind.WORD):
        section = profile.layout.sections[field.section]
        key = tuple(section.extents) if section.width and not section.prefixed else (field.section, field.tag)
        groups.setdefault(key, []).append(field)
    for tags in profile.fields(FieldKind.TAG):
        # A few small numbers taken for the types of queries may be the left ends of ranges.
        if (
            len(shown_in(profile, tags)) < MANY_SAMPLES
            or profile.axes[0].size(profile.samples[0]) < MANY_SAMPLES
        ):
            for column in range(1, profile.layout.sections[tags.section].arity or 0):
                ends = FoundField(tags.section, column)
                yield (
                    on(partial(related, lambda a, b: type(a) is type(b) is int and a <= b), tags, ends),
                    HABIT,
                )
    for group in groups.values():
        for left, right in combinations(group[:MOST_PAIRED_FIELDS], 2):
            kinds = {profile.facts[left].kind, profile.facts[right].kind}
            if FieldKind.WORD in kinds:
                yield on(partial(related, lambda a, b: a == len(str(b))), left, right), "misstates a length"
                yield (
                    on(partial(related, lambda a, b: len(str(a)) == len(str(b))), left, right),
                    "has words of unequal lengths",
                )
            elif not profile.is_scalar(left):
                for relation in (*ORDERS, operator.ne):
                    yield on(partial(related, relation), left, right), _breach(profile, relation, left, right)
        if len(group) > 1 and not profile.is_scalar(group[0]):
            yield on(are_distinct, *group[:2]), "has equal pairs"
            yield on(are_distinct, *group), "has equal pairs" if len(group) == 2 else "has equal rows"
        if len(group) == 2 and profile.layout.sections[group[0].section].is_list:
            yield (
                on(lambda left, right: Counter(left) == Counter(right), *group),
                "has lists that are not rearrangements of each other",
            )


def _breach(profile: Profile, relation: Relation, left: FoundField, right: FoundField) -> str:
    """Numbers of different magnitudes are in order, and differ, without any promise."""
    tops = [max((abs(float(v)) for v in numbers(shown_in(profile, f))), default=0) for f in (left, right)]
    if max(tops) > COMPARABLE * min(tops):
        return HABIT
    return "has a pair out of order" if relation in (operator.le, operator.ge) else "has an equal pair"


def about_parameters(profile: Profile) -> Iterator[Proposal]:
    """Relations of a header's numbers to each other and to the data."""

    def compared(relation: Relation, summary: Callable[[Any], Any], values: Row, scalar: Row) -> bool:
        return not values or relation(summary(values), scalar[0])

    numeric = profile.fields(FieldKind.COUNT, FieldKind.INTEGER, FieldKind.REAL)[:MOST_PAIRED_FIELDS]
    scalars = list(filter(profile.is_scalar, numeric))
    sizes = [field for field in scalars if field.axis in profile.axes]
    many = len(profile.samples) >= MANY_SAMPLES
    for first, second in combinations(scalars, 2):
        if many:
            relations = [*ORDERS, operator.ne]
        elif first in sizes and second in sizes:
            relations = [operator.ge] if first.section == second.section else []
        elif first in sizes or second in sizes:
            size, parameter = (first, second) if first in sizes else (second, first)
            relations = ORDERS if profile.facts[parameter].bounds == (size.axis,) else []
        else:
            relations = [*ORDERS, operator.ne]
        for relation in relations:
            yield (
                on(partial(compared, relation, max), first, second),
                _breach(profile, relation, first, second),
            )
    for scalar in (field for field in scalars if profile.facts[field].kind is not FieldKind.COUNT):
        for field in (field for field in numeric if field not in scalars and not profile.facts[field].firm):
            yield on(partial(compared, operator.eq, sum), field, scalar), "misstates a sum"
            if not profile.facts[scalar].bounds:
                for relation in (operator.le, operator.lt):
                    yield (
                        on(partial(compared, relation, max), field, scalar),
                        _breach(profile, relation, field, scalar),
                    )
                if many:
                    yield (
                        on(partial(compared, operator.ge, sum), field, scalar),
                        _breach(profile, operator.ge, field, scalar),
                    )
                    yield (
                        on(lambda values, scalar: scalar[0] in values, field, scalar),
                        "names a value that its list lacks",
                    )
