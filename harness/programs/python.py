"""Chooses a Python program's interpreter, and the ways in which it can run."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from harness.model.spec import ProgramSpec
from harness.programs import cache, python_scan, system
from harness.programs.arena import Arena, search_path
from harness.programs.compiler import GUEST, CompileError, as_utf8
from harness.programs.languages import Language, fill, find_tool
from harness.programs.program import Launch, Program, RunMode

HARNESS = Path(__file__).parent.parent
SCRIPTS = HARNESS / "scripts"
CODING_LINE = re.compile(rb"\A(.*\n)?[ \t\f]*#.*coding[:=]")
# A first line that names an interpreter other than a usual Python 3.
SHEBANG = re.compile(
    rb"#!\s*(?:\S*env\s+)?(\S*(?:pypy[\d.]*|python2[\d.]*)|/(?!usr/bin/|bin/)\S*python[\d.]*)\s"
)
START_SECONDS, LIBRARY_START_SECONDS = 0.01, 0.05


def build(
    arena: Arena, spec: ProgramSpec, text: bytes, language: Language, arguments: list[str], *, hooked: bool
) -> Program:
    assert spec.path
    script = path = spec.path
    if not CODING_LINE.match(text) and as_utf8(text) != text.removeprefix(b"\xef\xbb\xbf"):
        script = _utf8_copy(path, text)
    folders = list(dict.fromkeys([path.parent, spec.home]))
    chosen = spec.interpreter or language.interpreter or _named_interpreter(text)
    try:
        scan = python_scan.scan(path, script.read_bytes(), [*folders, *map(Path, search_path("PYTHONPATH"))])
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        if not chosen:
            raise CompileError(f"{spec.name} does not compile: {type(error).__name__}: {error}") from None
        scan = None  # another interpreter may have another syntax
    interpreter = _interpreter(arena, chosen or _default_python(scan), spec.name)
    variables = {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1"}
    search = [str(folder) for folder in folders if folder != script.parent]
    if scan and scan.packages & {"harness", "duipai"} and interpreter != sys.executable:
        search.append(str(_harness_only(arena)))
    if search:
        variables["PYTHONPATH"] = os.pathsep.join([*search, *search_path("PYTHONPATH")])

    def command(*files: Path) -> list[str]:
        first = fill(language.run, language.flags, {"interpreter": interpreter, "source": files[0]})
        return [*first, *map(str, files[1:]), *arguments]

    if scan is None:
        return Program(spec, [Launch(RunMode.FRESH, command(script), variables)], (path,), text)
    hosted = command(GUEST / "host.py", script)
    trusted = path.parent == SCRIPTS
    hooked = hooked and not trusted
    if hooked:
        variables["DUIPAI_DRAWS"] = "1"
    traits = [name for name, has in (("opens-files", scan.opens_files), ("trusted", trusted)) if has]
    warm = variables | {"DUIPAI_LIBRARIES": " ".join(scan.libraries), "DUIPAI_TRAITS": " ".join(traits)}
    modes = {RunMode.RESET: scan.resettable, RunMode.FORK: system.CAN_FORK}
    fresh = Launch(RunMode.FRESH, hosted if hooked else command(script), variables)
    files = () if trusted else (path, *scan.files)
    texts = b"\n".join(file.read_bytes() for file in files)
    saved = START_SECONDS if scan.packages <= sys.stdlib_module_names else LIBRARY_START_SECONDS
    launches = [*(Launch(mode, hosted, warm, saved) for mode in modes if modes[mode]), fresh]
    differs = scan.differs_by_process and not trusted
    return Program(spec, launches, files, texts, pure=scan.pure, differs_by_process=differs)


def _interpreter(arena: Arena, name: str, needed_by: str) -> str:
    """The interpreter itself, not a version manager's slow wrapper."""
    found = find_tool(name, needed_by)
    with open(found, "rb") as file:
        if file.read(2) != b"#!":
            return found
    command = [found, "-c", "import sys; print(sys.executable)"]
    with arena.start(command, {}, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as process:
        real = os.fsdecode(process.communicate()[0]).strip()
    return real if os.path.isfile(real) else found


def _harness_only(arena: Arena) -> Path:
    """A folder from which another interpreter can import `harness`, and none of our other packages."""
    folder = arena.new_folder()
    (folder / "harness.py").write_text(f"__path__ = [{str(HARNESS)!a}]\n", encoding="ascii")
    shutil.copy(HARNESS / "public.py", folder / "duipai.py")
    return folder


def _named_interpreter(text: bytes) -> str:
    """If it is not installed the default runs, and says so if the script needs more."""
    found = SHEBANG.match(text)
    name = found[1].decode(errors="replace") if found else ""
    return shutil.which(name) or ("pypy3" in name and shutil.which("pypy3")) or ""


def _default_python(scan: python_scan.Scan | None) -> str:
    """Our own interpreter, unless the script needs a library that only the user's may have."""
    packages = (scan.packages if scan else set()) - sys.stdlib_module_names
    if all(map(importlib.util.find_spec, packages)):
        return sys.executable
    return shutil.which(system.PYTHON) or sys.executable


def _utf8_copy(path: Path, text: bytes) -> Path:
    def make(folder: Path) -> list[Path]:
        (folder / path.name).write_bytes(as_utf8(text))
        return []

    return cache.cached(cache.key_of(path.name, text), make).folder / path.name
