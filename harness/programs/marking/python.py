"""Rewrites a Python script so that each statement sets a mark."""

import ast

from harness.programs.marking.blocks import Block

IMPORT = "from duipai_marks import marks as _duipai_marks"
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
IDLE = (ast.Pass, ast.Global, ast.Nonlocal)


def marked_script(text: bytes) -> tuple[str, list[Block]]:
    tree, marker = ast.parse(text), _Marker()
    marker.mark_inside(tree, frozenset(), frozenset())
    start = next((at for at, statement in enumerate(tree.body) if not _must_be_first(statement)), 0)
    tree.body[start:start] = ast.parse(IMPORT).body
    return ast.unparse(tree), marker.blocks


def _must_be_first(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.ImportFrom):
        return statement.module == "__future__"
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _mentions(node: ast.AST) -> set[str]:
    """The names in a statement, without those in the statements that it holds."""
    names = set()
    if isinstance(node, ast.Name):
        names.add(node.id)
    elif isinstance(node, ast.Attribute):
        names.add(node.attr)
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt):
            names |= _mentions(child)
    return names


class _Marker:
    def __init__(self) -> None:
        self.blocks: list[Block] = []

    def mark_inside(self, node: ast.AST, within: frozenset[str], classes: frozenset[str]) -> None:
        """A class's own statements run whether or not it is used, so only its methods are within it."""
        if isinstance(node, FUNCTIONS):
            within = within | classes | {node.name}
        elif isinstance(node, ast.ClassDef):
            classes = classes | {node.name}
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                self.mark_inside(child, within, classes)
        for part in ("body", "orelse", "finalbody"):
            if statements := getattr(node, part, None):
                setattr(node, part, self._marked(statements, within))
        if isinstance(node, ast.If) and not node.orelse:  # a branch, though it has no line
            node.orelse = self._setting(Block(len(self.blocks), within))

    def _marked(self, statements: list[ast.stmt], within: frozenset[str]) -> list[ast.stmt]:
        marked = []
        for statement in statements:
            if not _must_be_first(statement):
                lines = set() if isinstance(statement, IDLE) else {statement.lineno}
                marked += self._setting(Block(len(self.blocks), within, lines, _mentions(statement)))
            marked.append(statement)
        return marked

    def _setting(self, block: Block) -> list[ast.stmt]:
        self.blocks.append(block)
        return ast.parse(f"_duipai_marks[{block.mark}] = 1").body
