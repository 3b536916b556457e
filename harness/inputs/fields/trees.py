"""The classic shapes of trees, and a tree written as a line of parents."""

from collections.abc import Sequence

from harness.inputs.fields.base import Choose, Field, read_integers
from harness.inputs.randomness import Randomness
from harness.inputs.reader import LineReader

TREE_SHAPES = ("dense", "sparse", "path", "star", "caterpillar", "binary")


def draw_parents(rand: Randomness, n: int) -> list[int]:
    """The parent of each of the vertices 1..n-1, always a lower one, in a tree rooted at 0."""
    shape, random, vertices = rand.shape, rand.random, range(1, n)
    if shape == "boundary":
        shape = "path" if random() < 0.5 else "star"
    if shape == "path":
        return list(range(n - 1))
    if shape == "star":
        return [0] * (n - 1)
    if shape == "binary":
        return [(v - 1) // 2 for v in vertices]
    if shape == "caterpillar":
        spine = (n + 1) // 2
        return [v - 1 if v < spine else int(random() * spine) for v in vertices]
    if shape == "dense":  # shallow and bushy
        return [int(random() ** 3 * v) for v in vertices]
    # Uniform parents give depth log n only, so vary how often a vertex extends the latest path.
    extend = 0.8 if shape == "sparse" else random() ** 2
    return [v - 1 if random() < extend else int(random() * v) for v in vertices]


class Parents(Field):
    def __init__(self, name: str, n: int, first: int) -> None:
        self.name = name
        self.n = n
        self.first = first

    def shapes(self) -> tuple[str, ...]:
        return TREE_SHAPES

    def sizes(self) -> tuple[int, ...]:
        return (self.n,)

    def extents(self, value: Sequence[int]) -> tuple[int, ...]:
        return (len(value) + 1,)

    def draw(self, rand: Randomness, cap: int | None) -> list[int]:
        return [parent + self.first for parent in draw_parents(rand, int(self.n))]

    def pick(self, choose: Choose, cap: int | None) -> list[int]:
        return [self.first + choose(vertex) for vertex in range(1, self.n)]

    def fit(self, value: Sequence[int]) -> Sequence[int]:
        return value[: self.n - 1]

    def read(self, reader: LineReader) -> list[int]:
        name, first = self.name, self.first
        tokens = reader.take(name, max(self.n - 1, 0))
        parents = read_integers(
            reader, tokens, first, first + self.n, lambda i: (f"{name}[{i}]", reader.line)
        )
        for index, parent in enumerate(parents):
            if parent > first + index:
                raise reader.error(f"{name}[{index}] is {parent}, but should be at most {first + index}")
        return parents

    def show(self, value: Sequence[int]) -> str:
        return " ".join(map(str, value)) + "\n"
