# duipai: t <= 100
"""Minimax that drops a position once one player has a better option elsewhere (alpha >= beta).
It keeps no table: O(9!) per case at worst, though pruning leaves about 14,000 nodes of the empty board.
"""

from _shared.board import Position, moves, positions, score


def value(position: Position, alpha: int, beta: int) -> int:
    """The final score if it lies between alpha and beta; otherwise a score beyond the same bound."""
    board, alice_moves = position
    if "." not in board:
        return score(position)
    for after in moves(position):
        if alice_moves:
            alpha = max(alpha, value(after, alpha, beta))
        else:
            beta = min(beta, value(after, alpha, beta))
        if alpha >= beta:
            break
    return alpha if alice_moves else beta


for position in positions():
    print(value(position, -8, 8))
