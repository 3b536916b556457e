"""The format and the families that key-maze and its variants share."""

KEYS = "abcdef"
DOORS = "ABCDF"  # E is the exit


def maze(f, counts=None):
    """One case's size and grid. `counts` holds the cells that a variant adds or limits."""
    n = f.integer("n", 1, 100, brute=4)
    m = f.integer("m", 1 if n > 1 else 2, 100, brute=7)
    f.grid("grid", n, m, ".#" + KEYS + DOORS, counts={"S": 1, "E": 1} | (counts or {}))


def scatter(cells, letters, draw):
    """Put letters on random floor cells: all of them, or none if there is no room."""
    floor = [place for place, cell in cells.items() if cell == "."]
    if len(letters) <= len(floor):
        cells.update(zip(draw.sample(floor, len(letters)), letters, strict=True))


def locks(draw, count):
    """Keys and doors of few kinds, so that they match."""
    kinds = draw.sample(DOORS, draw.randint(1, min(5, 2 + count // 8)))
    return [draw.choice([kind, kind.lower()]) for kind in draw.choices(kinds, k=count)]


def room(case, draw, walls):
    """S and E in opposite quarters: side by side they would make nearly every answer 1 or 2."""
    n, m = case.n, case.m
    cells = {(r, c): "#" if draw.random() < walls else "." for r in range(n) for c in range(m)}
    ends = [(draw.randrange(n) // 3, draw.randrange(m) // 3), (n - 1, m - 1)]
    cells.update(zip(ends, draw.sample("SE", 2), strict=True))
    return cells


def corridor(case, draw):
    """Walls with one winding path through them, and that path's cells in order."""
    n, m = case.n, max(case.m, draw.randint(2, draw.most("m")))
    path = []
    for r in range(n):
        columns = list(range(m))[:: 1 if r % 4 < 2 else -1]
        path += [(r, c) for c in (columns[-1:] if r % 2 else columns)]
    return {(r, c): "#" for r in range(n) for c in range(m)} | dict.fromkeys(path, "."), path


def along(case, draw, letters):
    """A corridor that holds these letters in this order."""
    cells, path = corridor(case, draw)
    draw.require(len(letters) <= len(path))
    for at, letter in zip(sorted(draw.sample(range(len(path)), len(letters))), letters, strict=True):
        cells[path[at]] = letter
    return cells


def add_families(problem, decorate=None, complete=None, most_locks=10**4):
    """A variant adds its own cells in `decorate(cells, draw)`, and other fields in `complete(case, draw)`."""

    def finish(case, draw, cells):
        if decorate:
            decorate(cells, draw)
        n, m = (size + 1 for size in max(cells))
        case.grid = ["".join(cells[r, c] for c in range(m)) for r in range(n)]
        if complete:
            complete(case, draw)

    def furnished(case, draw, walls, share):
        cells = room(case, draw, walls)
        floor = list(cells.values()).count(".")
        scatter(cells, locks(draw, min(round(share * floor), most_locks)), draw)
        finish(case, draw, cells)

    @problem.family
    def random(case, draw):
        furnished(case, draw, walls=draw.uniform(0, 0.3), share=draw.uniform(0.1, 0.5))

    @problem.family
    def dense(case, draw):
        furnished(case, draw, walls=0.35, share=0.7)

    @problem.family
    def sparse(case, draw):
        furnished(case, draw, walls=0.05, share=0.15)

    @problem.family(weight=6)
    def locked_corridor(case, draw):
        """No door can be walked round, and a key may lie behind the start."""
        doors = draw.choices(draw.sample(DOORS, 2), k=draw.randint(1, 2))
        keys = [door.lower() for door in doors + draw.choices([*doors, "E"], k=draw.randint(0, 1))]
        before = draw.sample([*keys, "S"], len(keys) + 1)
        finish(case, draw, along(case, draw, [*before, *doors, "E"]))

    @problem.family
    def keys_on_alternate_sides(case, draw):
        """Each key lies behind the previous door, on the other side of the start."""
        letters = ["S"]
        for door in draw.sample(DOORS, draw.randint(1, min(5, max(1, case.n * case.m // 4)))):
            letters = [door.lower(), *reversed(letters), door]
        finish(case, draw, along(case, draw, [*letters, "E"]))

    @problem.family(weight=1)
    def key_behind_its_door(case, draw):
        door = draw.choice(DOORS)
        finish(case, draw, along(case, draw, ["S", door, door.lower(), "E"]))

    @problem.family(weight=1)
    def walled_in_exit(case, draw):
        """An open room with the keys and no way out: the search visits every state."""
        n, m = case.n, case.m
        draw.require(n + m > 4)
        cells = {(r, c): "#" if r + c == n + m - 3 else "." for r in range(n) for c in range(m)}
        cells[0, 0], cells[n - 1, m - 1] = "S", "E"
        scatter(cells, KEYS[: n * m // 6], draw)
        finish(case, draw, cells)
