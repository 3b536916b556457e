"""Array Game (Codeforces 1076G): range additions, and questions on who wins on a range."""

from duipai import Format, declare

ADD, ASK = 1, 2


@declare(time_limit=10, memory_limit=512)
def array_game(f: Format):
    n = f.integer("n", 1, 2 * 10**5, brute=10)
    f.integer("m", 1, 5)
    q = f.integer("q", 1, 2 * 10**5, brute=8)
    f.array("a", n, 1, 10**12, brute=4)
    kinds = set()
    for _ in f.rows("operations", q):
        kinds.add(kind := f.choice("kind", [ADD, ASK]))
        f.interval("l", "r", 1, n)
        if kind == ADD:
            f.integer("d", 1, 10**12, brute=2)
    f.require(ASK in kinds, "at least one operation should be a question")


def set_parities(case, draw, odd_share):
    def with_parity(value, odd):
        return value if value % 2 == odd else value - 1 or 2

    case.a = [with_parity(value, draw.random() < odd_share) for value in case.a]


@array_game.family
def dense(case, draw):
    """Odd values make losing cells."""
    set_parities(case, draw, odd_share=0.8)


@array_game.family
def sparse(case, draw):
    set_parities(case, draw, odd_share=0.2)


@array_game.family
def all_odd(case, draw):
    """The second player wins exactly when r - l is a multiple of m + 1."""
    set_parities(case, draw, odd_share=1)
    case.operations = [(ASK, operation.l, operation.r) for operation in case.operations]


@array_game.family
def overlapping_additions(case, draw):
    """Long additions of 1 and 2, each followed by a long question, so that lazy flips pile up."""
    operations = []
    for left in reversed(range(case.q)):
        ends = draw.randint(1, (case.n + 1) // 2), draw.randint((case.n + 1) // 2, case.n)
        operations.append((ADD, *ends, draw.randint(1, 2)) if left % 2 else (ASK, *ends))
    case.operations = operations


@array_game.family(weight=1)
def single_cells(case, draw):
    for operation in case.operations:
        operation.r = operation.l
