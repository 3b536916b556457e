"""Calls both sides on one case, and says how they differ."""

import math
import reprlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from harness.checking.parameters import Function, Parameters, name_of
from harness.checking.watchdog import Stopped, Watchdog
from harness.inputs.faults import Rejected
from harness.inputs.values.calls import Calls, Past

TOLERANCE = 1e-9
MOST_YIELDED = 100_000
_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxdict = _SHORT.maxset = 40
_SHORT.maxstring = _SHORT.maxother = _SHORT.maxlong = 200


class TooSlow(Rejected):
    """The naive side has no answer to compare with."""


class Raised(NamedTuple):
    error: BaseException


class Disagreement(NamedTuple):
    lines: list[str]  # Python that shows it
    fast: Any
    naive: Any
    of_arguments: bool = False  # they changed their arguments in different ways

    @property
    def error(self) -> BaseException | None:
        return self.fast.error if isinstance(self.fast, Raised) else None

    @property
    def is_timeout(self) -> bool:
        return isinstance(self.error, Stopped)

    def words(self, result: Any, seconds: float) -> str:
        if not isinstance(result, Raised):
            return f"{'left its arguments as' if self.of_arguments else 'returned'} {_SHORT.repr(result)}"
        if isinstance(result.error, Stopped):
            return f"did not finish in {seconds:g} s"
        return f"raised {_SHORT.repr(result.error)}"


def is_same(left: Any, right: Any) -> bool:
    """`==`, but reals may differ by rounding, and objects that define no `==` go by their attributes."""
    if type(left) is Raised or type(right) is Raised:
        if type(left) is not type(right):
            return False
        return isinstance(left.error, type(right.error)) or isinstance(right.error, type(left.error))
    if hasattr(left, "tolist") or hasattr(right, "tolist"):  # such as NumPy's arrays
        left, right = (side.tolist() if hasattr(side, "tolist") else side for side in (left, right))
    if isinstance(left, list | tuple) and type(left) is type(right):
        try:
            if left == right:
                return True
        except ValueError:  # it holds arrays
            pass
        return len(left) == len(right) and all(map(is_same, left, right))
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and all(is_same(left[key], right[key]) for key in left)
    if left == right:
        return True
    if isinstance(left, float) and isinstance(right, float):
        return math.isclose(left, right, rel_tol=TOLERANCE, abs_tol=TOLERANCE) or (
            math.isnan(left) and math.isnan(right)
        )
    is_bare = type(left) is type(right) and left.__eq__(right) is NotImplemented and not callable(left)
    return is_bare and hasattr(left, "__dict__") and is_same(vars(left), vars(right))


def _listed(function: Function, arguments: list[Any]) -> Any:
    result = function(*arguments)
    return list(islice(result, MOST_YIELDED)) if hasattr(type(result), "__next__") else result


@dataclass
class Pair:
    fast: Function
    naive: Function
    domain: Parameters | Calls
    watchdog: Watchdog
    seconds: float  # for one call
    ignore: type[BaseException] | tuple[type[BaseException], ...]
    where: Callable[..., object] | None
    compared: int = 0  # calls on which both returned
    last_error: BaseException | None = None  # of the naive side
    first: Disagreement | None = None

    def difference(self, value: list[Any], seconds: float) -> Disagreement | None:
        """Raises Rejected if the case does not count. `seconds` is the fast side's limit."""
        if isinstance(self.domain, Calls):
            found = self._of_objects(self.domain, value, seconds)
        else:
            found = self._of_functions(self.domain, value, seconds)
        self.first = self.first or found
        return found

    def _of_functions(self, domain: Parameters, value: list[Any], seconds: float) -> Disagreement | None:
        if domain.when and not domain.when(Past(), *value):
            raise Rejected("it is unlike the examples")
        if self.where and not domain.applied(self.where)(*domain.build(value)):
            raise Rejected("`where` refuses it")
        found = self._of_call(self.fast, self.naive, domain, value, seconds)
        return found and found._replace(lines=[f"{name_of(self.fast)}({domain.written(value)})"])

    def _result(self, function: Function, arguments: list[Any], seconds: float) -> Any:
        try:
            return self.watchdog.call(seconds, _listed, (function, arguments))
        except (Exception, Stopped, SystemExit) as error:
            return Raised(error)

    def _both(
        self, fast: Function, naive: Function, arguments: tuple[list[Any], list[Any]], seconds: float
    ) -> tuple[Any, Any]:
        expected = self._result(naive, arguments[1], self.seconds / 4)
        if type(expected) is Raised:
            self.last_error = expected.error
            if isinstance(expected.error, Stopped | MemoryError):
                raise TooSlow(f"{name_of(self.naive)} takes too long")
            if isinstance(expected.error, (RecursionError, self.ignore)):
                raise Rejected(f"{name_of(self.naive)} raises {expected.error!r}")
        return self._result(fast, arguments[0], seconds), expected

    def _of_call(
        self, fast: Function, naive: Function, parameters: Parameters, value: list[Any], seconds: float
    ) -> Disagreement | None:
        arguments = parameters.build(value), parameters.build(value)
        got, expected = self._both(parameters.applied(fast), parameters.applied(naive), arguments, seconds)
        self.compared += type(expected) is not Raised
        if got is None is expected and not isinstance(self.domain, Calls) and not is_same(*arguments):
            return Disagreement([], *arguments, of_arguments=True)
        is_chained = got is getattr(fast, "__self__", ...) and expected is getattr(naive, "__self__", ...)
        return None if is_chained or is_same(got, expected) else Disagreement([], got, expected)

    def _of_objects(self, domain: Calls, value: list[Any], seconds: float) -> Disagreement | None:
        (first, *calls), done = domain.named(value), []
        constructor = first[1]
        assert isinstance(constructor, Parameters)
        if self.where and not constructor.applied(self.where)(*constructor.build(value[0])):
            raise Rejected("`where` refuses it")
        arguments = constructor.build(value[0]), constructor.build(value[0])
        makers = (_boxing(constructor.applied(side)) for side in (self.fast, self.naive))
        fast, naive = self._both(next(makers), next(makers), arguments, seconds)
        if type(fast) is Raised or type(naive) is Raised:
            return None if is_same(fast, naive) else Disagreement(list(_script([first])), fast, naive)
        for call in calls:
            name, parameters, given = call
            assert isinstance(parameters, Parameters)
            try:
                found = self._of_call(
                    _method(fast[0], name), _method(naive[0], name), parameters, given, seconds
                )
            except TooSlow:
                raise
            except Rejected:
                continue
            done.append(call)
            if found:
                return found._replace(lines=list(_script([first, *done], self.fast)))
        return None


def _boxing(make: Function) -> Function:
    """An object that is an iterator must not be taken for a result to list."""
    return lambda *arguments: [make(*arguments)]


def _is_property(kind: Any, name: str) -> bool:
    return isinstance(getattr(kind, name, None), property)


def _method(instance: Any, name: str) -> Any:
    return (
        (lambda: getattr(instance, name)) if _is_property(type(instance), name) else getattr(instance, name)
    )


def _script(calls: list[Any], kind: Any = None) -> Iterator[str]:
    for at, (name, parameters, given) in enumerate(calls):
        call = name if at and _is_property(kind, name) else f"{name}({parameters.written(given)})"
        yield f"it.{call}" if at else f"it = {call}"
