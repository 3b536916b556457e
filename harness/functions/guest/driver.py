"""What LeetCode supplies to a Python file, and its notation. For the user's interpreter: 3.8 or later."""

from __future__ import annotations

import json
import re
import sys
from functools import lru_cache
from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

# The site imports each of these, and all that is in it. `builtins` comes late, so `pow` takes a modulus.
MODULES = """string re datetime collections heapq bisect copy math random statistics itertools
functools operator io sys json builtins typing"""
BEFORE_VALUE = re.compile(r"[\s,]*(?:Input:\s*)?(?:[A-Za-z_]\w*\s*=\s*)?")
MOST_NODES = 2_000_000
RECURSION_LIMIT = 120_000  # the site allows a path of 10^5 nodes


@lru_cache(None)
def _load(path: str) -> tuple[CodeType, dict[str, Any]]:
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        source = file.read()
    names: dict[str, Any] = {}
    for module in MODULES.split():
        exec(f"from {module} import *", names)
    names.update({module: import_module(module) for module in MODULES.split()}, __name__="solution")
    # Those of `typing` only stand for these.
    exec("from collections import ChainMap, Counter, OrderedDict", names)
    if re.search(r"\bSorted(List|Dict|Set)\b", source):
        exec("from sortedcontainers import SortedDict, SortedList, SortedSet", names)
    return compile(source, path, "exec", dont_inherit=True), names


def _nodes() -> dict[str, Any]:
    """New for each case, since solutions add methods such as `__lt__` to them."""

    class ListNode:
        def __init__(self, val: Any = 0, next: Any = None) -> None:
            self.val, self.next = val, next

    class TreeNode:
        def __init__(self, val: Any = 0, left: Any = None, right: Any = None) -> None:
            self.val, self.left, self.right = val, left, right

    return {"ListNode": ListNode, "TreeNode": TreeNode}


def _values(text: str) -> list[Any]:
    values, at, text = [], 0, text.rstrip()
    while at < len(text):
        value, at = json.JSONDecoder().raw_decode(text, BEFORE_VALUE.match(text, at).end())  # type: ignore[union-attr]
        values.append(value)
    return values


def _argument(value: Any, kind: str, names: dict[str, Any]) -> Any:
    if "Node" not in kind:
        return value
    if inner := re.search(r"[lL]ist\[(.*)", kind):
        return [_argument(item, inner[1], names) for item in value]
    if "ListNode" in kind:
        nodes = list(map(names["ListNode"], value))
        for at in range(1, len(nodes)):
            nodes[at - 1].next = nodes[at]
    else:
        nodes = []
        for at, item in enumerate(value):
            if item is not None:
                nodes.append(names["TreeNode"](item))
                if at:
                    setattr(nodes[(at - 1) // 2], "left" if at % 2 else "right", nodes[-1])
    return nodes[0] if nodes else None


def _items(value: Any) -> Any:
    """What JSON cannot write by itself."""
    if not hasattr(value, "val"):
        return value.tolist() if hasattr(value, "tolist") else list(value)
    nodes = [value]
    for node in nodes:
        if len(nodes) > MOST_NODES:
            raise ValueError("the answer has a cycle")
        if node is not None:
            nodes += (node.left, node.right) if hasattr(node, "left") else (node.next,)
    while nodes[-1] is None:
        nodes.pop()
    return [None if node is None else node.val for node in nodes]


_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_items).encode


def _written(value: Any, kind: str) -> str:
    if kind in ("bool", "void"):
        return _encode(bool(value) if kind == "bool" else None)
    if value is None and kind and "Node" not in kind and not re.search("Optional|None", kind):
        raise TypeError(f"the method returned None, not {kind}")
    if "Node" in kind and isinstance(value, list):
        value = [[] if item is None else item for item in value]
    return _encode([] if value is None and ("Node" in kind or not kind) else value)


def main(
    path: str, name: str, types: dict[str, tuple[list[str], str]], entry: tuple[str, str] | None
) -> None:
    """`types` has those of each method's parameters and result. With no `entry`, the input lists calls."""
    code, supplied = _load(path)
    names, values = {**supplied, **_nodes()}, _values(sys.stdin.read())

    def arguments(method: str, given: list[Any]) -> list[Any]:
        if len(given) != len(kinds := types[method][0]):
            raise TypeError(f"{method} takes {len(kinds)} arguments, but the input has {len(given)}")
        return [_argument(value, kinds[at], names) for at, value in enumerate(given)]

    stdout, sys.stdout = sys.stdout, sys.stderr  # the site does not judge what a solution prints
    sys.setrecursionlimit(RECURSION_LIMIT)
    try:
        exec(code, names)
        if entry is None:
            it, results = names[name](*arguments(name, values[1][0])), ["null"]
            for at, method in list(enumerate(values[0]))[1:]:
                result = getattr(it, method)(*arguments(method, values[1][at]))
                results.append(_written(result, types[method][1]))
            answer = f"[{','.join(results)}]"
        else:
            (method, shown), given = entry, arguments(entry[0], values)
            result = getattr(names[name](), method)(*given)
            if shown == "prefix":
                answer = f"{result},{_encode(given[0][:result])}"
            else:
                answer = (
                    _written(given[0], types[method][0][0])
                    if shown == "argument"
                    else _written(result, types[method][1])
                )
    except Exception as error:
        trace = error.__traceback__
        while (
            trace and trace.tb_next and trace.tb_frame.f_code.co_filename == __file__
        ):  # only the user's lines are of use
            trace = trace.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        sys.exit(1)
    finally:
        sys.stdout = stdout
        names.clear()
    print(answer)
