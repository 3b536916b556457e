"""Load a declaration file, with the `_helper.py` files beside it."""

import builtins
import re
import sys
from pathlib import Path
from types import ModuleType
from typing import Any
from zlib import crc32

from harness.inputs.faults import blame
from harness.inputs.problem import Problem
from harness.model.errors import DuipaiError


def load_problem(path: Path) -> Problem:
    path = Path(path).resolve()
    if not path.is_file():
        raise DuipaiError(f"there is no declaration {path}")
    loader = _Loader(path.parent)
    try:
        module = loader.run(path)
    except (Exception, SystemExit) as error:
        raise blame(error, path) from None
    problems = {id(value): value for value in vars(module).values() if isinstance(value, Problem)}
    if len(problems) != 1:
        raise DuipaiError(f"{path}:1: expected one format decorated with @declare, but found {len(problems)}")
    (problem,) = problems.values()
    problem.sources = loader.sources
    return problem


def problem_from_text(source: str) -> Problem:
    """For a declaration that we have written ourselves."""
    names: dict[str, Any] = {}
    exec(compile(source, "<inferred>", "exec"), names)
    problem: Problem = names["problem"]
    return problem


def _refuse_caret_powers(source: bytes, path: Path) -> None:
    """A limit copied from a statement as 10^5 is 15 to Python, and every check would pass on tiny inputs."""
    import ast

    from harness.model.python_syntax import parse

    for node in ast.walk(parse(source, path)):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitXor):
            written = ast.unparse(node)
            if re.fullmatch(r"-?(\d+ \* )?(10|2) \^ \d+( [-+] \d+)?", written):
                raise SyntaxError(
                    f"{written} is an xor; write ** for a power", (str(path), node.lineno, 0, "")
                )


class _Loader:
    """Runs sources afresh, past the import system: no stale bytecode, and no helper shared by two folders."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._helpers: dict[str, ModuleType] = {}
        self._builtins = vars(builtins) | {"__import__": self._import}
        self.sources: list[Path] = []

    def run(self, path: Path) -> ModuleType:
        module = ModuleType(f"_duipai_{crc32(bytes(path)):x}_{path.stem.replace('-', '_')}")
        vars(module).update(__file__=str(path), __builtins__=self._builtins)
        # Dataclasses look their module up by name.
        self._helpers[path.stem] = sys.modules[module.__name__] = module
        self.sources.append(path)
        source = path.read_bytes()
        code = compile(source, str(path), "exec", dont_inherit=True)
        if b"^" in source:
            _refuse_caret_powers(source, path)
        exec(code, vars(module))
        return module

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        if name.startswith("_") and level <= 1:
            if name in self._helpers:
                return self._helpers[name]
            if (helper := self._folder / f"{name}.py").is_file():
                return self.run(helper)
        return builtins.__import__(name, globals, locals, fromlist, level)
