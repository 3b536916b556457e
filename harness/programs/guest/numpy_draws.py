"""Makes numpy's generators follow the case's seed, and sends their draws through the tape if there is one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.random import MT19937, PCG64, BitGenerator, SeedSequence, _generator, mtrand

if TYPE_CHECKING:
    from collections.abc import Callable, Hashable

RANGE = 0

case: Any = None
seeded_bits: set[Any] = set()


def _fingerprint(value: Any) -> Hashable:
    if isinstance(value, dict):
        return tuple(map(_fingerprint, value.values()))
    return hash(value.tobytes()) if isinstance(value, np.ndarray) else value


def _stream(seed: Any) -> list[int]:
    stream = case.stream("numpy", None if seed is None else repr(np.asarray(seed).tolist()))
    return [stream >> shift & 0xFFFFFFFF for shift in (0, 32, 64)]


class Generator(_generator.Generator):
    def __init__(self, bit_generator: Any) -> None:
        # A second Generator on the same bits must carry on, not start again.
        if bit_generator not in seeded_bits:
            seeded_bits.add(bit_generator)
            stream = _stream(repr(_fingerprint(bit_generator.state)))
            bit_generator.state = type(bit_generator)(stream).state
        super().__init__(bit_generator)


class RandomState(mtrand.RandomState):
    def __init__(self, seed: Any = None) -> None:
        super().__init__(seed if isinstance(seed, BitGenerator) else _stream(seed))

    def seed(self, seed: Any = None) -> None:
        super().seed(_stream(seed))


def _like(natural: Any, values: list[Any]) -> Any:
    """The values, in the type and shape of the natural result."""
    if not isinstance(natural, np.ndarray):
        return type(natural)(values[0])
    natural[...] = np.array(values, natural.dtype).reshape(natural.shape)
    return natural


def _flat(values: Any, like: Any) -> list[Any]:
    flat: list[Any] = np.broadcast_to(values, np.shape(like)).ravel().tolist()
    return flat


class Recording:
    """What both of numpy's interfaces share. Their other uniform methods draw through these."""

    native: Any

    def __reduce__(self) -> Any:
        case.tape.spoil()  # a copy is of numpy's own class, and would not follow the script
        return super().__reduce__()

    def _place(self) -> Hashable:
        return _fingerprint(self._bit_generator.state)  # type: ignore[attr-defined]

    def _integers(self, place: Hashable, natural: Any, low: Any, high: Any, endpoint: bool) -> Any:
        if high is None:
            low, high = 0, low
        site, take = case.tape.site(), case.tape.take
        lows, highs = map(int, _flat(low, natural)), map(int, _flat(high, natural))
        values = [
            lo + take(site, (place, i), RANGE, lo, hi - lo - (not endpoint), value - lo)
            for i, (lo, hi, value) in enumerate(zip(lows, highs, _flat(natural, natural)))  # noqa: B905
        ]
        return _like(natural, values)

    def _units(self, place: Hashable, natural: Any) -> Any:
        site, below_one = case.tape.site(), 1 - float(np.finfo(np.result_type(natural)).epsneg)
        units = [case.tape.take_unit(site, (place, i), u) for i, u in enumerate(_flat(natural, natural))]
        return _like(natural, [min(u, below_one) for u in units])

    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        shape = size if size is not None else np.broadcast(low, high).shape or None
        values = np.asarray(low, float) + np.subtract(high, low, dtype=float) * self.random(shape)  # type: ignore[attr-defined]
        return float(values) if shape is None else values

    def shuffle(self, x: Any, axis: int = 0) -> None:
        items = np.swapaxes(x, 0, axis) if axis else x
        if len(items) < 2:
            case.tape.take_order(object(), range(len(items)))
            return
        place, natural = self._place(), np.arange(len(items))
        self.native.shuffle(self, natural)
        order = case.tape.take_order(place, natural.tolist())
        items[:] = items[order] if isinstance(items, np.ndarray) else [items[i] for i in order]

    def choice(
        self, a: Any, size: Any = None, replace: bool = True, p: Any = None, *rest: Any, **options: Any
    ) -> Any:
        if replace or p is not None or size is None or rest or options:
            return self.native.choice(self, a, size, replace, p, *rest, **options)
        items, place = np.asarray(a), self._place()
        count = len(items) if items.ndim else int(items)
        natural = case.tape.untaped(self.native.choice, self, count, size, False)
        picks = case.tape.take_distinct(place if count > 1 else object(), 0, count, natural.ravel().tolist())
        return items[_like(natural, picks)] if items.ndim else _like(natural, picks)


class RecordingGenerator(Recording, Generator):
    native = Generator

    def integers(
        self, low: Any, high: Any = None, size: Any = None, dtype: Any = np.int64, endpoint: bool = False
    ) -> Any:
        place = self._place()
        return self._integers(place, super().integers(low, high, size, dtype, endpoint), low, high, endpoint)

    def random(self, *args: Any, **options: Any) -> Any:
        return self._units(self._place(), super().random(*args, **options))


class RecordingRandomState(Recording, RandomState):
    native = RandomState

    def randint(self, low: Any, high: Any = None, size: Any = None, dtype: Any = int) -> Any:
        return self._integers(self._place(), super().randint(low, high, size, dtype), low, high, False)

    def random_sample(self, size: Any = None) -> Any:
        return self._units(self._place(), super().random_sample(size))


def hook(module: Any, current_case: Any) -> Callable[[], None]:
    """Patch numpy.random, and return what reseeds its global generator for each case."""
    global case
    case = current_case
    recording = case.tape is not None
    if recording:
        case.tape.hide(globals())
    generator = module.Generator = RecordingGenerator if recording else Generator
    module.RandomState = RecordingRandomState if recording else RandomState
    shared = module.RandomState(MT19937(0))

    def default_rng(seed: Any = None) -> Any:
        if isinstance(seed, _generator.Generator):
            return seed
        if isinstance(seed, SeedSequence):
            seed = PCG64(seed)
        if not isinstance(seed, BitGenerator):
            seed = PCG64(_stream(seed))
            seeded_bits.add(seed)
        return generator(seed)

    def reseed() -> None:
        seeded_bits.clear()
        mtrand.RandomState.seed(shared, case.seed)

    module.default_rng = default_rng
    module.ranf = module.sample = shared.random_sample
    for name in module.__all__:
        if not name.startswith("_") and hasattr(shared, name):
            setattr(module, name, getattr(shared, name))
    return reseed
