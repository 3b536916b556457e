"""Small problems of many shapes, each with a generator, a strict reader and a planted cause of failure."""

from functools import reduce
from itertools import accumulate, combinations, pairwise
from operator import xor

from shrinking.toy_problem import BIG, Shape, need, reached

SHAPES: dict[str, Shape] = {}


def shape(rows, smallest):
    def register(read):
        SHAPES[read.__name__] = Shape(rows, read, smallest)
        return read

    return register


def array(r, n, low=1, high=1000):
    return [r.randint(low, high) for _ in range(n)]


def letters(r, n, alphabet):
    return "".join(r.choices(alphabet, k=n))


def random_tree(r, n, base=1):
    labels = r.sample(range(base, n + base), n)
    return [r.sample([labels[v], labels[r.randrange(v)]], 2) for v in range(1, n)]


def sized(rows, low=1, high=30):
    return lambda r: rows(r, r.randint(low, high))


def cases(rows):
    def generate(r):
        t = r.randint(1, 6)
        return [[t], *(row for _ in range(t) for row in rows(r))]

    return generate


def any_case(reader, read):
    return sum([bool(read()) for _ in range(reader.int())])


def degrees(edges):
    ends = [end for edge in edges for end in edge[:2]]
    return [ends.count(vertex) for vertex in set(ends)]


@shape(cases(sized(lambda r, n: [[n], array(r, n, 0, 20)])), smallest=3)
def heaps_in_cases(reader):
    return any_case(reader, lambda: reduce(xor, reader.ints(reader.int(), 0, BIG)) > 1)


@shape(cases(lambda r: [[r.randint(0, 10**18), r.randint(1, 9)]]), smallest=3)
def one_line_cases(reader):
    def read():
        n, m = reader.ints(2, 0, 10**18)
        need(m)
        return n % (m + 1) == 0 and n % m

    return any_case(reader, read)


def two_lists(r, n):
    k = r.randint(1, 8)
    return [[n, k], r.sample(range(1, 30), k), array(r, n, 0, 50)]


@shape(cases(sized(two_lists)), smallest=6)
def lists_out_of_header_order(reader):
    def read():
        n, k = reader.ints(2, 1, 100)
        amounts, heaps = reader.ints(k, 1, BIG), reader.ints(n, 0, BIG)
        need(len(set(amounts)) == k)
        return any(b <= heap < a for a, b in pairwise(amounts) for heap in heaps)

    return any_case(reader, read)


@shape(sized(lambda r, n: [[n], r.sample(range(1, n + 1), n)]), smallest=5)
def permutation(reader):
    n = reader.int()
    p = reader.ints(n, 1, n)
    need(len(set(p)) == n)
    return any(c < a < d < b for a, b, c, d in combinations(p[:14], 4))


@shape(sized(lambda r, n: [[n], r.sample(range(n), n)]), smallest=4)
def permutation_with_a_cycle(reader):
    n = reader.int()
    p = reader.ints(n, 0, n - 1)
    need(len(set(p)) == n)
    return any(p[p[i]] != i for i in range(n))


@shape(sized(lambda r, n: [[n, r.randint(100, 900)], array(r, n, 1, 99), array(r, n)]), smallest=6)
def parallel_arrays(reader):
    n, capacity = reader.ints(2, 1, BIG)
    items = list(zip(reader.ints(n, 1, capacity), reader.ints(n, 1, BIG), strict=True))
    return any(a[0] == b[0] and a[1] > b[1] for a, b in combinations(items, 2))


@shape(sized(lambda r, n: [[n], *random_tree(r, n)], 2), smallest=9)
def tree(reader):
    return max(degrees(reader.tree(reader.int(2)))) >= 4


@shape(sized(lambda r, n: [[n], array(r, n), *random_tree(r, n, 0)], 2), smallest=8)
def weighted_tree_from_zero(reader):
    n = reader.int(2)
    weights, edges = reader.ints(n, 1, BIG), reader.tree(n, 0)
    return any(a[1] == b[0] and weights[a[0]] > weights[a[1]] > weights[b[1]] for a in edges for b in edges)


@shape(cases(sized(lambda r, n: [[n], *random_tree(r, n), [letters(r, n, "NNNW")]], 1, 15)), smallest=7)
def coloured_trees(reader):
    def read():
        n = reader.int()
        edges, colours = reader.tree(n), reader.word("NW", n)
        around = [[colours[u + v - w - 1] for u, v in edges if w in (u, v)] for w in range(1, n + 1)]
        return any(neighbours.count("W") > 1 for neighbours in around)

    return any_case(reader, read)


def tree_queries(r, n):
    q = r.randint(1, 20)
    edges = [[*edge, r.randint(1, 100)] for edge in random_tree(r, n)]
    return [[n], *edges, [q], *(array(r, 2, 1, n) for _ in range(q))]


@shape(sized(tree_queries, 2), smallest=10)
def queries_on_a_tree(reader):
    n = reader.int(2)
    edges = [reader.ints(3, 1, BIG)[:2] for _ in range(n - 1)]
    edges += [edge[::-1] for edge in edges]
    need(reached(1, edges) == set(range(1, n + 1)))
    queries = [reader.ints(2, 1, n) for _ in range(reader.int())]
    return any(u != v and [u, v] not in edges for u, v in queries)


def digraph(r, n):
    edges = r.sample(
        [(u, v) for u in range(1, n + 1) for v in range(1, n + 1) if u != v], r.randint(1, n + 2)
    )
    return [[n, len(edges), r.randint(1, n)], *([*edge, r.randint(-50, 50)] for edge in edges)]


@shape(sized(digraph, 3, 15), smallest=9)
def digraph_with_a_source(reader):
    n, m, source = reader.ints(3, 1, BIG)
    edges = [reader.ints(3, -BIG, BIG) for _ in range(m)]
    pairs = {(u, v) for u, v, _ in edges}
    need(source <= n and len(pairs) == m and all(1 <= u <= n and 1 <= v <= n and u != v for u, v in pairs))
    return any(a[0] == source and a[1] == b[0] and b[2] < 0 for a in edges for b in edges)


def typed_queries(r, n):
    q = r.randint(1, 30)
    ranges = [sorted(array(r, 2, 1, n)) for _ in range(q)]
    rows = [[1, *span, r.randint(1, 10**6)] if r.random() < 0.5 else [2, *span] for span in ranges]
    return [[n, r.randint(1, 5), q], array(r, n, 1, 10**6), *rows]


@shape(sized(typed_queries), smallest=12)
def queries_of_two_lengths(reader):
    n, m, q = reader.ints(3, 1, BIG)
    need(m <= 5)
    reader.ints(n, 1, BIG)
    updates, fails = [], False
    for _ in range(q):
        kind, left, right, *rest = map(int, reader.words())
        need(1 <= left <= right <= n and (kind, len(rest)) in ((1, 1), (2, 0)) and min(rest, default=1) > 0)
        fails |= kind == 2 and any(a <= left <= right < b for a, b in updates)
        updates += [(left, right)] * (kind == 1)
    return fails


def named_queries(r, n):
    rows = [
        ["set", r.randint(1, n), r.randint(-99, 99)]
        if r.random() < 0.5
        else ["sum", *sorted(array(r, 2, 1, n))]
        for _ in range(r.randint(1, 30))
    ]
    return [[n], array(r, n, -99, 99), [len(rows)], *rows]


@shape(sized(named_queries), smallest=9)
def queries_with_names(reader):
    n = reader.int()
    reader.ints(n, -BIG, BIG)
    negative, fails = set(), False
    for _ in range(reader.int()):
        kind, a, b = reader.words()
        a, b = int(a), int(b)
        need(1 <= a <= n and (kind == "set" or (kind == "sum" and a <= b <= n)))
        fails |= kind == "sum" and b in negative
        negative |= {a} if kind == "set" and b < 0 else set()
    return fails


def stack_operations(r, n):
    rows, depth = [[n]], 0
    for _ in range(n):
        rows.append(["pop"] if depth and r.random() < 0.4 else ["push", r.randint(1, 99)])
        depth += 2 * len(rows[-1]) - 3
    return rows


@shape(sized(stack_operations), smallest=7)
def stack(reader):
    rows = [reader.words() for _ in range(reader.int())]
    need(all(row == ["pop"] or (len(row) == 2 and row[0] == "push" and int(row[1]) > 0) for row in rows))
    need(min(accumulate(2 * len(row) - 3 for row in rows)) >= 0)
    return any(a == b == ["pop"] for a, b in pairwise(rows))


def mazes(r):
    rows = []
    for _ in range(r.randint(1, 4)):
        n, m = r.randint(1, 8), r.randint(2, 8)
        cells = "".join(r.sample("SE" + letters(r, n * m - 2, "......##aA"), n * m))
        rows += [[n, m], *([cells[i * m : i * m + m]] for i in range(n))]
    return rows


@shape(mazes, smallest=3)
def mazes_to_the_end(reader):
    need(reader.lines)
    fails = False
    while reader.lines:
        n, m = reader.ints(2, 1, 100)
        grid = "/".join(reader.word("SE.#aA", m) for _ in range(n))
        need(grid.count("S") == grid.count("E") == 1)
        fails |= "SA" in grid or "aS" in grid
    return fails


@shape(cases(lambda r: [[r.randint(0, 1)], *([letters(r, 3, "OX.")] for _ in range(3))]), smallest=5)
def fixed_boards(reader):
    return any_case(
        reader, lambda: (reader.int(0, 1), *(reader.word("OX.", 3) for _ in range(3))).count("OOO")
    )


def grid_queries(r, n):
    m, q = r.randint(1, 9), r.randint(1, 12)
    corners = [(sorted(array(r, 2, 1, n)), sorted(array(r, 2, 1, m))) for _ in range(q)]
    return [[n, m, q], *(array(r, m) for _ in range(n)), *([x[0], y[0], x[1], y[1]] for x, y in corners)]


@shape(sized(grid_queries, 1, 9), smallest=11)
def rectangles_of_a_grid(reader):
    n, m, q = reader.ints(3, 1, BIG)
    for _ in range(n):
        reader.ints(m, 1, BIG)
    queries = [reader.ints(4, 1, BIG) for _ in range(q)]
    need(all(a <= c <= n and b <= d <= m for a, b, c, d in queries))
    return any(a > 1 and b > 1 for a, b, _, _ in queries)


def distances(r, n):
    upper = [array(r, n, 1, 99) for _ in range(n)]
    return [[n], *([upper[min(i, j)][max(i, j)] * (i != j) for j in range(n)] for i in range(n))]


@shape(sized(distances, 1, 9), smallest=10)
def symmetric_matrix(reader):
    n = reader.int()
    d = [reader.ints(n, 0, BIG) for _ in range(n)]
    need(all(d[i][j] == d[j][i] and (d[i][j] == 0) == (i == j) for i in range(n) for j in range(n)))
    return any(d[i][j] + d[j][k] < d[i][k] for i, j, k in combinations(range(n), 3))


@shape(sized(lambda r, n: [[n, r.randint(1, n)], [letters(r, n, "01")]]), smallest=3)
def bit_string(reader):
    n, k = reader.ints(2, 1, BIG)
    need(k <= n)
    return "0110" in reader.word("01", n)


def string_queries(r, n):
    q = r.randint(1, 9)
    return [[letters(r, n, "abc")], [q], *(sorted(array(r, 2, 1, n)) for _ in range(q))]


@shape(sized(string_queries), smallest=4)
def queries_on_a_string(reader):
    s = reader.word("abc")
    queries = [reader.ints(2, 1, len(s)) for _ in range(reader.int())]
    need(all(left <= right for left, right in queries))
    return any("cab" in s[left - 1 : right] for left, right in queries)


def balanced(r, n):
    inner = r.randrange(n) if n else 0
    return f"({balanced(r, inner)}){balanced(r, n - 1 - inner)}" if n else ""


@shape(sized(lambda r, n: [[2 * n], [balanced(r, n)]]), smallest=2)
def brackets(reader):
    s = reader.word("()", reader.int())
    depths = list(accumulate(1 if c == "(" else -1 for c in s))
    need(min(depths) == depths[-1] == 0)
    return max(depths) >= 3


@shape(
    sized(lambda r, n: [[n], *([f"{r.uniform(-9, 9):.3f}" for _ in "xy"] for _ in range(n))], 2), smallest=5
)
def real_points(reader):
    points = [[float(word) for word in reader.words()] for _ in range(reader.int(2))]
    need(all(len(point) == 2 for point in points))
    return any(0 < abs(a[0] - b[0]) < 0.5 for a, b in combinations(points, 2))


def adjacency(r, n):
    lists = [r.sample(range(1, n + 1), r.randint(0, min(n, 3))) for _ in range(n)]
    return [[n], *([len(targets), *targets] for targets in lists)]


@shape(sized(adjacency, 1, 12), smallest=5)
def adjacency_lists(reader):
    n = reader.int()
    rows = [[int(word) for word in reader.words()] for _ in range(n)]
    need(all(row and row[0] == len(set(row[1:])) == len(row) - 1 for row in rows))
    need(all(1 <= v <= n for row in rows for v in row[1:]))
    return any(u != v and u in rows[v - 1][1:] for u, row in enumerate(rows, 1) for v in row[1:])


@shape(
    sized(lambda r, n: [[n, r.randint(2, 9999)], *(sorted(r.sample(range(-999, 999), 3)) for _ in range(n))]),
    5,
)
def ordered_triples(reader):
    n, f = reader.ints(2, 1, BIG)
    rows = [reader.ints(3, -BIG, BIG) for _ in range(n)]
    need(f >= 2 and all(a < b < c for a, b, c in rows))
    return any(b - a == 30 for a, b, _ in rows)


@shape(lambda r: [*(row for n in array(r, 5, 1, 9) for row in ([n], array(r, n))), [0]], smallest=4)
def cases_to_a_zero(reader):
    fails = False
    while n := reader.int(0):
        values = reader.ints(n, 1, BIG)
        fails |= any(a > 2 * b for a, b in pairwise(values))
    return fails


@shape(sized(lambda r, n: [[n], array(r, 2 * n)]), smallest=3)
def twice_n_values(reader):
    values = reader.ints(2 * reader.int(), 1, BIG)
    return any(a > 900 > 100 > b for a, b in combinations(values, 2))


@shape(
    sized(lambda r, n: [[n], *([letters(r, r.randint(1, 8), "abcdef"), r.randint(0, 50)] for _ in range(n))]),
    5,
)
def names_and_scores(reader):
    rows = [reader.words() for _ in range(reader.int())]
    need(all(len(row) == 2 and row[0].isalpha() and int(row[1]) >= 0 for row in rows))
    return any(a[1] == b[1] and a[0] > b[0] for a, b in combinations(rows, 2))
