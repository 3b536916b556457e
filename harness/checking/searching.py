"""Looks for a case on which a pair differs, and shrinks it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import inf
from random import Random
from time import perf_counter
from typing import Any

from harness.checking.annotations import PRINTABLE
from harness.checking.pairs import Disagreement, Pair, TooSlow
from harness.checking.parameters import Parameters
from harness.edits.values import ValuesView
from harness.edits.view import Wanted
from harness.inputs.faults import Rejected
from harness.inputs.randomness import Randomness
from harness.inputs.values.domains import Domain, Size
from harness.model.errors import DuipaiError
from harness.shrinking.loop import OutOfTime, Shrink
from harness.shrinking.passes import FINE_PASSES, Draft, exhaust

LENGTHS = (2, 4, 6, 9, 13, 20, 40, 100, 300)
MAGNITUDES = (2, 5, 12, 40, 300, 3000, 40_000, 10**6, 2 * 10**7, 2**29, 2**32, 2**40, 2**54, 2**64)
CASES_PER_STEP = 16
SMALL_STEP = 2
SLOW_SECONDS = 0.003  # a size grows no further once it adds this much to a case
SHAPES = ("random",) * 6 + (
    "special",
    "special",
    "boundary",
    "extreme",
    "sorted",
    "reversed",
    "runs",
    "equal",
)
SPANS = (2, 3, 4, 6, 10, None, None, None, None)
MOST_REJECTED = 20  # for each case that counts
SHRINK_SECONDS = 20.0
LEAST_CUTOFF = 0.02
REDRAWS = 300
SIMPLEST_FIRST = bytes.maketrans(f"-{PRINTABLE.replace('-', '')}".encode(), bytes(range(33, 128)))


class _Ladder:
    """A size that grows for as long as calls stay quick: a call to `[0] * n` cannot be stopped."""

    def __init__(self, steps: Sequence[int]) -> None:
        self.steps, self.top, self._last = steps, 0, len(steps) - 1
        self.step = 0  # of the current case

    def grow(self) -> None:
        self.top = min(self.top + 1, self._last)

    def stop_at(self, step: int) -> None:
        self.top = self._last = min(self._last, max(0, step))

    def pick(self, rand: Randomness, growing: "_Ladder | None") -> int:
        """While one ladder grows the other stays low, so that it is clear which makes a call slow."""
        top = min(self.top, SMALL_STEP) if growing else self.top
        self.step = self.top if growing is self else int(rand.random() ** 2 * (top + 1))
        return self.steps[self.step]


def search(pair: Pair, seed: int, cases: int, seconds: float) -> tuple[Any, int]:
    """A value on which the pair differs or else None, and how many cases were run."""
    rand, deadline = Randomness(Random(seed)), perf_counter() + seconds
    ladders = lengths, magnitudes = _Ladder(LENGTHS), _Ladder(MAGNITUDES)
    done, quickest = 0, inf
    for tried in range(MOST_REJECTED * cases):
        if done >= cases or perf_counter() > deadline:
            break
        turn, place = divmod(tried, CASES_PER_STEP)
        growing = ladders[turn % 2] if turn < 2 * len(MAGNITUDES) else None
        if growing and turn > 1 and not place:
            growing.grow()
        rand.shape, rand.span = rand.one_of(SHAPES), rand.one_of(SPANS)
        if growing is magnitudes and place % 2:  # so that no step is passed without its largest values
            rand.shape, rand.span = "boundary", None
        try:
            value = pair.domain.draw(rand, Size(lengths.pick(rand, growing), magnitudes.pick(rand, growing)))
            started = perf_counter()
            if pair.difference(value, pair.seconds):
                return value, done + 1
            done += 1
            if growing:
                taken = perf_counter() - started
                quickest = min(quickest, taken)
                if taken > (slow := SLOW_SECONDS + 3 * quickest) and _is_slow(pair, value, slow):
                    growing.stop_at(growing.top)
        except TooSlow as error:
            if not (lengths.step or magnitudes.step):  # so it is not the size, and would use up the time
                call = (
                    f"({pair.domain.written(value)})" if isinstance(pair.domain, Parameters) else "its calls"
                )
                raise DuipaiError(f"{error} on {call}; pass where= or a longer timeout=") from None
            for ladder in [growing] if growing else ladders:
                ladder.stop_at(max(ladder.step - 1, min(ladder.top, SMALL_STEP - 1)))
        except Rejected:
            continue
    return None, done


def _is_slow(pair: Pair, value: Any, seconds: float) -> bool:
    """One slow run may be the machine's doing, and the cases are to be the same each time."""
    for _ in range(2):
        started = perf_counter()
        pair.difference(value, pair.seconds)
        if perf_counter() - started < seconds:
            return False
    return True


def _text_of(value: Any) -> bytes:
    """The shrinker orders texts. In this one a token is an item, and simpler characters come first."""
    return repr(value).replace(", ", "\t").encode().translate(SIMPLEST_FIRST)


class _View(ValuesView[None]):
    def __init__(self, domain: Domain, values: dict[bytes, Any], text: bytes) -> None:
        super().__init__({None: (domain, values[text])})
        self._domain, self._values = domain, values

    def text(self, edit: dict[None, Any], wanted: Wanted) -> bytes | None:
        text = _text_of(edit[None])
        if not wanted(text) or self._domain.fault(edit[None]):
            return None
        self._values[text] = edit[None]
        return text


def shrunk(pair: Pair, value: Any, difference: Disagreement) -> list[Any]:
    """Ever smaller values on which the pair differs. An endless loop is cut short, so check those again."""
    values, cutoff = (
        {_text_of(value): value},
        LEAST_CUTOFF if difference.is_timeout else pair.seconds / 10,
    )

    def first_failing(texts: Sequence[bytes]) -> int | None:
        for at, text in enumerate(texts):
            with suppress(Rejected):
                found = pair.difference(values[text], cutoff)
                if found and found.is_timeout == difference.is_timeout:
                    return at
        return None

    def small_ones() -> Iterator[bytes]:
        """Fresh tries, for the smallest failure may be of another kind than the first."""
        rand = Randomness(Random(0))
        for at in range(REDRAWS):
            with suppress(Rejected):
                other = pair.domain.draw(rand, Size(1 + at % 4, 1 + at % 3))
                values[text := _text_of(other)] = other
                yield text

    shrink = Shrink(next(iter(values)), first_failing, SHRINK_SECONDS)
    draft = Draft(shrink, lambda text: _View(pair.domain, values, text))
    with suppress(OutOfTime):
        exhaust([draft], FINE_PASSES)
        while shrink.attempt(small_ones(), bytes):
            exhaust([draft], FINE_PASSES)
    return [values[text] for text in shrink.history]
