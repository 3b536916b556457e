"""An array whose sum has limits of its own."""

from collections.abc import Callable, Sequence

from harness.inputs.faults import Rejected
from harness.inputs.fields.arrays import Array
from harness.inputs.fields.base import Choose, not_an_integer, nth_simplest
from harness.inputs.randomness import Randomness, capped
from harness.inputs.reader import LineReader
from harness.model.errors import DuipaiError


class SummedArray(Array):
    def __init__(self, array: Array, least_sum: int | None, most_sum: int | None) -> None:
        vars(self).update(vars(array))
        self.least_sum = self.count * self.lo if least_sum is None else least_sum
        self.most_sum = self.count * self.hi if most_sum is None else most_sum

    def vet(self) -> None:
        super().vet()
        for limit in (self.least_sum, self.most_sum):
            if not isinstance(limit, int):
                raise not_an_integer(f"the limits on the sum of {self.name}", limit)
        if self.distinct:
            raise DuipaiError(
                f"{self.name} cannot be distinct and have a limited sum; state one with require"
            )

    def _one_by_one(self, cap: int | None, take: Callable[[int, int, int], int]) -> list[int]:
        """Call `take(index, lo, hi)` for each element, with the range from which the sum can still be met."""
        lo, hi = capped(self.name, int(self.lo), int(self.hi), cap) if self.count else (0, 0)
        count, least, most = int(self.count), int(self.least_sum), int(self.most_sum)
        if max(least, count * lo) > min(most, count * hi):
            raise Rejected(f"{count} values of {self.name} cannot have a sum from {least} to {most}")
        values = []
        for index in range(count):
            left = count - 1 - index
            value = take(index, max(lo, least - left * hi), min(hi, most - left * lo))
            values.append(value)
            least, most = least - value, most - value
        return sorted(values) if self.ordered else values

    def _clamped(self, wanted: Sequence[int], cap: int | None) -> list[int]:
        return self._one_by_one(cap, lambda index, lo, hi: max(lo, min(hi, wanted[index])))

    def draw(self, rand: Randomness, cap: int | None) -> list[int]:
        wanted = super().draw(rand, cap)
        total = sum(wanted)
        if self.least_sum <= total <= self.most_sum:
            return wanted
        # Clamping alone leaves a few values as drawn and the rest at a limit. Scaling spreads the sum.
        if wanted and rand.random() < 0.7:
            lo, hi = capped(self.name, int(self.lo), int(self.hi), cap)
            anchor, goal = (lo, int(self.most_sum)) if total > self.most_sum else (hi, int(self.least_sum))
            allowed, drawn = goal - anchor * len(wanted), total - anchor * len(wanted)
            wanted = [anchor + (value - anchor) * allowed // (drawn or 1) for value in wanted]
        values = self._clamped(wanted, cap)
        return values if self.ordered else rand.arranged(rand.shuffled(values))

    def pick(self, choose: Choose, cap: int | None) -> list[int]:
        return self._one_by_one(cap, lambda _, lo, hi: nth_simplest(lo, hi, choose(hi - lo + 1)))

    def fit(self, value: Sequence[int]) -> list[int]:
        return self._clamped(super().fit(value), None)

    def read(self, reader: LineReader) -> list[int]:
        values = super().read(reader)
        if (total := sum(values)) > self.most_sum:
            raise reader.error(f"the sum of {self.name} is {total}, but should be at most {self.most_sum}")
        if total < self.least_sum:
            raise reader.error(f"the sum of {self.name} is {total}, but should be at least {self.least_sum}")
        return values
