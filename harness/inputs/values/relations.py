"""Guesses for all the arguments of a function, and for the calls that an object takes."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise, permutations, starmap
from typing import Any

from harness.inputs.values.calls import Calls, Method, Past
from harness.inputs.values.guessing import COUNT_NAME, GRID_NAME, LOW_NAME, Code, Guesser, Measure, Place
from harness.inputs.values.promises import EDGES_NAME, PROMISES
from harness.inputs.values.sequences import is_tree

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
    elif all(isinstance(value, list | str) for value in values) and not EDGES_NAME.search(place.code):
        yield Measure(f"len({place.code})", list(map(len, values)), is_known)
        if all(value and type(value[0]) is list and len(set(map(len, value))) == 1 for value in values):
            if GRID_NAME.search(place.code) or len({len(value[0]) for value in values}) > 1:
                yield Measure(f"len({place.code}[0])", [len(value[0]) for value in values], is_known)


def compiled(names: Sequence[str], condition: str) -> Callable[..., object]:
    """A condition that we have written, as a function of these parameters."""
    test: Callable[..., object] = eval(f"lambda {', '.join(names)}: {condition}", {"is_tree": is_tree})
    return test


def add_conditions(guesser: Guesser, places: Sequence[Place]) -> None:
    """Keep each usual promise that every example bears out, and that some example is large enough to show."""
    names, examples = (
        [place.code for place in places],
        list(zip(*(place.values for place in places), strict=True)),
    )
    for promise in PROMISES:
        for chosen in permutations(names, len(promise.names)):
            if not all(map(re.fullmatch, promise.names, chosen)):
                continue
            condition = promise.condition.format(*chosen)
            holds, shows = (compiled(names, code) for code in (condition, promise.shown_by.format(*chosen)))
            with suppress(TypeError, AttributeError, LookupError, ValueError):  # it is about other types
                if any(starmap(shows, examples)) and all(starmap(holds, examples)):
                    if guesser.keeps(words := promise.words.format(*chosen), promise.is_strong):
                        guesser.conditions[condition] = words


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
            guard = compiled(["past", *names[name]], code)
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
        if LOW_NAME.match(left):
            yield [(f"{left} {sign} {right}",) * 2 for sign in ("<", "<=")]
