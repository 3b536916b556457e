"""An argument of a function, on a line of its own in LeetCode's notation."""

from typing import Any

from harness.inputs.fields.base import Choose, Field
from harness.inputs.randomness import Randomness, capped
from harness.inputs.reader import LineReader
from harness.inputs.values.calls import Calls
from harness.inputs.values.domains import Domain, Integers, Size
from harness.inputs.values.notation import next_value, written
from harness.inputs.values.sequences import Lists, Sized
from harness.model.errors import DuipaiError

USUAL_LENGTH = 8
NARROW_SPANS = (2, 4, 10)
PICKED_SEEDS = 1 << 16


class Argument(Field):
    """The magnitude of an integer is its own, and that of a list, a string or a tree is its length."""

    enumerable = False

    def __init__(self, name: str, domain: Domain, brute: int | None) -> None:
        self.name, self.domain, self.brute = name, domain, brute
        if isinstance(domain, Sized):
            self.lo, self.hi = domain.shortest, domain.longest
            self.measured = self.is_length = True
        elif isinstance(domain, Integers):
            self.lo, self.hi, self.measured = domain.lo, domain.hi, True
        elif not isinstance(domain, Domain):
            raise DuipaiError(f"{name} needs a domain such as Integers(1, 9), not {domain!r}")

    def shapes(self) -> tuple[str, ...]:
        orders = ("equal", "sorted", "reversed", "runs") if self.is_length else ()
        return ("dense", "sparse", "extreme", "special", *orders)

    def reach(self, value: Any) -> tuple[int, int] | None:
        number = self.domain.length(value) if isinstance(self.domain, Sized) else value
        return (number, number) if self.measured else None

    def draw(self, rand: Randomness, cap: int | None) -> Any:
        domain = self.domain
        if rand.depth:  # a condition keeps failing, and few items of few values meet most conditions
            rand.span = rand.one_of(NARROW_SPANS)
            cap = rand.between(1, min(cap or 1, USUAL_LENGTH)) if self.is_length else cap
        if isinstance(domain, Integers):
            lo, hi = capped(self.name, self.lo, self.hi, cap)
            if self.name in rand.pinned:
                return hi
            # With a cap it sets the size of the work, and small values alone would test little.
            return rand.between(lo, hi) if cap is not None else domain.draw(rand, Size(0))
        return domain.draw(rand, Size(USUAL_LENGTH if cap is None or not self.is_length else cap))

    def pick(self, choose: Choose, cap: int | None) -> Any:
        return self.draw(Randomness(choose(PICKED_SEEDS)), cap)

    def placeholder(self) -> Any:
        """As large as can be, so that limits such as `len(nums)` show their widest."""
        domain = self.domain
        if isinstance(domain, Lists):
            return [domain.item.simplest()] * self.hi
        if isinstance(value := domain.simplest(), str):
            return value.ljust(self.hi, value[:1] or "a")
        return self.hi if isinstance(domain, Integers) else value

    def fit(self, value: Any) -> Any:
        return self.domain.fit(value)

    def read(self, reader: LineReader) -> Any:
        value = self._read(reader)
        if fault := self.domain.fault(value):
            raise reader.error(self.name + fault, reader.line + 1)
        return value

    def _read(self, reader: LineReader) -> Any:
        return reader.take_value(self.name, next_value)

    def show(self, value: Any) -> str:
        return written(value) + "\n"


class CallsArgument(Argument):
    """Two lines: the names of the class and its methods, and the arguments of each call."""

    domain: Calls

    def _read(self, reader: LineReader) -> Any:
        names, arguments, domain = super()._read(reader), super()._read(reader), self.domain
        if not (type(names) is type(arguments) is list and len(names) == len(arguments)):
            raise reader.error("there should be a list of names, and a list of arguments for each")
        if names[:1] != [domain.name] or any(name not in domain.names for name in names[1:]):
            raise reader.error(f"the calls should be {domain.name} and then any of {', '.join(domain.names)}")
        calls = zip(map(domain.names.index, names[1:]), arguments[1:], strict=True)
        return [arguments[0], list(map(list, calls))]

    def show(self, value: Any) -> str:
        names, _, arguments = zip(*self.domain.named(value), strict=True)
        return f"{written(names)}\n{written(arguments)}\n"


def argument_field(name: str, domain: Domain, brute: int | None) -> Argument:
    return (CallsArgument if isinstance(domain, Calls) else Argument)(name, domain, brute)
