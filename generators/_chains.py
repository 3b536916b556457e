"""The format and the families of the chain games in which "may follow" is symmetric.

Two items are joined when they share an atom: a prime for `chain`, a bit for `chain-and`.
"""


def items(f):
    n = f.integer("n", 1, 200, brute=12)
    f.array("a", n, 1, 10**9)


def even_size(case):
    """An odd number of items is always a win, so most families avoid it."""
    return case.n - case.n % 2 or 1


def add_families(problem, atoms, combine):
    """`atoms()` lists the atoms, smallest first; `combine(x, y)` is the value that holds both."""

    def settle(case, draw, values):
        draw.shuffle(values)
        case.a = values

    @problem.family
    def dense(case, draw):
        common, pool = draw.choice(atoms()[:3]), atoms()[:8]
        firsts = [common if draw.random() < 0.8 else draw.choice(pool) for _ in range(even_size(case))]
        case.a = [combine(first, draw.choice(pool)) for first in firsts]

    @problem.family(weight=6)
    def sparse(case, draw):
        pool = atoms()[: draw.randint(2, case.n + 2)]
        case.a = [combine(*draw.choices(pool, k=2)) for _ in range(even_size(case))]
        case.a[0] = draw.choice([case.a[0], case.a[0], draw.choice(pool), 1])

    @problem.family(weight=6)
    def planted_matching(case, draw):
        """Pairs that share an atom: a loss, which uniform inputs seldom are."""
        pool = atoms()[: case.n + 1]
        shared = draw.choices(pool, k=max(1, case.n // 2))
        settle(case, draw, [combine(atom, draw.choice([atom, draw.choice(pool)])) for atom in shared * 2])

    @problem.family
    def odd_cliques(case, draw):
        """A win although n is even, unless one item bridges the two."""
        n, (x, y) = even_size(case), draw.sample(atoms()[:5], 2)
        left = draw.randrange(1, n + 1, 2)
        values = [x] * left + [y] * (n - left)
        values[0] = draw.choice([x, x, combine(x, y)])
        settle(case, draw, values)

    @problem.family
    def shuffled_path(case, draw):
        """It has one perfect matching, which a greedy choice misses."""
        pool = atoms()
        links = [(pool[i % len(pool)], pool[(i + 1) % len(pool)]) for i in range(even_size(case))]
        settle(case, draw, [combine(x, y) for x, y in links])

    @problem.family(weight=1)
    def even_clique(case, draw):
        """A loss in which every order of play is legal: the worst case for a search."""
        case.a = [draw.choice(atoms())] * even_size(case)
