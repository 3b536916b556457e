"""The two searches that most passes are made of: over pieces of a sequence, and down towards a number."""

from collections.abc import Callable, Iterable, Iterator

from harness.shrinking.text.selection import Spans

# Below this length every run is tried, as causes such as a pair of brackets ignore alignment.
SHORT = 20
SMALL_VALUES = 4


def sweep(length: Callable[[], int], effort: int, attempt: Callable[[Iterator[Spans]], bool]) -> None:
    """Offer to keep all but one piece of a sequence, with ever smaller pieces."""
    piece = (length() + 1) // 2
    while piece and length() <= piece * effort:
        resume = length()

        def without_a_piece(size: int, piece: int, start: int) -> Iterator[Spans]:
            nonlocal resume
            for stop in range(min(start, size), 0, -piece):
                # Candidates are drawn ahead of their verdicts, so this can pass the one that is adopted.
                resume = min(size, stop + piece)
                yield [range(max(0, stop - piece)), range(stop, size)]

        while attempt(without_a_piece(length(), piece, resume)):
            pass
        piece = min((piece + 1) // 2, (length() + 1) // 2) if piece > 1 else 0
    while length() <= min(SHORT, effort) and attempt(_without_a_run(length())):
        pass


def _without_a_run(size: int) -> Iterator[Spans]:
    for run in range(size - 1, 0, -1):
        for start in range(size - run + 1):
            yield [range(start), range(start + run, size)]


def descend(value: int, target: int, attempt: Callable[[Iterable[int]], bool]) -> None:
    """Offer numbers between `target` and `value`, to end as near to the target as bisection can."""
    sign, distance = (1 if value > target else -1), abs(value - target)

    def reaches(*distances: int) -> bool:
        return attempt(target + sign * d for d in distances if 0 <= d < distance)

    if reaches(*range(SMALL_VALUES)) or distance <= SMALL_VALUES:
        return
    if reaches(distance // 10):
        low, high = SMALL_VALUES - 1, distance // 10
    elif reaches(distance // 2):
        low, high = distance // 10, distance // 2
    elif reaches(distance - 1, distance - 2, distance - 10):
        low, high = distance // 2, distance - 1
    else:
        # No neighbour will do, so the value is special rather than merely large: bisection is pointless.
        reaches(*range(SMALL_VALUES, 12))
        return
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if reaches(middle) else (middle, high)
