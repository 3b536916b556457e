"""The grids and graphs of an input, as plain data for a report to draw."""

from dataclasses import dataclass

from harness.inputs.fields.arrays import Array
from harness.inputs.fields.base import FieldGroup
from harness.inputs.fields.graph_forms import TwoSided
from harness.inputs.fields.graphs import Graph
from harness.inputs.fields.text import Grid, String
from harness.inputs.fields.trees import Parents
from harness.inputs.record import Record, entries


@dataclass(frozen=True)
class GridPicture:
    name: str
    rows: list[str]


@dataclass(frozen=True)
class VertexValues:
    """A string or an array with an item for each vertex, such as its colour."""

    name: str
    items: list[str]


@dataclass(frozen=True)
class GraphPicture:
    name: str
    vertices: list[int]
    edges: list[tuple[int, int]]
    weights: list[int] | None  # one per edge
    directed: bool
    is_tree: bool
    values: VertexValues | None = None


Picture = GridPicture | GraphPicture

MOST_VERTICES = 10**6


def pictures(record: Record) -> list[Picture]:
    found: list[Picture] = []
    for entry in entries(record):
        field, value = entry.field, entry.value
        if isinstance(field, FieldGroup):
            found += [picture for inner in value if isinstance(inner, Record) for picture in pictures(inner)]
        elif isinstance(field, Grid):
            found.append(GridPicture(field.name, value))
        elif isinstance(field, Graph | Parents) and field.n <= MOST_VERTICES:
            vertices = list(range(field.first, field.first + field.n))
            values = _vertex_values(record, field.n)
            if isinstance(field, Parents):
                edges = list(zip(value, vertices[1:], strict=True))
                found.append(GraphPicture(field.name, vertices, edges, None, False, True, values))
            else:
                edges = [(edge[0], edge[1]) for edge in value]
                if isinstance(field, TwoSided):  # the second side is numbered on from the first
                    edges = [(u, v + field.left) for u, v in edges]
                weights = [edge[2] for edge in value] if len(field.weights) == 1 else None
                found.append(
                    GraphPicture(
                        field.name, vertices, edges, weights, field.rules.directed, field.is_tree, values
                    )
                )
    return found


def _vertex_values(record: Record, vertices: int) -> VertexValues | None:
    for entry in entries(record):
        if isinstance(entry.field, String | Array) and len(entry.value) == vertices:
            return VertexValues(entry.field.name, list(map(str, entry.value)))
    return None
