"""`check`, and its memory of the call that failed last time."""

import ast
import hashlib
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from harness.checking.annotations import Drawn, as_plain
from harness.checking.pairs import Disagreement, Pair
from harness.checking.parameters import Function, ParameterFinder, Parameters, name_of
from harness.checking.searching import search, shrunk
from harness.checking.watchdog import Watchdog
from harness.inputs.faults import Rejected
from harness.inputs.values.calls import Calls
from harness.inputs.values.domains import Domain, Made, OneOf, Tuples
from harness.inputs.values.sequences import Lists
from harness.model.errors import DuipaiError
from harness.programs.cache import cache_folder

CASES, CASES_WITH_STRATEGIES = 10_000, 500


def check(
    fast: Function,
    naive: Function,
    /,
    *arguments: Any,
    examples: Iterable[Any] = (),
    where: Callable[..., object] | None = None,
    ignore: type[BaseException] | tuple[type[BaseException], ...] = (),
    cases: int | None = None,
    seconds: float = 5.0,
    timeout: float = 2.0,
    seed: int = 0,
    **by_name: Any,
) -> int:
    """Compare two functions, or two classes, and raise AssertionError with the smallest call that differs.

    Arguments follow the annotations, unless `arguments` or `by_name` give a type, a range or a Hypothesis
    strategy, or `examples` give tuples of arguments to resemble. A call is left out if `where(*arguments)`
    is false, or if `naive` raises one of `ignore`. The search ends after `cases` or `seconds`, and one call
    may take `timeout`. Returns the number of cases.
    """
    __tracebackhide__ = True
    if not (callable(fast) and callable(naive)) or isinstance(fast, type) != isinstance(naive, type):
        raise DuipaiError(f"check compares two functions or two classes, not {fast!r} and {naive!r}")
    calls = [each if isinstance(each, tuple) else (each,) for each in examples]
    domain = _domain((fast, naive), arguments, calls, by_name)
    with closing(Watchdog()) as watchdog:
        pair, memory = (
            Pair(fast, naive, domain, watchdog, timeout, ignore, where),
            _SavedCalls(fast, naive, domain),
        )
        has_strategy = any(isinstance(each, Drawn) for each in _within(domain))
        known = [*memory.recall(), *(value for value in as_plain(calls) if not domain.fault(value))]
        value, difference = _first_differing(pair, known)
        failing, done = [value] if difference else [], 0
        if not difference and has_strategy:
            from harness.checking.strategies import search_and_shrink

            failing, done = search_and_shrink(pair, seed, cases or CASES_WITH_STRATEGIES, seconds)
        elif not difference:
            value, done = search(pair, seed, cases or CASES, seconds)
            failing = [] if value is None else [value]
        if pair.first is None:
            return _agreed(pair, done)
        if failing and not has_strategy:
            failing = shrunk(pair, failing[0], pair.first)
        value, difference = _first_differing(pair, reversed(failing))
    if difference:
        memory.keep(value)
    cause = difference.error if difference and not difference.is_timeout else None
    raise AssertionError(_message(pair, difference)) from cause


def _domain(
    sides: Sequence[Any], arguments: Sequence[Any], calls: list[tuple[Any, ...]], by_name: dict[str, Any]
) -> Parameters | Calls:
    finder = ParameterFinder(by_name)
    if not isinstance(sides[0], type):
        domain: Parameters | Calls = finder.of_functions(sides, arguments, calls)
    elif arguments or calls:
        raise DuipaiError("for classes, give what a parameter takes by its name, such as n=range(1, 9)")
    else:
        domain = finder.of_classes(sides)
    if finder.unused:
        raise DuipaiError(
            f"{name_of(sides[0])} has no parameter {min(finder.unused)}, and check no such option"
        )
    return domain


def _within(domain: Domain) -> Iterator[Domain]:
    yield domain
    inner: Sequence[Domain] = []
    match domain:
        case Tuples(places=inner) | OneOf(domains=inner):
            pass
        case Lists(item=one) | Made(plain=one):
            inner = [one]
        case Calls():
            inner = [domain.constructor, domain.sequence]
    for each in inner:
        yield from _within(each)


def _first_differing(pair: Pair, values: Iterable[Any]) -> tuple[Any, Disagreement | None]:
    for value in values:
        with suppress(Rejected):
            if difference := pair.difference(value, pair.seconds):
                return value, difference
    return None, None


def _agreed(pair: Pair, done: int) -> int:
    if pair.compared and done:
        return done
    reason = f"{name_of(pair.naive)} raised {pair.last_error!r}" if pair.last_error else "no call was allowed"
    raise DuipaiError(f"nothing was compared: {reason}") from pair.last_error


def _message(pair: Pair, confirmed: Disagreement | None) -> str:
    difference = confirmed or pair.first
    assert difference
    fast, naive = name_of(pair.fast), name_of(pair.naive)
    lines = [
        f"{fast} and {naive} differ{'' if confirmed else ', though not every time,'} on",
        *(f"    {line}" for line in difference.lines),
        f"{fast} {difference.words(difference.fast, pair.seconds)}",
        f"{naive} {difference.words(difference.naive, pair.seconds)}",
    ]
    return "\n".join(lines)


class _SavedCalls:
    """A file for each test, pair and domain, so that tests which run side by side share none."""

    def __init__(self, fast: Function, naive: Function, domain: Domain) -> None:
        names = [
            (getattr(side, "__module__", ""), getattr(side, "__qualname__", name_of(side)))
            for side in (fast, naive)
        ]
        key = repr((str(Path.cwd()), os.environ.get("PYTEST_CURRENT_TEST"), names, domain))
        self._path = cache_folder() / "checks" / hashlib.sha256(key.encode()).hexdigest()[:24]

    def recall(self) -> list[Any]:
        """Nothing, if the value was no literal: the same seed will then find it again."""
        try:
            return [ast.literal_eval(self._path.read_text(encoding="utf-8"))]
        except (OSError, ValueError, SyntaxError):
            return []

    def keep(self, value: Any) -> None:
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.write_text(repr(value), encoding="utf-8")
