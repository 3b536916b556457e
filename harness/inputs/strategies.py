"""The bridge to Hypothesis, in both directions. Importing this module imports Hypothesis."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import Any

from hypothesis import HealthCheck, Phase, Verbosity, given, reject, settings
from hypothesis import strategies as st
from hypothesis.database import InMemoryExampleDatabase
from hypothesis.errors import Flaky

from harness.inputs.families import as_bytes
from harness.inputs.faults import Rejected
from harness.inputs.format import Declaration
from harness.inputs.modes.choosing import ChoosingFormat

TRIES = 30
ENTROPY_BYTES = 8192


def format_strategy(declaration: Declaration, caps: Mapping[str, int]) -> st.SearchStrategy[str]:
    @st.composite
    def inputs(draw: st.DrawFn) -> str:
        def choose(options: int) -> int:
            return draw(st.integers(0, options - 1))

        for _ in range(5):  # retry here, or formats with constraints would fail the filtering health check
            with suppress(Rejected):
                return ChoosingFormat(choose, caps).run(declaration).decode()
        return reject()

    return inputs()


class _Failing(Exception):
    pass


class StrategySource:
    """A user's strategy as a function of a seed.

    Hypothesis's own generation depends on which modules are loaded, so equal seeds would differ between
    processes. Its entry for fuzzers depends only on the bytes passed in.
    """

    def __init__(self, strategy: st.SearchStrategy[Any], usable: Callable[[bytes], bool]) -> None:
        self._strategy = strategy
        self._usable = usable
        self._drawn: list[bytes] = []
        self._fuzz = self._test(lambda text, _: self._drawn.append(text), None).hypothesis.fuzz_one_input

    def _test(
        self, body: Callable[[bytes, st.DataObject], None], database: InMemoryExampleDatabase | None
    ) -> Any:
        @settings(
            database=database,
            deadline=None,
            derandomize=False,
            phases=(Phase.reuse, Phase.shrink),
            suppress_health_check=list(HealthCheck),
            report_multiple_bugs=False,
            verbosity=Verbosity.quiet,
        )
        @given(st.data())
        def test(data: st.DataObject) -> None:
            example = data.draw(self._strategy)
            if not isinstance(example, str | bytes):
                raise TypeError(f"the strategy must give the text of an input, not {type(example).__name__}")
            body(as_bytes(example), data)

        return test

    def _examples(self, seed: int) -> Iterator[tuple[bytes, bytes]]:
        rng = Random(seed)
        for _ in range(TRIES):
            entropy = rng.randbytes(ENTROPY_BYTES)
            self._drawn.clear()
            self._fuzz(entropy)
            if self._drawn and self._usable(self._drawn[0]):
                yield entropy, self._drawn[0]

    def example(self, seed: int) -> bytes | None:
        return next((text for _, text in self._examples(seed)), None)

    def shrink(self, seed: int, fails: Callable[[bytes], bool]) -> bytes | None:
        """The smallest failing example that Hypothesis reaches from this seed's; None if that one passes."""
        failing: list[bytes] = []
        shrinking = False

        def body(text: bytes, data: st.DataObject) -> None:
            if shrinking:
                # Hypothesis takes a stored failure that replays exactly to be shrunk already.
                data.draw(st.booleans())
            if self._usable(text) and fails(text):
                failing.append(text)
                raise _Failing

        test = self._test(body, InMemoryExampleDatabase())
        for entropy, _ in self._examples(seed):
            with suppress(_Failing):
                test.hypothesis.fuzz_one_input(entropy)
            break
        if not failing:
            return None
        shrinking = True
        with suppress(_Failing, Flaky):
            test()
        return failing[-1]
