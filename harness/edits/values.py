"""Values in their domains, as edits see them. An edit gives new values to some of the keys."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from functools import cached_property, partial
from typing import Any, Generic, TypeVar

from harness.edits.spans import Spans, count_of, take
from harness.edits.view import Column, Items
from harness.inputs.values.domains import Domain, Integers, Options, Part
from harness.inputs.values.sequences import Lists, Strings, Trees

K = TypeVar("K", bound=Hashable)


class _Node:
    def __init__(self, domain: Domain, value: Any, is_item: bool = False) -> None:
        self.domain, self.value, self.is_item = domain, value, is_item
        self.is_axis = isinstance(domain, Lists | Strings | Trees)
        self.children = [_Node(*part, is_item or self.is_axis) for part in domain.parts(value)]

    def edited(self, kept: Mapping["_Node", Spans], assigned: Mapping["_Node", Any]) -> Any:
        if not self.children:
            return assigned.get(self, self.value)
        children = take(self.children, kept[self]) if self in kept else self.children
        return self.domain.joined(self.value, [child.edited(kept, assigned) for child in children])


class ValuesView(Generic[K]):
    def __init__(self, values: Mapping[K, Part]) -> None:
        self._roots = {key: _Node(*part) for key, part in values.items()}
        self._nodes = list(self._roots.values())
        for node in self._nodes:  # it grows as it is read, so outer ones come first
            self._nodes += node.children
        self._axes = [node for node in self._nodes if node.is_axis and node.children]

    def _edit(self, kept: Mapping[_Node, Spans], assigned: Mapping[_Node, Any]) -> dict[K, Any]:
        return {key: root.edited(kept, assigned) for key, root in self._roots.items()}

    def axes(self) -> Iterator[Items[dict[K, Any]]]:
        return (Items(len(axis.children), partial(self._keeping, axis)) for axis in self._axes)

    def _keeping(self, axis: _Node, spans: Spans) -> Iterator[dict[K, Any]]:
        """Alone; with the other rows of its grid; with all that is as long; and with each count or index."""
        as_long = [other for other in self._axes if len(other.children) == len(axis.children)]
        rows = [other for other in as_long if other.domain is axis.domain]
        for together in dict.fromkeys(map(tuple, ([axis], rows, as_long))):
            yield self._edit(dict.fromkeys(together, spans), {})
        gained = count_of(spans) - len(axis.children)
        for node in self._nodes:
            if gained and not node.is_item and isinstance(node.domain, Integers):
                yield self._edit({axis: spans}, {node: node.value + gained})

    @cached_property
    def _leaves(self) -> dict[Column, list[_Node]]:
        by_domain: dict[Domain, list[_Node]] = defaultdict(list)
        for node in self._nodes:
            if isinstance(node.domain, Integers | Options):
                by_domain[node.domain].append(node)
        return {_column(domain, nodes): nodes for domain, nodes in by_domain.items()}

    @property
    def columns(self) -> list[Column]:
        return list(self._leaves)

    def assigning(self, numbers: Mapping[Column, list[int]]) -> dict[K, Any]:
        """Columns that are not this view's are passed over."""
        assigned = {}
        for column in numbers.keys() & self._leaves.keys():
            for node, number in zip(self._leaves[column], numbers[column], strict=True):
                options = node.domain.options if isinstance(node.domain, Options) else None
                assigned[node] = options[number % len(options)] if options else number
        return self._edit({}, assigned)


def _column(domain: Domain, nodes: list[_Node]) -> Column:
    values = [node.value for node in nodes]
    if isinstance(domain, Integers):
        return Column(domain, values, domain.lo, domain.hi, domain.hi)
    assert isinstance(domain, Options)
    most = len(domain.options) - 1
    return Column(domain, list(map(domain.options.index, values)), 0, most, (True, most), True)
