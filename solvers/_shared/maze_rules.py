"""Every walk through a maze, one step at a time and with no visited marks."""

from collections.abc import Callable, Hashable, Iterable, Iterator

Place = tuple[int, int]
Grid = dict[Place, str]  # walls are left out
Walker = tuple[Place, Hashable]  # where a walk ends, and all else that the rules need to know about it
Keys = frozenset[str]

DOORS = "ABCDF"
KEYS = "abcdef"


def grids(tokens: Iterator[str]) -> Iterator[Grid]:
    for height in tokens:
        next(tokens)  # the width
        rows = [next(tokens) for _ in range(int(height))]
        yield {(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row) if symbol != "#"}


def places_of(grid: Grid, symbol: str) -> list[Place]:
    return [place for place in grid if grid[place] == symbol]


def beside(grid: Grid, place: Place) -> list[Place]:
    r, c = place
    return [near for near in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)) if near in grid]


def enter(grid: Grid, targets: Iterable[Place], keys: Keys) -> Iterator[tuple[Place, Keys]]:
    """The targets that these keys allow, each with the keys held on arrival."""
    for target in targets:
        symbol = grid[target]
        if symbol in KEYS:
            yield target, keys | {symbol}
        elif symbol not in DOORS or symbol.lower() in keys:
            yield target, keys


def shortest_walk(grid: Grid, steps: Callable[..., Iterable[Walker]], initial: Hashable) -> int:
    """The length of a shortest walk from S to an E, or -1; `steps(grid, *walker)` extends a walk."""
    walkers = frozenset([(places_of(grid, "S")[0], initial)])
    history: set[frozenset[Walker]] = set()
    # Each set of walkers decides the next, so once a whole set repeats nothing new can happen.
    while walkers not in history:
        if any(grid[place] == "E" for place, _ in walkers):
            return len(history)
        history.add(walkers)
        walkers = frozenset(after for walker in walkers for after in steps(grid, *walker))
    return -1


def plain_steps(grid: Grid, place: Place, keys: Keys) -> Iterator[Walker]:
    return enter(grid, beside(grid, place), keys)
