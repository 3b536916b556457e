"""Where a parameter has a strategy, Hypothesis draws and shrinks the whole call. This imports Hypothesis."""

from contextlib import suppress
from time import perf_counter
from typing import Any

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis import strategies as st
from hypothesis.errors import Flaky, Unsatisfiable

from harness.checking.annotations import Drawn
from harness.checking.pairs import Pair
from harness.checking.searching import LEAST_CUTOFF
from harness.inputs.faults import Rejected
from harness.inputs.values.calls import Calls
from harness.inputs.values.domains import Domain, Floats, Integers, Made, OneOf, Options, Tuples
from harness.inputs.values.sequences import Lists, Strings
from harness.model.errors import DuipaiError

LARGEST = 1000  # for a bare `int`: nothing here finds out how large a number the functions can take


class _Differs(Exception):
    pass


def strategy_of(domain: Domain) -> st.SearchStrategy[Any]:
    match domain:
        case Drawn():
            strategy: st.SearchStrategy[Any] = domain.strategy
            return strategy
        case Integers():
            return (
                st.integers(-LARGEST, LARGEST) if domain.lo <= -(2**64) else st.integers(domain.lo, domain.hi)
            )
        case Floats():
            return st.floats(domain.lo, domain.hi)
        case Options():
            return st.sampled_from(domain.options)
        case Strings():
            return st.text(domain.alphabet, min_size=domain.shortest, max_size=domain.longest)
        case Made():
            return strategy_of(domain.plain)
        case Tuples():
            return st.tuples(*map(strategy_of, domain.places)).map(list)
        case OneOf():
            return st.one_of(
                [strategy_of(Tuples([Options([at]), each])) for at, each in enumerate(domain.domains)]
            )
        case Calls():
            return strategy_of(Tuples([domain.constructor, domain.sequence]))
        case Lists():
            lists = st.lists(strategy_of(domain.item), min_size=domain.shortest, max_size=domain.longest)
            return lists.map(domain.fit).filter(lambda value: not domain.fault(value))
    raise DuipaiError(f"{domain!r} cannot go with a Hypothesis strategy")


def search_and_shrink(pair: Pair, seed: int, cases: int, seconds: float) -> tuple[list[Any], int]:
    """Ever smaller values on which the pair differs, if there are any, and how many cases were run."""
    failing: list[Any] = []
    deadline, cutoff, done = perf_counter() + seconds, pair.seconds, 0

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=cases,
        database=None,
        deadline=None,
        phases=(Phase.generate, Phase.shrink),
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
        verbosity=Verbosity.quiet,
    )
    @hypothesis.given(strategy_of(pair.domain))
    def test(value: Any) -> None:
        nonlocal cutoff, done
        if not failing and perf_counter() > deadline:
            raise _OutOfTime
        try:
            found = pair.difference(value, cutoff)
        except Rejected:
            hypothesis.reject()
        done += not failing
        if found:
            failing.append(value)
            cutoff = LEAST_CUTOFF if found.is_timeout else cutoff
            raise _Differs

    with suppress(_Differs, _OutOfTime, Flaky, Unsatisfiable):
        test()
    return failing, done


class _OutOfTime(BaseException):
    """Hypothesis would take an Exception for a failure to shrink."""
