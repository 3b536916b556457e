"""Makes a Python generator's randomness follow the case's seed.

Runs in the user's interpreter (3.8 or later) and imports nothing from the harness. The search only
reseeds, and draws at native speed; recording and numpy are loaded when first needed.
"""

from __future__ import annotations

import _random
import os
import random
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Sequence
    from importlib.machinery import ModuleSpec
    from typing import Any

SYSTEM_METHODS = "random getrandbits randbytes _randbelow randrange randint choice choices sample shuffle"

_seed_natively = _random.Random.seed
_shared: random.Random = vars(random)["_inst"]


class Case:
    """All that changes from one case to the next."""

    def __init__(self) -> None:
        self.tape: Any = None
        self.read_rules: Any = None
        self.reseed_numpy: Callable[[], None] | None = None
        self.reset(0)

    def reset(self, seed: int) -> None:
        self.seed = seed
        self.ordinals: dict[Hashable, int] = {}
        self.unseeded: dict[int, int] = {}
        self.system: random.Random | None = None
        self.elapsed_ns = 0

    def stream(self, family: str, value: Hashable) -> int:
        """The k-th distinct seed gets the k-th stream, whatever its value.

        A process id as the seed is then reproducible, and equal seeds still give equal numbers.
        """
        if value is not None:
            return (2 * self.ordinals.setdefault((family, value), len(self.ordinals) + 1)) << 32 | self.seed
        # Counted by line, because a library that stays imported makes its own generators in one case only.
        frame = sys._getframe(1)
        while frame.f_back and frame.f_globals.get("__name__") in ("random", __name__, "duipai_numpy_draws"):
            frame = frame.f_back
        line = frame.f_lineno or 0
        count = self.unseeded[line] = self.unseeded.get(line, 0) + 1
        return ((count << 24 | line) << 1 | 1) << 32 | self.seed

    def start(self, generator: random.Random, stream: int) -> None:
        _seed_natively(generator, stream)
        generator.gauss_next = None  # type: ignore[attr-defined]
        if self.tape is not None:
            self.tape.places[id(generator)] = stream << 40

    def system_generator(self) -> random.Random:
        if self.system is None:
            self.system = random.Random.__new__(random.Random)
            self.start(self.system, 1 << 32 | self.seed)
        return self.system

    def time_ns(self) -> int:
        """Starts at a moment chosen by the seed, and advances ever faster so that waiting for it ends."""
        self.elapsed_ns += 1000 + min(self.elapsed_ns >> 10, 999_000)
        return 10**18 + self.seed * 0x9E3779B97F4A7C15 % (7 * 10**17) + self.elapsed_ns


_case = Case()


def install() -> None:
    """Patch the libraries, once. A process that has DUIPAI_SCRIPT set records; any other only seeds."""

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        _case.start(self, _case.stream("random", bytes(a) if isinstance(a, bytearray) else a))

    random.Random.seed = seed  # type: ignore[method-assign]
    random.seed = _shared.seed
    for name in SYSTEM_METHODS.split():
        if hasattr(random.Random, name):
            setattr(random.SystemRandom, name, _system_method(name))
    if "DUIPAI_SCRIPT" in os.environ:
        _case.tape = _load("draws_tape").Tape([globals(), vars(random)])
        _case.read_rules = _load("draws_rules").Rules
        _load("random_draws").record(_case.tape)
    time.time_ns = _case.time_ns
    time.time = _Seconds()
    if "numpy.random" in sys.modules:
        _hook_numpy(sys.modules["numpy.random"])
    else:
        sys.meta_path.insert(0, _NumpyFinder())


def begin(seed: int, script: bytes | None) -> None:
    """Start a case. A process that records is given a script, which is empty for natural draws."""
    _case.reset(seed)
    if script is not None:
        _case.tape.reset(script)
        if _case.tape.encoded_rules:
            _case.tape.rules = _case.read_rules(_case.tape.encoded_rules, seed)
    _case.start(_shared, seed)
    if _case.reseed_numpy:
        _case.reseed_numpy()


def end() -> bytes:
    return b"" if _case.tape is None else bytes(_case.tape.recorded())


class _Seconds:
    """Not a function, since libraries keep `time.time` as a class attribute and it must not bind."""

    def __call__(self) -> float:
        return _case.time_ns() / 1e9


def _system_method(name: str) -> Callable[..., Any]:
    def method(self: random.SystemRandom, *args: Any, **options: Any) -> Any:
        return getattr(_case.system_generator(), name)(*args, **options)

    return method


def _load(name: str) -> Any:
    from importlib.machinery import SourceFileLoader

    module = type(sys)("duipai_" + name)
    path = os.path.join(os.path.dirname(__file__), name + ".py")
    SourceFileLoader(module.__name__, path).exec_module(module)
    return module


def _hook_numpy(module: Any) -> None:
    _case.reseed_numpy = reseed = _load("numpy_draws").hook(module, _case)
    reseed()


class _NumpyFinder:
    """Hooks numpy.random just after it is imported."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name != "numpy.random":
            return None
        from importlib.machinery import PathFinder

        spec: Any = PathFinder.find_spec(name, path)
        if spec is None:
            return None
        execute = spec.loader.exec_module

        def execute_and_hook(module: Any) -> None:
            # The import takes entropy from SystemRandom, and it happens in one case only.
            tape, system = _case.tape, _case.system
            _case.system = None
            if tape is not None:
                tape.paused = True
            try:
                execute(module)
            finally:
                _case.system = system
                if tape is not None:
                    tape.paused = False
            _hook_numpy(module)

        spec.loader.exec_module = execute_and_hook
        return spec  # type: ignore[no-any-return]
