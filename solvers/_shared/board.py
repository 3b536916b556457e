"""The 3x3 board of situation, as a string of nine symbols."""

from collections.abc import Iterator

from _shared.reading import words

Position = tuple[str, bool]  # the board, and whether Alice moves next

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def positions() -> Iterator[Position]:
    tokens = words()
    for _ in range(int(next(tokens))):
        alice_moves = next(tokens) == "1"
        yield next(tokens) + next(tokens) + next(tokens), alice_moves


def moves(position: Position) -> Iterator[Position]:
    board, alice_moves = position
    for cell, symbol in enumerate(board):
        if symbol == ".":
            yield board[:cell] + ("O" if alice_moves else "X") + board[cell + 1 :], not alice_moves


def score(position: Position, lines: list[tuple[int, int, int]] = LINES) -> int:
    board, _ = position
    triples = [board[a] + board[b] + board[c] for a, b, c in lines]
    return triples.count("OOO") - triples.count("XXX")


def alice_moves(position: Position) -> bool:
    return position[1]
