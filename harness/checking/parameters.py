"""Works out the arguments that two functions, or the methods of two classes, are to be called with."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, get_type_hints

from harness.checking.annotations import as_plain, domain_of, guessed
from harness.inputs.values.calls import Calls, Method
from harness.inputs.values.domains import Domain
from harness.inputs.values.guessing import Boldness, Guesser
from harness.inputs.values.relations import add_conditions, compiled, measures_of, places_of
from harness.model.errors import DuipaiError

Function = Callable[..., Any]
MOST_CALLS = 200
SPECIAL_METHODS = (
    "__len__",
    "__contains__",
    "__getitem__",
    "__setitem__",
    "__delitem__",
    "__iter__",
    "__call__",
)
VARIADIC = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


@dataclass(eq=False, repr=False)
class Parameters(Method):
    keywords: Sequence[str] = ()  # the names of the last few, which are passed by name

    def applied(self, function: Function) -> Function:
        """The function as one that takes all these by position."""
        if not self.keywords:
            return function
        count = len(self.places) - len(self.keywords)
        return lambda *values: function(
            *values[:count], **dict(zip(self.keywords, values[count:], strict=True))
        )

    def written(self, value: list[Any]) -> str:
        prefixes = [""] * (len(self.places) - len(self.keywords)) + [f"{name}=" for name in self.keywords]
        return ", ".join(map(str.__add__, prefixes, self.sources(value)))


def name_of(function: Function) -> str:
    return getattr(function, "__name__", None) or name_of(getattr(function, "func", type(function)))


def _declared(function: Function, is_method: bool) -> list[inspect.Parameter] | None:
    """None if it does not tell, as many built-in functions do not."""
    try:
        every = list(inspect.signature(function).parameters.values())[is_method:]
    except (TypeError, ValueError):
        return None
    named = [each for each in every if each.kind not in VARIADIC]
    return named if named or not every else None


def _annotation(function: Function, parameter: inspect.Parameter) -> Any:
    """With the names in quotes looked up. One parameter's unknown name does not spoil the others'."""
    owner: Any = function
    inner = inspect.unwrap(owner.__init__ if isinstance(function, type) else getattr(owner, "func", owner))

    def holder() -> None: ...

    holder.__annotations__ = {"it": parameter.annotation}
    with suppress(NameError, AttributeError, SyntaxError):
        return get_type_hints(holder, getattr(inner, "__globals__", {}), include_extras=True)["it"]
    return parameter.annotation


class ParameterFinder:
    def __init__(self, given: Mapping[str, Any]) -> None:
        """`given` has types, ranges or strategies by the name of the parameter."""
        self._given = given
        self.unused = set(given)

    def of_functions(
        self, sides: Sequence[Function], in_order: Sequence[Any], examples: Sequence[Sequence[Any]]
    ) -> Parameters:
        declared = next((found for side in sides if (found := _declared(side, False)) is not None), None)
        count = max(len(in_order), *map(len, examples), 0)
        if declared is None and not count:
            raise DuipaiError(
                f"{name_of(sides[0])} does not name its parameters; pass their types or examples"
            )
        names = [each.name for each in declared or ()]
        if declared is not None and count > len(names):
            raise DuipaiError(f"{name_of(sides[0])} takes {len(names)} arguments, but {count} are given")
        names += [f"argument{at + 1}" for at in range(len(names), count)]
        known = {
            name: self._domain(sides[0], name, each) for name, each in zip(names, in_order, strict=False)
        }
        when = None
        if examples:
            guesses, when = _from_examples(names[:count], examples, known.keys() | self._given.keys())
            known |= guesses
        if declared is None:
            return Parameters(list(known.values()), when)
        return self._parameters(sides, known, when, is_method=False)

    def of_classes(self, sides: Sequence[type]) -> Calls:
        """The methods are the public ones that both have."""
        methods = {}
        for name in dir(sides[1]):
            found = [inspect.getattr_static(side, name, None) for side in sides]
            if name.startswith("_") and name not in SPECIAL_METHODS:
                continue
            if all(isinstance(each, property) for each in found):
                methods[name] = Parameters([])
            elif all(map(inspect.isroutine, found)) and not any(
                isinstance(each, staticmethod | classmethod) for each in found
            ):
                methods[name] = self._parameters(
                    [getattr(side, name) for side in sides], {}, None, is_method=True
                )
        if not methods:
            raise DuipaiError(f"{sides[0].__name__} and {sides[1].__name__} have no public method in common")
        constructor = self._parameters(sides, {}, None, is_method=False)
        return Calls(sides[0].__name__, constructor, methods, 0, MOST_CALLS)

    def _parameters(
        self,
        sides: Sequence[Function],
        known: Mapping[str, Domain],
        when: Function | None,
        *,
        is_method: bool,
    ) -> Parameters:
        """A parameter that has a default keeps it, unless the user says what it takes."""
        each_side = [(side, found) for side in sides if (found := _declared(side, is_method)) is not None]
        domains, keywords, has_skipped = [], [], False
        for at, parameter in enumerate(each_side[0][1] if each_side else []):
            name, twins = parameter.name, [(side, found[at]) for side, found in each_side if at < len(found)]
            hints = [_annotation(side, twin) for side, twin in twins if twin.annotation is not twin.empty]
            self.unused.discard(name)
            if name in known:
                domains.append(known[name])
            elif name in self._given:
                domains.append(self._domain(sides[0], name, self._given[name]))
            elif parameter.default is not parameter.empty:
                has_skipped = True
                continue
            elif hints:
                domains.append(self._domain(sides[0], name, hints[0]))
            else:
                raise DuipaiError(
                    f"the parameter {name} of {name_of(sides[0])} has no annotation; "
                    f"add one, or pass examples=[...] or {name}=<type, range or strategy>"
                )
            if has_skipped or parameter.kind is parameter.KEYWORD_ONLY:
                keywords.append(name)
        return Parameters(domains, when, keywords)

    @staticmethod
    def _domain(function: Function, name: str, given: Any) -> Domain:
        try:
            return domain_of(given)
        except (DuipaiError, NameError) as error:
            raise DuipaiError(
                f"cannot generate {error} for the parameter {name} of {name_of(function)}; "
                f"pass {name}=<type, range or strategy>"
            ) from None


def _from_examples(
    names: list[str], examples: Sequence[Sequence[Any]], stated: set[str]
) -> tuple[dict[str, Domain], Function | None]:
    """The domains of the parameters that are not `stated`, and a test of what ties them together."""
    if any(len(example) != len(names) for example in examples):
        raise DuipaiError(f"each example must be a tuple of {len(names)} arguments: {', '.join(names)}")
    guesser, domains = Guesser(Boldness.LIKELY), {}
    places = [place for place in places_of(names, as_plain(examples)) if place.code not in stated]
    for place in places:
        guesser.measures = [
            each for other in places if other is not place for each in measures_of(other, False)
        ]
        values = [example[names.index(place.code)] for example in examples]
        domains[place.code] = guessed(guesser, place, values)
    add_conditions(guesser, places)
    condition = " and ".join(f"({code})" for code in guesser.conditions)
    return domains, compiled(["_past", *names, "*_"], condition) if condition else None
