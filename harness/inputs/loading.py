"""Load a declaration file, with the `_helper.py` files beside it."""

import builtins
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
        exec(compile(path.read_bytes(), str(path), "exec", dont_inherit=True), vars(module))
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
