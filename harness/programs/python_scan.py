"""Reads a Python program, with its local modules, to learn what it imports and how warm it can run."""

import ast
import sys
from dataclasses import dataclass, field
from pathlib import Path

from harness.model.python_syntax import parse

OWN_PACKAGE = Path(__file__).resolve().parent.parent
# Libraries that keep no state from one case to the next, or whose state the host puts back.
RESETTABLE_LIBRARIES = frozenset(
    """__future__ abc array atexit bisect builtins cmath collections copy dataclasses datetime decimal
    duipai enum fractions functools gc graphlib harness hashlib heapq io itertools json math numbers numpy
    operator os pathlib pprint queue random re sortedcontainers statistics string struct sys textwrap
    threading time types typing""".split()  # noqa: SIM905
)
# Names from those libraries that reach state which the host does not put back.
LASTING_NAMES = frozenset(
    """__del__ __import__ _exit abort addaudithook chdir environ execl execv execvp fork getpid importlib kill
    meta_path modules nice popen process_time process_time_ns putenv set_printoptions set_threshold seterr
    setprofile settrace system thread_time times umask DefaultContext""".split()  # noqa: SIM905
)
UNSTEADY_LIBRARIES = frozenset({"random", "time", "datetime", "os", "pathlib", "threading"})
# Names that give away a result which may depend on the interpreter's hash seed or its addresses.
ORDER_NAMES = frozenset({"set", "frozenset", "hash", "id"})
FILE_NAMES = frozenset(
    {"open", "fdopen", "FileIO", "close", "dup", "dup2", "detach", "buffer_size", "TextIOWrapper"}
)


@dataclass
class Scan:
    files: list[Path] = field(default_factory=list)  # the local modules
    libraries: list[str] = field(default_factory=list)
    names: set[str] = field(default_factory=set)

    @property
    def packages(self) -> set[str]:
        return {name.partition(".")[0] for name in self.libraries}

    @property
    def resettable(self) -> bool:
        return self.packages <= RESETTABLE_LIBRARIES and not self.names & LASTING_NAMES

    @property
    def pure(self) -> bool:
        return not self.packages & UNSTEADY_LIBRARIES and not self.names & {"open", "random", "default_rng"}

    @property
    def differs_by_process(self) -> bool:
        return bool(self.names & ORDER_NAMES or self.packages - sys.stdlib_module_names - {"numpy"})

    @property
    def opens_files(self) -> bool:
        return bool(self.names & FILE_NAMES)


def scan(path: Path, text: bytes, folders: list[Path]) -> Scan:
    """Raises SyntaxError for the script itself. A local module's errors are left for the run to meet."""
    found = Scan()
    _visit(parse(text, path), path, folders, found)
    return found


def _visit(tree: ast.Module, path: Path, folders: list[Path], found: Scan) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            found.names.add(node.id)
        elif isinstance(node, ast.Attribute):
            found.names.add(node.attr)
        elif isinstance(node, ast.Set | ast.SetComp) or _is_set_of_keys(node):
            found.names.add("set")
        elif isinstance(node, ast.FunctionDef):
            found.names.add(node.name)
        elif isinstance(node, ast.Import):
            for alias in node.names:
                _import(alias.name, folders, folders, found)
        elif isinstance(node, ast.ImportFrom):
            found.names.update(alias.name for alias in node.names)
            places = list(path.parents[node.level - 1 : node.level]) if node.level else folders
            module = node.module or ""
            if _import(module, places, folders, found):
                for alias in node.names:
                    _import(f"{module}.{alias.name}".lstrip("."), places, folders, found)


def _is_set_of_keys(node: ast.AST) -> bool:
    """As in `a.keys() & b.keys()`."""
    sides = (node.left, node.right) if isinstance(node, ast.BinOp) else ()
    calls = [side.func for side in sides if isinstance(side, ast.Call)]
    return any(isinstance(call, ast.Attribute) and call.attr in ("keys", "items") for call in calls)


def _import(name: str, places: list[Path], folders: list[Path], found: Scan) -> bool:
    """Note one import, and say whether it is local."""
    parts = name.split(".")
    for place in places:
        if (place / f"{parts[0]}.py").is_file() or any((place / parts[0]).glob("*.py")):
            if (place / parts[0]).resolve() == OWN_PACKAGE:
                break
            for depth in range(1, len(parts) + 1):
                stem = place.joinpath(*parts[:depth])
                for file in (Path(f"{stem}.py"), stem / "__init__.py"):
                    if file.is_file() and file not in found.files:
                        found.files.append(file)
                        try:
                            _visit(parse(file.read_bytes(), file), file, folders, found)
                        except (SyntaxError, ValueError):
                            continue
            return True
    if name and name not in found.libraries:
        found.libraries.append(name)
    return False
