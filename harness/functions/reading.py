"""Finds the classes of a source file that is not a program of its own."""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from harness.functions.signature import Class, Function, Parameter, Signature, signature_among
from harness.model.python_syntax import parse

READS_INPUT = re.compile(r"\b(input|raw_input|stdin|fileinput|argv|open(?=\()|os\.read|FileIO)\b")
MAY_READ = re.compile(
    r"cin\b(?!\s*(\.|->)\s*tie)|scanf|getc|gets|read|stdin|fstream|System\s*\.\s*in|Scan|Read|Std|\bIO\b"
)
HAS_MAIN = re.compile(r"\bmain\s*\(")
NOT_CODE = re.compile(
    r'//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|(?<!\w)\'(?:\\.|[^\'\\\n])*\'|@\w+(?:\([^)]*\))?'
)
CLASS_HEAD = re.compile(r"\b(class|struct)\s+(\w+)[^()]*$")
FUNCTION_HEAD = re.compile(r"([^=(]*?)\b(\w+)\s*\(([^()]*)\)")
ACCESS_LABEL = re.compile(r"\b(public|private|protected)\s*:")
MODIFIERS = re.compile(
    r"\b(public|private|protected|static|final|inline|constexpr|explicit|virtual|synchronized)\b"
)
# The names that the site gives to nodes, for Python with no types.
USUAL_TYPES = {r"head\w?|l\d|list\d": "ListNode", r"root\d?|subRoot": "TreeNode"}


def signature_of(text: bytes, language: str) -> Signature | None:
    source = text.decode("utf-8-sig", "replace")
    if language == "python":
        return signature_among(list(_python_classes(source)))
    code = NOT_CODE.sub(" ", source)
    has_headers = bool(re.search(r'#\s*include\s*"', source))  # which may hold `main`, or read for it
    has_main = bool(HAS_MAIN.search(code))
    if re.search(r"\b(class|struct)\s+Solution\b", code):  # its `main` may only try an example
        if has_main and (has_headers or MAY_READ.search(code)):
            return None
    elif has_main or has_headers:
        return None
    found = signature_among(list(_braced_classes(re.sub(r"(?m)^\s*#.*", "", code), language == "java")))
    return found and found._replace(has_fixed_widths=True)


def _python_classes(source: str) -> Iterator[Class]:
    try:
        tree = parse(source.encode(), Path())
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    if _is_program(tree, any(each.name == "Solution" for each in classes)):
        return
    for owner in classes:
        functions = [
            _python_function(owner, node) for node in owner.body if isinstance(node, ast.FunctionDef)
        ]
        yield Class(owner.name, functions, ast.unparse(owner))


def _is_program(tree: ast.Module, has_solution: bool) -> bool:
    """A solution may fill a table when it is loaded, or try an example, but it reads no input."""
    actions = [
        node
        for node in tree.body
        if not isinstance(node, ast.ClassDef | ast.FunctionDef | ast.Import | ast.ImportFrom)
        and any(isinstance(inner, ast.Call) for inner in ast.walk(node))
    ]
    imports = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
    may_read = bool(READS_INPUT.search(ast.unparse(tree))) or not all(map(_is_standard, imports))
    if has_solution:
        return may_read and bool(actions)
    return may_read or not all(isinstance(node, ast.Assign | ast.AnnAssign) for node in actions)


def _is_standard(node: ast.Import | ast.ImportFrom) -> bool:
    names = [node.module or ""] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]
    return all(
        name.partition(".")[0] in {*sys.stdlib_module_names, "sortedcontainers", "numpy"} for name in names
    )


def _python_function(owner: ast.ClassDef, node: ast.FunctionDef) -> Function:
    """Older files give their types in a docstring."""
    notes = dict(re.findall(r":(?:type |(?=rtype))(\w+): *(\S+)", ast.get_docstring(node) or ""))
    is_static = any(ast.unparse(each) == "staticmethod" for each in node.decorator_list)
    given = [*node.args.posonlyargs, *node.args.args]
    parameters = []
    for each in given[0 if is_static else 1 : len(given) - len(node.args.defaults)]:
        usual = next((kind for names, kind in USUAL_TYPES.items() if re.fullmatch(names, each.arg)), "")
        parameters.append(
            Parameter(
                each.arg, ast.unparse(each.annotation) if each.annotation else notes.get(each.arg, usual)
            )
        )
    returns = (
        ast.unparse(node.returns) if node.returns else notes.get("rtype", "" if _returns(node) else "None")
    )
    name = owner.name if node.name == "__init__" else node.name
    body = "\n".join(re.findall(r"(?:self|Solution)\.\w+", ast.unparse(node))).replace("Solution.", "self.")
    return Function(
        name, parameters, "void" if returns == "None" else returns, body, not node.name.startswith("_")
    )


def _returns(node: ast.AST) -> bool:
    return any(
        (isinstance(child, ast.Return) and child.value is not None)
        or (not isinstance(child, ast.FunctionDef) and _returns(child))
        for child in ast.iter_child_nodes(node)
    )


def _blocks(code: str) -> Iterator[tuple[str, str, str]]:
    """For each outermost pair of braces: all since the last pair, the statement that it opens, its inside."""
    depth = start = opened = 0
    for brace in re.finditer(r"[{}]", code):
        depth += 1 if brace[0] == "{" else -1
        if brace[0] == "{" and depth == 1:
            opened = brace.start()
        elif brace[0] == "}" and depth == 0:
            before = code[start:opened]
            yield before, before.rpartition(";")[2], code[opened + 1 : brace.start()]
            start = brace.end()


def _braced_classes(code: str, is_java: bool) -> Iterator[Class]:
    for _, head, body in _blocks(code):
        if found := CLASS_HEAD.search(re.sub(r"template\s*<[^>]*>", "", head)):
            yield Class(found[2], list(_braced_functions(body, is_java, found[1] == "struct")), body)


def _braced_functions(code: str, is_java: bool, is_public: bool) -> Iterator[Function]:
    says_public = bool(re.search(r"\bpublic\b", code))
    for before, head, body in _blocks(code):
        if labels := ACCESS_LABEL.findall(before):
            is_public = labels[-1] == "public"
        if is_java:
            is_public = bool(re.search(r"\bpublic\b", head)) if says_public else "private" not in head.split()
        found = FUNCTION_HEAD.match(ACCESS_LABEL.sub("", head))
        if (
            found
            and found[2] != "main"
            and not re.search(r"~|\b(operator|template|record)\b", found[1] + found[2])
        ):
            returns = " ".join(MODIFIERS.sub("", found[1]).split())
            yield Function(found[2], list(_parameters(found[3])), returns or "void", body, is_public)


def _parameters(code: str) -> Iterator[Parameter]:
    """Without those that have defaults."""
    for part in re.split(r",(?![^<]*>)", code):
        if found := re.fullmatch(r"\s*([^=]*?[\s*&>\]])(\w+)\s*((?:\[\s*\]\s*)*)", part):
            yield Parameter(found[2], found[1].strip() + found[3])
