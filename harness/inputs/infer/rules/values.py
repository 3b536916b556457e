"""Rules about one size or one field."""

import operator
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate, islice, permutations
from typing import Any

from harness.inputs.infer.fields import FoundField
from harness.inputs.infer.layout import Axis, Case, Extent
from harness.inputs.infer.profile import MANY_SAMPLES, FieldKind, Profile, numbers
from harness.inputs.infer.rules.proposal import HABIT, Proposal, Relation, Rule, each, on, shown_in
from harness.inputs.infer.tokens import Real, Row

BRACKETS = ["()", "[]", "{}", "<>"]
# Statements ask for two or three items; a higher floor is the generator's choice.
LARGEST_STATED_FLOOR = 3


def about_sizes(profile: Profile) -> Iterator[Proposal]:
    def size_in(axis: Axis, test: Callable[[int], bool]) -> Rule:
        return lambda case: test(axis.size(case))

    for axis in profile.axes:
        sizes, floor = [axis.size(case) for case in profile.samples], profile.floor(axis)
        is_limit = min(sizes) == floor <= LARGEST_STATED_FLOOR or floor == 1
        yield size_in(axis, partial(operator.le, floor)), f"has a size below {floor}" if is_limit else HABIT
        if len(set(sizes)) >= 4 and len(sizes) >= MANY_SAMPLES:
            yield size_in(axis, lambda size: size % 2 == 0), "has an odd size"
            yield size_in(axis, lambda size: size % 2 == 1), "has an even size"
            yield size_in(axis, lambda size: size.bit_count() == 1), "has a size that is not a power of two"
        if axis.stated:
            continue
        section = profile.layout.sections[axis.section]
        lines = len(sizes) * sum(s.width == Extent(axis) for s in profile.layout.sections)
        # A number before a list may count it in some way that was not recognised.
        earlier = [
            f for f in profile.fields(FieldKind.INTEGER) if profile.is_scalar(f) and f.section < axis.section
        ]
        if earlier and not (section.glued or section.prefixed):
            known = {(axis.size(case), *(f.values(case)[0] for f in earlier)) for case in profile.samples}
            yield partial(_is_known_header, axis, earlier, known), HABIT
        elif lines >= 3 and not section.prefixed:
            yield size_in(axis, partial(operator.eq, sizes[0])), HABIT


def _is_known_header(axis: Axis, fields: list[FoundField], known: set[Any], case: Case) -> bool:
    return (axis.size(case), *(field.values(case)[0] for field in fields)) in known


def about_ranges(profile: Profile) -> Iterator[Proposal]:
    def in_range(field: FoundField, case: Case) -> bool:
        facts, values = profile.facts[field], numbers(field.values(case))
        return not values or (
            facts.low <= min(values) and max(values) <= min(facts.high, facts.ceiling(case))
        )

    def has_places(places: set[int], value: Any) -> bool:
        return (value.places if isinstance(value, Real) else 0) in places

    for field in profile.fields(FieldKind.INTEGER, FieldKind.REAL):
        yield partial(in_range, field), HABIT
        shown, facts = set(shown_in(profile, field)), profile.facts[field]
        if facts.kind is FieldKind.REAL:
            places = {value.places if isinstance(value, Real) else 0 for value in shown}
            yield each(partial(has_places, places), field), "has another number of decimal places"
        elif not facts.firm and not (profile.is_scalar(field) and field.axis in profile.axes):
            if facts.low < 0:
                yield each(bool, field), "has a zero"
            if len(shown) >= MANY_SAMPLES:
                yield each(lambda value: value % 2 == 0, field), "has an odd value"
                yield each(lambda value: value % 2 == 1, field), "has an even value"
            if len(shown) >= 5 or (profile.is_scalar(field) and not facts.bounds):
                yield each(may_be_prime, field), "has a value that is not prime" if facts.high > 7 else HABIT
            if not facts.bounds and len(shown) <= 4:
                yield each(shown.__contains__, field), HABIT


def about_limits(profile: Profile) -> Iterator[Proposal]:
    """The ends of ranges that a statement would give, as opposed to those that draws happen to reach."""

    def within_size(field: FoundField, case: Case) -> bool:
        return max(numbers(field.values(case)), default=0) <= profile.facts[field].ceiling(case)

    for field in profile.fields(FieldKind.INTEGER, FieldKind.REAL):
        facts = profile.facts[field]
        if facts.low >= 0:
            yield each(partial(operator.le, 0), field), "has a negative value"
            yield each(bool, field), "has a zero"
        if facts.bounds and _nears_ceiling(profile, field):
            yield partial(within_size, field), "has a value too large for its size"


def _nears_ceiling(profile: Profile, field: FoundField) -> bool:
    facts = profile.facts[field]
    tops = [(max(numbers(field.values(case)), default=0), facts.ceiling(case)) for case in profile.samples]
    if facts.firm or profile.is_scalar(field):
        return any(4 * top >= 3 * ceiling for top, ceiling in tops)
    # Values of a fixed range stay below any size that is large enough, but do not follow it.
    return len({top for top, ceiling in tops if top == ceiling}) > 1


def may_be_prime(value: int) -> bool:
    return value > 1 and all(pow(base, value - 1, value) == 1 for base in (2, 3, 5, 7) if base < value)


def about_words(profile: Profile) -> Iterator[Proposal]:
    def spelled_with(alphabet: str, word: Any) -> bool:
        return set(str(word)) <= set(alphabet)

    def has_length(length: int, word: Any) -> bool:
        return len(str(word)) == length

    for field in profile.fields(FieldKind.WORD):
        shown, alphabet = shown_in(profile, field), profile.facts[field].alphabet
        yield each(partial(spelled_with, alphabet), field), HABIT
        yield (
            each(lambda word: not str(word).startswith("0") or str(word) == "0", field),
            "has a leading zero",
        )
        yield each(lambda word: _is_balanced(str(word)), field), "has unbalanced brackets"
        if len(shown) >= 3:
            yield each(partial(has_length, len(str(shown[0]))), field), HABIT
        # Keywords, and tokens with a syntax of their own such as 12:30 or 1e-9, stay as they are.
        is_vocabulary = len(shown) >= 3 * len(set(shown)) and len(set(shown)) <= 6
        if is_vocabulary or _has_syntax(alphabet):
            known_word = each(set(map(str, shown)).union(shown).__contains__, field)
            yield known_word, "has an unknown keyword" if is_vocabulary else HABIT
    for field in profile.fields(FieldKind.CHARACTER):
        section, alphabet = profile.layout.sections[field.section], profile.facts[field].alphabet
        if any(pair[0] in alphabet for pair in BRACKETS):
            yield on(lambda cells: _is_balanced("".join(cells)), field), "has unbalanced brackets"
        if section.height is None and alphabet.isdigit() and len(alphabet) > 2:
            yield on(lambda cells: cells[:1] != ["0"], field), "has a leading zero"
        if section.height is None and _has_syntax(alphabet) and not section.extents[0].axis.stated:
            known = {"".join(map(str, field.values(case))) for case in profile.samples}
            yield on(partial(lambda known, cells: "".join(cells) in known, known), field), HABIT


def _has_syntax(alphabet: str) -> bool:
    return any(map(str.isdigit, alphabet)) and any(mark in alphabet for mark in "+-*/:,.=^")


def _is_balanced(text: str) -> bool:
    closing = {pair[0]: pair[1] for pair in BRACKETS}
    expected = []
    for character in text:
        if character in closing:
            expected.append(closing[character])
        elif character in ")]}>" and (not expected or expected.pop() != character):
            return False
    return not expected


def about_sequences(profile: Profile) -> Iterator[Proposal]:
    def is_ordered(relation: Relation, values: Row) -> bool:
        return all(map(relation, values, islice(values, 1, None)))

    def is_distinct(values: Row) -> bool:
        return len(set(values)) == len(values)

    def in_every_row(test: Callable[[Row], bool], index: int, case: Case) -> bool:
        return all(map(test, case[index]))

    for field in profile.fields(FieldKind.INTEGER, FieldKind.REAL, FieldKind.WORD):
        section = profile.layout.sections[field.section]
        tests: dict[str, Callable[[Row], bool]] = {
            "has equal words": lambda values: is_distinct([*map(str, values)])
        }
        if profile.facts[field].kind is not FieldKind.WORD:
            tests = {
                "has equal values": is_distinct,
                "is not sorted": partial(is_ordered, operator.le),
                "is not in descending order": partial(is_ordered, operator.ge),
            }
        if section.is_header:
            continue
        for breach, test in tests.items():
            yield on(test, field), breach
            if section.height and section.is_list:
                yield partial(in_every_row, test, field.section), f"{breach} within a row"


def about_symbols(profile: Profile) -> Iterator[Proposal]:
    """Marks that occur a set number of times, and operations that need an earlier one."""

    def occurs(symbol: Any, allowed: set[int], values: Row) -> bool:
        return values.count(symbol) in allowed

    def never_outnumbers(second: Any, first: Any, values: Row) -> bool:
        return min(accumulate((value == first) - (value == second) for value in values), default=0) >= 0

    for field in profile.fields(FieldKind.CHARACTER, FieldKind.INTEGER, FieldKind.TAG):
        facts, section = profile.facts[field], profile.layout.sections[field.section]
        is_grid = section.is_grid
        if facts.kind is FieldKind.INTEGER and facts.firm and facts.low < facts.base:
            yield on(partial(occurs, facts.low, {1}), field), f"does not have exactly one {facts.low}"
        if facts.kind is FieldKind.INTEGER and not (is_grid and facts.high - facts.low < 10):
            continue
        tallies = [Counter(field.values(case)) for case in profile.samples]
        symbols = list(dict.fromkeys(symbol for tally in tallies for symbol in tally))
        if facts.kind is FieldKind.TAG:
            for first, second in permutations(symbols[:6], 2):
                yield (
                    on(partial(never_outnumbers, second, first), field),
                    f"has more of `{second}` than of `{first}` at some point",
                )
            continue
        for symbol in symbols[:128]:
            counts = {tally[symbol] for tally in tallies}
            is_mark = not str(symbol).islower() and not str(symbol).isdigit()
            if max(counts) <= 2 and (is_grid or is_mark or len(tallies) >= MANY_SAMPLES):
                optional = not is_mark and len(tallies) < MANY_SAMPLES and counts != {1}
                yield (
                    on(partial(occurs, symbol, counts | {0} if optional else counts), field),
                    f"has an unusual number of `{symbol}`" if len(counts) == 1 else HABIT,
                )
            elif is_grid and str(symbol).isupper() and len(symbols) > 2:
                yield (
                    on(partial(lambda symbol, values: symbol in values, symbol), field),
                    f"has no `{symbol}`",
                )
