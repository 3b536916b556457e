"""Looks for a case on which a pair differs, and shrinks it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from time import perf_counter
from typing import Any

from harness.checking.annotations import PRINTABLE
from harness.checking.pairs import Difference, Pair, TooSlow
from harness.edits.values import ValuesView
from harness.edits.view import Wanted
from harness.inputs.faults import Rejected
from harness.inputs.randomness import Randomness
from harness.inputs.values.domains import Domain, Size
from harness.shrinking.loop import OutOfTime, Shrink
from harness.shrinking.passes import FINE_PASSES, Draft, exhaust

LENGTHS = (2, 4, 6, 9, 13, 20, 40, 100, 300)
MAGNITUDES = (2, 5, 12, 40, 300, 3000, 40_000, 10**6, 2 * 10**7, 2**29, 2**32, 2**40, 2**54, 2**64)
CASES_PER_STEP = 16
SLOW_SECONDS = 0.003  # a size grows no further once a case takes this long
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
        self.steps, self.top, self.last = steps, 0, len(steps) - 1

    def grow(self) -> None:
        self.top = min(self.top + 1, self.last)

    def stop_at(self, step: int) -> None:
        self.top = self.last = min(self.last, max(0, step))

    def pick(self, rand: Randomness, at_top: bool) -> int:
        return self.top if at_top else int(rand.random() ** 2 * (self.top + 1))


def search(pair: Pair, seed: int, cases: int, seconds: float) -> tuple[Any, int]:
    """A value on which the pair differs or else None, and how many cases were run."""
    rand, deadline = Randomness(Random(seed)), perf_counter() + seconds
    ladders = lengths, magnitudes = _Ladder(LENGTHS), _Ladder(MAGNITUDES)
    done = 0
    for tried in range(MOST_REJECTED * cases):
        turn, place = divmod(tried, CASES_PER_STEP)
        growing = ladders[turn % 2]
        if turn > 1 and not place:
            growing.grow()
        is_new = turn < 2 * len(MAGNITUDES)
        steps = [each.pick(rand, is_new and each is growing) for each in ladders]
        rand.shape, rand.span = rand.one_of(SHAPES), rand.one_of(SPANS)
        if (
            is_new and growing is magnitudes and place % 2
        ):  # so that no step is passed without its largest values
            rand.shape, rand.span = "boundary", None
        started = perf_counter()
        if done >= cases or started > deadline:
            break
        try:
            value = pair.domain.draw(rand, Size(lengths.steps[steps[0]], magnitudes.steps[steps[1]]))
            started = perf_counter()
            if pair.difference(value, pair.seconds):
                return value, done + 1
            done += 1
            if is_new and perf_counter() - started > SLOW_SECONDS and _is_slow(pair, value):
                growing.stop_at(growing.top)
        except TooSlow:
            for ladder, step in zip(ladders, steps, strict=True):
                if not is_new or ladder is growing:
                    ladder.stop_at(step - 1)
        except Rejected:
            continue
    return None, done


def _is_slow(pair: Pair, value: Any) -> bool:
    """One slow run may be the machine's doing, and the cases are to be the same each time."""
    for _ in range(2):
        started = perf_counter()
        pair.difference(value, pair.seconds)
        if perf_counter() - started < SLOW_SECONDS:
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


def shrunk(pair: Pair, value: Any, difference: Difference) -> list[Any]:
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
