"""The chain game played out, for any rule about which value may follow which."""

from collections.abc import Callable, Iterator

from harness.games import wins

Position = tuple[int, int | None]  # the used items as a bit set, and the item taken last


def first_player_wins(values: list[int], may_follow: Callable[[int, int], bool]) -> bool:
    def moves(position: Position) -> Iterator[Position]:
        used, last = position
        for item, value in enumerate(values):
            if not used >> item & 1 and (last is None or may_follow(values[last], value)):
                yield used | 1 << item, item

    return wins((0, None), moves)
