"""Situation (Codeforces Gym 102800 J): fill a 3x3 board; the score is O's lines minus X's."""

from duipai import Format, declare

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@declare(time_limit=10, memory_limit=256)
def situation(f: Format):
    for _ in f.cases("t", 1, 40_000, brute=3):
        f.integer("w", 0, 1)
        f.grid("board", 3, 3, ".OX")


def set_board(case, cells):
    case.board = [cells[:3], cells[3:6], cells[6:]]


@situation.family
def sparse(case, draw):
    """Two to four marks. The emptier boards are slow for the brute force, and have their own family."""
    marks = draw.choices("OX", k=draw.randint(2, 4))
    set_board(case, draw.sample(marks + ["."] * (9 - len(marks)), 9))


@situation.family
def finished_line(case, draw):
    """The game goes on after a line is complete."""
    line, mark = draw.choice(LINES), draw.choice("OX")
    set_board(case, [mark if at in line else cell for at, cell in enumerate("".join(case.board))])


@situation.family(weight=1)
def full_board(case, draw):
    set_board(case, draw.choices("OX", k=9))


@situation.family(whole=True)
def both_players(whole, draw):
    """One board in every case, with the players in turn: a shared table must tell them apart."""
    first = whole.cases[0]
    for index, case in enumerate(whole.cases):
        case.w, case.board = (first.w + index) % 2, first.board


@situation.family(weight=1)
def empty_boards(case, draw):
    """Nearly the whole game tree in every case; all of it once there are too many cases for a brute force."""
    kept = 0 if draw.most("t") > 100 else 2
    set_board(case, "".join(case.board)[:kept].ljust(9, "."))


situation.literal("empty-board", "2\n0\n...\n...\n...\n1\n...\n...\n...", answer="0\n0")
