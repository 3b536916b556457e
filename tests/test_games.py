import subprocess
import sys
from collections.abc import Iterator
from itertools import product

import pytest

from harness.games import grundy, margin, mex, minimax, wins


def take_up_to_three(stones: int) -> range:
    return range(max(stones - 3, 0), stones)


def nim_moves(heaps: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    for i, heap in enumerate(heaps):
        for left in range(heap):
            yield (*heaps[:i], left, *heaps[i + 1 :])


@pytest.mark.parametrize(("values", "least"), [([], 0), ([1, 2], 0), ([0, 0, 1, 3], 2), ([2, 1, 0], 3)])
def test_mex(values: list[int], least: int) -> None:
    assert mex(iter(values)) == least


def test_nim_follows_the_xor_of_its_heaps() -> None:
    for a, b, c in product(range(5), repeat=3):
        assert grundy((a, b, c), nim_moves) == a ^ b ^ c
        assert wins((a, b, c), nim_moves) is (a ^ b ^ c != 0)


def test_games_may_outlast_the_recursion_limit() -> None:
    stones = 20 * sys.getrecursionlimit() + 3
    assert wins(stones, take_up_to_three)
    assert grundy(stones, take_up_to_three) == 3
    assert minimax(stones, take_up_to_three, lambda _: 7, lambda _: True) == 7
    assert margin(stones, lambda left: [(1, left - 1)] if left else []) == 1


def test_each_position_is_expanded_once_across_calls_that_share_a_table() -> None:
    expanded = []

    def moves(stones: int) -> range:
        expanded.append(stones)
        return take_up_to_three(stones)

    known: dict[int, int] = {}
    assert [grundy(stones, moves, known=known) for stones in (9, 4, 12)] == [1, 0, 0]
    assert sorted(expanded) == list(range(13))


def test_calls_share_nothing_otherwise() -> None:
    assert wins(1, take_up_to_three)
    assert not wins(1, lambda _: [])


def test_the_search_stops_at_the_first_winning_move() -> None:
    game = {"start": ["dead end", "never expanded"], "dead end": []}
    assert wins("start", game.__getitem__)
    assert wins("start", game.__getitem__, known={"dead end": False})


def test_minimax_lets_each_player_choose() -> None:
    scores = {"aa": 3, "ab": 9, "ba": -1, "bb": 20}

    def moves(path: str) -> list[str]:
        return [] if path in scores else [path + "a", path + "b"]

    assert minimax("", moves, scores.__getitem__, lambda path: len(path) == 0) == 3
    assert minimax("", moves, scores.__getitem__, lambda path: len(path) == 1) == 9


@pytest.mark.parametrize("sign", [1, -1])
def test_minimax_stops_only_at_the_movers_end_of_the_limit(sign: int) -> None:
    game = {"start": ["worst", "best", "never expanded"], "worst": [], "best": []}
    scores = {"worst": -sign, "best": sign}
    assert minimax("start", game.__getitem__, scores.__getitem__, lambda _: sign > 0, limit=1) == sign


@pytest.mark.parametrize(("row", "lead"), [((), 0), ((1, 5, 2), -2), ((8, 15, 3, 7), 11)])
def test_margin_of_taking_coins_from_either_end(row: tuple[int, ...], lead: int) -> None:
    def moves(coins: tuple[int, ...]) -> list[tuple[int, tuple[int, ...]]]:
        return [(coins[0], coins[1:]), (coins[-1], coins[:-1])] if coins else []

    assert margin(row, moves) == lead


@pytest.mark.parametrize("length", [1, 3])
def test_a_game_with_a_cycle_is_refused(length: int) -> None:
    with pytest.raises(ValueError, match="position 0 repeats"):
        wins(0, lambda position: [(position + 1) % length])


def test_importing_it_loads_no_more_of_the_harness() -> None:
    script = "import sys; old = set(sys.modules); import harness.games; print(*set(sys.modules) - old)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert set(loaded.stdout.split()) <= {"__future__", "harness", "harness.games"}
