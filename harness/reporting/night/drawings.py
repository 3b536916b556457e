"""Where the parts of a grid, tree or graph go. The template turns them into SVG."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from harness.inputs.picture import GraphPicture, GridPicture, Picture

MOST_DRAWINGS, MOST_VERTICES, MOST_EDGES, LONGEST_SIDE = 4, 48, 120, 40
RADIUS, SPACING, MARGIN = 14, 54, 22
CHARACTER = 8  # the width of one in a label
BEND = 30  # between the middles of parallel edges
RELAXING_ROUNDS = 60
TINTS = 6
Edge = tuple[int, int]


@dataclass(frozen=True)
class GridDrawing:
    name: str
    rows: list[str]
    styles: dict[str, str]  # by character

    @property
    def extent(self) -> str:
        return f"{len(self.rows)} by {len(self.rows[0])}"


@dataclass(frozen=True)
class Line:
    path: str
    label: str
    middle: complex


@dataclass(frozen=True)
class GraphDrawing:
    name: str
    vertices: dict[int, complex]
    lines: list[Line]
    directed: bool
    corner: complex
    size: complex
    values: dict[int, str]  # by vertex
    styles: dict[str, str]  # by value, if there are few enough for a tint each
    key: list[str]

    @property
    def extent(self) -> str:
        return f"vertices {min(self.vertices)} to {max(self.vertices)}"


def draw(pictures: Sequence[Picture]) -> list[GridDrawing | GraphDrawing]:
    """Those that are small enough to take in."""
    drawings: list[GridDrawing | GraphDrawing] = []
    for picture in pictures[:MOST_DRAWINGS]:
        if isinstance(picture, GridPicture):
            if picture.rows and 0 < max(len(picture.rows), *map(len, picture.rows)) <= LONGEST_SIDE:
                drawings.append(_grid(picture))
        elif 0 < len(picture.vertices) <= MOST_VERTICES and len(picture.edges) <= MOST_EDGES:
            drawings.append(_graph(picture))
    return drawings


def _grid(picture: GridPicture) -> GridDrawing:
    # A key and its door are often one letter in two cases, so they share a tint.
    marks = sorted({cell.lower() for row in picture.rows for cell in row} - set(".0#"))
    styles = {".": "floor", "0": "floor", "#": "wall"}
    styles |= {mark: f"tint t{number % TINTS}" for number, mark in enumerate(marks)}
    cells = sorted(set("".join(picture.rows)))
    return GridDrawing(picture.name, picture.rows, {cell: styles[cell.lower()] for cell in cells})


def _graph(picture: GraphPicture) -> GraphDrawing:
    neighbours: dict[int, set[int]] = {vertex: set() for vertex in picture.vertices}
    for a, b in picture.edges:
        neighbours.setdefault(a, set()).add(b)
        neighbours.setdefault(b, set()).add(a)
    places = _layered(neighbours) if picture.is_tree else _relaxed(neighbours)
    values = dict(zip(picture.vertices, picture.values.items, strict=True)) if picture.values else {}
    longest = max((len(str(label)) for label in [*(picture.weights or ()), *values.values()]), default=0)
    room = 0.9 + longest / 5 if values else max(1, 0.5 + longest / 7)  # for the labels
    places = {vertex: place * room for vertex, place in places.items()}
    copies, drawn = Counter(map(frozenset, picture.edges)), Counter[frozenset[int]]()
    lines = []
    for number, (a, b) in enumerate(picture.edges):
        pair, label = frozenset((a, b)), str(picture.weights[number]) if picture.weights else ""
        if a == b:
            lines.append(_loop(places[a], drawn[pair], label))
        else:
            bend = BEND * (drawn[pair] - (copies[pair] - 1) / 2)
            lines.append(_arc(places[a], places[b], bend if a < b else -bend, label))
        drawn[pair] += 1
    points = [*places.values(), *(line.middle for line in lines)]
    points += [places[vertex] + CHARACTER * len(value) for vertex, value in values.items()]
    xs, ys = [point.real for point in points], [point.imag for point in points]
    corner = complex(min(xs) - MARGIN, min(ys) - MARGIN)
    size = complex(max(xs) + MARGIN, max(ys) + MARGIN) - corner
    kinds = sorted(set(values.values()))
    styles = {kind: f"tint t{number}" for number, kind in enumerate(kinds)} if len(kinds) <= TINTS else {}
    return GraphDrawing(
        picture.name, places, lines, picture.directed, corner, size, values, styles, _key(picture)
    )


def _key(picture: GraphPicture) -> list[str]:
    key = ["in a circle: the vertex's number"]
    if picture.weights:
        key.append("on an edge: its weight")
    if picture.values:
        key.append(f"beside a circle: its item of {picture.values.name}")
    return key


def _layered(neighbours: dict[int, set[int]]) -> dict[int, complex]:
    """The first vertex on top; leaves side by side, and each parent over its children."""
    places: dict[int, complex] = {}
    leaves = 0

    def place(vertex: int, depth: int) -> float:
        nonlocal leaves
        places[vertex] = 0
        below = [place(child, depth + 1) for child in sorted(neighbours[vertex]) if child not in places]
        leaves += not below
        x = (below[0] + below[-1]) / 2 if below else leaves
        places[vertex] = SPACING * complex(0.8 * x, depth)
        return x

    for vertex in neighbours:
        if vertex not in places:
            place(vertex, 0)
    return places


def _relaxed(neighbours: dict[int, set[int]]) -> dict[int, complex]:
    """From a circle, each vertex moves until distances on the page are near those in the graph."""
    count, unit = len(neighbours), 1.5 * SPACING
    angles = {vertex: math.tau * number / count + math.pi for number, vertex in enumerate(neighbours)}
    places = {v: unit * count / 4 * complex(math.cos(a), math.sin(a)) for v, a in angles.items()}
    hops = {vertex: _hops(neighbours, vertex) for vertex in neighbours}
    apart = 1 + max(max(each.values()) for each in hops.values()) / 2  # for separate components
    for _ in range(RELAXING_ROUNDS if count > 1 else 0):
        for vertex, place in places.items():
            wished, total = 0j, 0.0
            for other, there in places.items():
                if other != vertex:
                    length = hops[vertex].get(other, apart)
                    wished += (there + unit * length * _direction(place - there)) / length**2
                    total += 1 / length**2
            places[vertex] = wished / total
    nearest = min((abs(places[a] - places[b]) for a in places for b in places if a < b), default=unit)
    stretch = min(3.0, max(1.0, SPACING / max(nearest, 1)))
    return {vertex: place * stretch for vertex, place in places.items()}


def _hops(neighbours: dict[int, set[int]], start: int) -> dict[int, int]:
    hops, queue = {start: 0}, [start]
    for vertex in queue:
        for other in neighbours[vertex] - hops.keys():
            hops[other] = hops[vertex] + 1
            queue.append(other)
    return hops


def _direction(step: complex) -> complex:
    return step / abs(step) if step else 1


def _xy(*points: complex) -> str:
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)


def _arc(start: complex, end: complex, bend: float, label: str) -> Line:
    aside = 1j * _direction(end - start) * bend
    control = (start + end) / 2 + 2 * aside
    first, last = (tip + RADIUS * _direction(control - tip) for tip in (start, end))
    return Line(f"M{_xy(first)}Q{_xy(control, last)}", label, (first + 2 * control + last) / 4)


def _loop(place: complex, earlier: int, label: str) -> Line:
    reach = 48 + 22 * earlier
    left, right = complex(-0.55, -0.83), complex(0.55, -0.83)
    curve = _xy(place + reach * left, place + reach * right, place + RADIUS * right)
    path = f"M{_xy(place + RADIUS * left)}C{curve}"
    return Line(path, label, place - 0.83j * (0.25 * RADIUS + 0.75 * reach))
