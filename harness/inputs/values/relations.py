"""Guesses for all the arguments of a function, and for the calls that an object takes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from typing import Any

from harness.inputs.values.calls import Calls, Method, Past
from harness.inputs.values.guessing import COUNT_NAME, Code, Guesser, Measure, Place
from harness.inputs.values.sequences import is_in_order

Call = tuple[str, list[Any]]  # a name and its arguments

REMOVES = re.compile(r"pop|poll|remove|delete|dequeue|extract", re.IGNORECASE)
ALWAYS_ALLOWED = re.compile(r"empty|full|size|length|count|^has|^is", re.IGNORECASE)
TIME_NAME = re.compile(r"t|time\w*")


def places_of(names: Sequence[str], examples: Sequence[Sequence[Any]]) -> list[Place]:
    return [Place(name, name, [[example[at]] for example in examples]) for at, name in enumerate(names)]


def measures_of(place: Place, is_known: bool) -> Iterator[Measure]:
    values = place.values
    if all(type(value) is int for value in values):
        yield Measure(place.code, values, is_known)
    elif all(isinstance(value, list | str) for value in values):
        yield Measure(f"len({place.code})", list(map(len, values)), is_known)
        if all(value and type(value[0]) is list and len(set(map(len, value))) == 1 for value in values):
            if len({len(value[0]) for value in values}) > 1:
                yield Measure(f"len({place.code}[0])", [len(value[0]) for value in values], is_known)


def add_conditions(guesser: Guesser, places: Sequence[Place]) -> None:
    """What ties several arguments together in other ways than a limit."""
    numbers = [place for place in places if all(type(value) is int for value in place.values)]
    for row in places:
        if not all(type(items) is list and all(type(x) is int for x in items) for items in row.values):
            continue
        found = {}
        for first, second in combinations(numbers, 2):
            triples = zip(row.values, first.values, second.values, strict=True)
            if all(len(items) == left + right for items, left, right in triples):
                found[f"len({row.code}) == {first.code} + {second.code}"] = True
        for number in numbers:
            pairs = list(zip(row.values, number.values, strict=True))
            if COUNT_NAME.fullmatch(number.code):
                if any(2 < count < len(items) for items, count in pairs):
                    if all(is_in_order(items[:count], "ascending") for items, count in pairs):
                        start = f"{row.code}[:{number.code}]"
                        found[f"{start} == sorted({start})"] = True
            elif len(pairs) > 1 and all(item in items for items, item in pairs):
                found[f"{number.code} in {row.code}"] = False
        guesser.conditions += [code for code, is_strong in found.items() if guesser.keeps(code, is_strong)]


def guess_calls(
    guesser: Guesser, examples: Sequence[list[Call]], names: Mapping[str, Sequence[str]]
) -> Calls:
    """`names` has the parameters of the constructor and of each method."""
    given: dict[str, list[list[Any]]] = defaultdict(list)
    for calls in examples:
        for name, arguments in calls:
            given[name].append(arguments)
    methods = {}
    for name, rows in given.items():
        places = [
            place._replace(code="", label=f"{name}'s {place.label}") for place in places_of(names[name], rows)
        ]
        guards = [code for code, words in _guards(name, examples, names) if guesser.keeps(words, True)]
        when: Any = (
            Code(f"lambda {', '.join(['past', *names[name]])}: {' and '.join(guards)}") if guards else None
        )
        methods[name] = Method([guesser.domain(place) for place in places], when)
    class_name = examples[0][0][0]
    lengths = guesser.lengths([len(calls) - 1 for calls in examples])
    return Calls(class_name, methods.pop(class_name), methods, *lengths)


def _guards(
    name: str, examples: Sequence[list[Call]], names: Mapping[str, Sequence[str]]
) -> Iterator[tuple[str, str]]:
    """The conditions that every call of a method meets, as Python and in words."""
    for alternatives in _possible_guards(name, examples, names):
        for code, words in alternatives:
            guard = eval(f"lambda {', '.join(['past', *names[name]])}: {code}")
            if all(_always_holds(guard, name, calls) for calls in examples):
                yield code, f"{name}: {words}"
                break


def _always_holds(guard: Any, method: str, calls: list[Call]) -> bool:
    past = Past()
    for name, arguments in calls:
        try:
            if name == method and not guard(past, *arguments):
                return False
        except TypeError:  # it compares what is not a number
            return False
        past.add(name, arguments)
    return True


def _possible_guards(
    name: str, examples: Sequence[list[Call]], names: Mapping[str, Sequence[str]]
) -> Iterator[list[tuple[str, str]]]:
    """Groups of conditions, the strictest of each first."""
    (class_name, first), own = examples[0][0], names[name]
    if name == class_name:
        return
    if not own and not ALWAYS_ALLOWED.search(name):
        used = sorted({each for calls in examples for each, _ in calls[1:]})
        added = " + ".join(
            f'past.count["{each}"]' for each in used if names[each] and not REMOVES.search(each)
        )
        removed = " + ".join(f'past.count["{each}"]' for each in used if REMOVES.search(each))
        yield [(f"{added or 0} > {removed or 0}", "the object is not empty")]
    for at, parameter in enumerate(own):
        if TIME_NAME.fullmatch(parameter):
            last = f'past.last.get("{name}", [-1] * {len(own)})[{at}]'
            yield [
                (f"{parameter} > {last}", f"{parameter} rises"),
                (f"{parameter} >= {last}", f"{parameter} never falls"),
            ]
        for index, (made_with, value) in enumerate(zip(names[class_name], first, strict=True)):
            limit = f'past.last["{class_name}"][{index}]'
            if isinstance(value, list | str):
                yield [(f"0 <= {parameter} < len({limit})", f"{parameter} < len({made_with})")]
            elif COUNT_NAME.fullmatch(made_with):
                yield [
                    (f"0 <= {parameter} {sign} {limit}", f"{parameter} {sign} {made_with}")
                    for sign in ("<", "<=")
                ]
    for left, right in dict.fromkeys([*pairwise(own), *zip(own, own[2:], strict=False)]):
        if re.match(r"left|start|lo|from|[li]$|\w+1$", left):
            yield [(f"{left} {sign} {right}",) * 2 for sign in ("<", "<=")]
