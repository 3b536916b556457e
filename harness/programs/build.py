"""From a source to a program: compile it if need be, and work out the ways in which it can run."""

import importlib.util
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from pathlib import Path

from harness.model.errors import DuipaiError
from harness.model.spec import SEED, SHELL_SYNTAX, ProgramSpec
from harness.programs import cache, control, python_scan, system
from harness.programs.arena import Arena, search_path
from harness.programs.compiler import GUEST, CompileError, Compiler, as_utf8, java_class
from harness.programs.driven import build_driven
from harness.programs.languages import (
    Language,
    MissingTool,
    Overrides,
    fill,
    find_tool,
    language_of,
    languages,
)
from harness.programs.program import Launch, Program, RunMode

LARGEST_SOURCE = 16 << 20
HARNESS = Path(__file__).parent.parent
SCRIPTS = HARNESS / "scripts"
CODING_LINE = re.compile(rb"\A(.*\n)?[ \t\f]*#.*coding[:=]")
SYSTEM_FOLDERS = ("/usr/", "/opt/", "/Library/", "/Applications/", str(GUEST))
# What a new class loader does not undo, and what can differ from one run to the next.
JAVA_LASTING = re.compile(
    rb"ShutdownHook|(?<!Locale\.)setDefault|ProcessBuilder|\.exec\(|\.halt\(|setDaemon|Unsafe"
)
JAVA_UNSTEADY = re.compile(rb"[Rr]andom|shuffle|nanoTime|currentTime|File|Thread|[hH]ashCode")
JAVA_SALTED = re.compile(rb"(Set|Map)\.(of|copyOf)|Unmodifiable|[hH]ashCode|IdentityHash")
NATIVE_UNSTEADY = re.compile(rb"random|time|clock|chrono|getpid|thread|rdtsc|open|fstream|HashMap|HashSet")
# A first line that names an interpreter other than a usual Python 3.
SHEBANG = re.compile(
    rb"#!\s*(?:\S*env\s+)?(\S*(?:pypy[\d.]*|python2[\d.]*)|/(?!usr/bin/|bin/)\S*python[\d.]*)\s"
)
BARE_OPTION = re.compile(r"--?[A-Za-z][\w-]*")
START_SECONDS = {"native": 0.001, "sanitized": 0.005, "python": 0.01, "library": 0.05, "java": 0.05}
JAVA_VARIABLES = {"LC_ALL": "C.UTF-8"}  # or it cannot open a path that is not ASCII
SANITIZER_VARIABLES = {
    # Leaks and oversized requests are no faults on a judge; our host library is loaded before ASan's.
    "ASAN_OPTIONS": "detect_leaks=0:verify_asan_link_order=0:handle_abort=1:allocator_may_return_null=1",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}


class Purpose(Enum):
    PLAIN = auto()
    SANITIZED = auto()
    GENERATOR = auto()  # it gets a seed, and its random draws are ours
    UNHOOKED_GENERATOR = auto()  # it gets a seed, and no more

    @property
    def is_generator(self) -> bool:
        return self in (Purpose.GENERATOR, Purpose.UNHOOKED_GENERATOR)


def own_script(name: str, declaration: Path | None) -> ProgramSpec:
    """One of harness/scripts, which run a declaration's code with a core and limits of its own."""
    shown = declaration.name if declaration else "(inferred)"
    return ProgramSpec(shown, SCRIPTS, SCRIPTS / f"{name}.py", (str(declaration or ""),), sys.executable)


class Builder:
    """Safe to use from several threads."""

    def __init__(self, arena: Arena, overrides: Overrides) -> None:
        self.compiler = Compiler(arena)
        self._arena = arena
        self._overrides = overrides

    def build(self, spec: ProgramSpec, megabytes: int, purpose: Purpose = Purpose.PLAIN) -> Program:
        generator = purpose.is_generator
        if spec.path is None:
            return _command(spec, generator)
        path = spec.path
        language = language_of(path, self._overrides)
        try:
            if language and path.stat().st_size > LARGEST_SOURCE:
                raise DuipaiError(f"{spec.name} is larger than {LARGEST_SOURCE >> 20} MB")
            text = path.read_bytes()
        except OSError as error:
            raise DuipaiError(f"cannot read {path}: {error.strerror}") from None
        again = partial(self.build, megabytes=megabytes, purpose=purpose)
        if not generator and (driven := build_driven(spec, text, language, again)):
            return driven
        arguments = _arguments(spec.arguments, spec.home, generator)
        if generator and b"testlib" in text and SEED not in spec.arguments:
            arguments = _with_seed_before_options(arguments)
        if language is None:
            if not os.access(path, os.X_OK):
                raise DuipaiError(
                    f"{spec.name} is not executable, and no language has the suffix {path.suffix!r}"
                )
            launches = self._native_launches([str(path), *arguments], purpose is Purpose.GENERATOR)
            program = Program(spec, launches, (path,), text)
            program.is_native = program.differs_by_process = True
        elif language.host == "python":
            program = self._python(spec, text, language, arguments, purpose)
        else:
            program = self._from_language(
                spec, text, language, arguments, megabytes=megabytes, purpose=purpose
            )
        program.is_hooked = purpose is Purpose.GENERATOR and bool(
            language is None or language.sanitize or language.host == "python"
        )
        if any(SEED in word and word != SEED for word in arguments):
            del program.launches[:-1]  # a host replaces whole words only
        return program

    def can_sanitize(self, spec: ProgramSpec) -> bool:
        language = spec.path and language_of(spec.path, self._overrides)
        return bool(language and language.sanitize)

    def _from_language(
        self,
        spec: ProgramSpec,
        text: bytes,
        language: Language,
        arguments: list[str],
        *,
        megabytes: int,
        purpose: Purpose,
    ) -> Program:
        path = spec.path
        assert path
        values: dict[str, object] = {"source": path, "folder": path.parent, "memory": megabytes}
        if language.interpreter:
            values["interpreter"] = find_tool(language.interpreter, spec.name)
        sanitize = purpose is Purpose.SANITIZED and bool(language.sanitize)
        hooked = purpose is Purpose.GENERATOR and bool(language.sanitize)
        if sanitize:  # making a second precompiled header would take longer than most searches
            language = replace(language, header="")
        files = [path, *spec.other_files]
        if language.compile:
            flags = [*language.flags, *(language.sanitize if sanitize else ())]
            others = [*(f"-I{folder}" for folder in spec.include_folders), *map(str, spec.other_files)]
            draws = self._library("draws") if hooked else None

            def hooks(folder: Path) -> list[str]:
                linked = ["-Wl,--no-as-needed", str(draws), "-Wl,--as-needed"]
                return [*control.generator_flags(path, text, bool(language.header), folder), *linked]

            entry = self.compiler.compile(
                path, text, language, flags, others=others, hooks=hooks if draws else None
            )
            values |= {"build": entry.folder, "output": entry.folder / "program"}
            files += [file for file in entry.inputs if not str(file).startswith(SYSTEM_FOLDERS)]
        if language.host == "java":
            values["class"] = java_class(text)[1]
        command = fill(language.run, () if language.compile else language.flags, values) + arguments
        command[0] = find_tool(command[0], spec.name)
        if language.host == "native":
            launches = self._native_launches(command, hooked, sanitize)
        else:
            launches = [Launch(RunMode.FRESH, command, JAVA_VARIABLES if language.host == "java" else {})]
        program = Program(spec, launches, tuple(files), text, sanitized=sanitize)
        program.build_folder = entry.folder if language.compile else None
        program.heap_limited = any("{memory}" in word for word in language.run)
        if language.host == "java" and not JAVA_LASTING.search(text):
            launches[:0] = self._java_launches(language, values, arguments)
            program.differs_by_process = bool(JAVA_SALTED.search(text))
            program.pure = not JAVA_UNSTEADY.search(text)
        if language.host == "native":
            program.is_native = program.differs_by_process = True
            program.pure = not NATIVE_UNSTEADY.search(text)
        return program

    def _java_launches(
        self, language: Language, values: dict[str, object], arguments: list[str]
    ) -> list[Launch]:
        if not system.CAN_RUN_WARM:
            return []
        path = GUEST / "DuipaiHost.java"
        try:
            host = self.compiler.compile(path, path.read_bytes(), language, language.flags)
        except CompileError:
            return []
        java, *rest = fill(language.run, (), values | {"build": host.folder, "class": path.stem})
        command = [java, "-Xmn16m", *rest, str(values["build"]), str(values["class"]), *arguments]
        return [Launch(RunMode.RESET, command, JAVA_VARIABLES, START_SECONDS["java"])]

    def _library(self, name: str) -> Path | None:
        """Without a C compiler the program still runs, only fresh and unhooked."""
        for language in ("c", "cpp") if system.CAN_RUN_WARM else ():
            with suppress(MissingTool, CompileError):
                return self.compiler.library(name, languages(self._overrides)[language])
        return None

    def _native_launches(self, command: list[str], hooked: bool, sanitized: bool = False) -> list[Launch]:
        variables = SANITIZER_VARIABLES if sanitized else {}
        with open(command[0], "rb") as executable:
            if not system.takes_preloads(executable.read(4096)):
                return [Launch(RunMode.FRESH, command, variables)]
        draws = [library] if hooked and (library := self._library("draws")) else []
        fresh = Launch(RunMode.FRESH, command, variables | (system.preloading(draws) if draws else {}))
        host = self._library("host")
        if host is None:
            return [fresh]
        variables = variables | system.preloading([*draws, host]) | system.NATIVE_HOST_VARIABLES
        modes = [RunMode.FORK] if sanitized else [RunMode.RESET, RunMode.FORK]
        if sanitized:  # naming the lines of a report is slow, and only a fresh run's report is shown
            variables |= {name: f"{value}:symbolize=0" for name, value in SANITIZER_VARIABLES.items()}
        saved = START_SECONDS["sanitized" if sanitized else "native"]
        return [*(Launch(mode, command, variables, saved) for mode in modes), fresh]

    def _python(
        self,
        spec: ProgramSpec,
        text: bytes,
        language: Language,
        arguments: list[str],
        purpose: Purpose,
    ) -> Program:
        assert spec.path
        script = path = spec.path
        if not CODING_LINE.match(text) and as_utf8(text) != text.removeprefix(b"\xef\xbb\xbf"):
            script = _utf8_copy(path, text)
        folders = list(dict.fromkeys([path.parent, spec.home]))
        chosen = spec.interpreter or language.interpreter or _named_interpreter(text)
        try:
            scan = python_scan.scan(
                path, script.read_bytes(), [*folders, *map(Path, search_path("PYTHONPATH"))]
            )
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            if not chosen:
                raise CompileError(f"{spec.name} does not compile: {type(error).__name__}: {error}") from None
            scan = None  # another interpreter may have another syntax
        interpreter = self._interpreter(chosen or _default_python(scan), spec.name)
        variables = {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1"}
        search = [str(folder) for folder in folders if folder != script.parent]
        if scan and scan.packages & {"harness", "duipai"} and interpreter != sys.executable:
            search.append(str(self._harness_only()))
        if search:
            variables["PYTHONPATH"] = os.pathsep.join([*search, *search_path("PYTHONPATH")])

        def command(*files: Path) -> list[str]:
            first = fill(language.run, language.flags, {"interpreter": interpreter, "source": files[0]})
            return [*first, *map(str, files[1:]), *arguments]

        if scan is None:
            return Program(spec, [Launch(RunMode.FRESH, command(script), variables)], (path,), text)
        hosted = command(GUEST / "host.py", script)
        trusted = path.parent == SCRIPTS
        hooked = purpose is Purpose.GENERATOR and not trusted
        if hooked:
            variables["DUIPAI_DRAWS"] = "1"
        traits = [name for name, has in (("opens-files", scan.opens_files), ("trusted", trusted)) if has]
        warm = variables | {"DUIPAI_LIBRARIES": " ".join(scan.libraries), "DUIPAI_TRAITS": " ".join(traits)}
        modes = [RunMode.RESET, RunMode.FORK] if scan.resettable else [RunMode.FORK]
        fresh = Launch(RunMode.FRESH, hosted if hooked else command(script), variables)
        files = () if trusted else (path, *scan.files)
        texts = b"\n".join(file.read_bytes() for file in files)
        saved = START_SECONDS["python" if scan.packages <= sys.stdlib_module_names else "library"]
        launches = [*(Launch(mode, hosted, warm, saved) for mode in modes if system.CAN_RUN_WARM), fresh]
        differs = scan.differs_by_process and not trusted
        return Program(spec, launches, files, texts, pure=scan.pure, differs_by_process=differs)

    def _interpreter(self, name: str, needed_by: str) -> str:
        """The interpreter itself, not a version manager's slow wrapper."""
        found = find_tool(name, needed_by)
        with open(found, "rb") as file:
            if file.read(2) != b"#!":
                return found
        command = [found, "-c", "import sys; print(sys.executable)"]
        with self._arena.start(command, {}, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as process:
            real = os.fsdecode(process.communicate()[0]).strip()
        return real if os.path.isfile(real) else found

    def _harness_only(self) -> Path:
        """A folder from which another interpreter can import `harness`, and none of our other packages."""
        folder = self._arena.new_folder()
        (folder / "harness").symlink_to(HARNESS)
        (folder / "duipai.py").symlink_to(HARNESS / "public.py")
        return folder


def _named_interpreter(text: bytes) -> str:
    """If it is not installed the default runs, and says so if the script needs more."""
    found = SHEBANG.match(text)
    name = os.fsdecode(found[1]) if found else ""
    return shutil.which(name) or ("pypy3" in name and shutil.which("pypy3")) or ""


def _default_python(scan: python_scan.Scan | None) -> str:
    """Our own interpreter, unless the script needs a library that only the user's may have."""
    packages = (scan.packages if scan else set()) - sys.stdlib_module_names
    if all(map(importlib.util.find_spec, packages)):
        return sys.executable
    return shutil.which("python3") or sys.executable


def _utf8_copy(path: Path, text: bytes) -> Path:
    def make(folder: Path) -> list[Path]:
        (folder / path.name).write_bytes(as_utf8(text))
        return []

    return cache.cached(cache.key_of(path.name, text), make).folder / path.name


def _arguments(words: tuple[str, ...], home: Path, generator: bool) -> list[str]:
    """Programs run in a private folder, so the files that they are given need full paths."""
    arguments = [str(home / w) if re.search(r"[./]", w) and os.path.exists(home / w) else w for w in words]
    needs_seed = generator and not any(SEED in word for word in words)
    return [*arguments, SEED] if needs_seed else arguments


def _with_seed_before_options(arguments: list[str]) -> list[str]:
    """testlib would take a seed that follows `-sorted` as that option's value."""
    at = len(arguments) - 1
    while arguments[-1] == SEED and at and BARE_OPTION.fullmatch(arguments[at - 1]):
        at -= 1
    return [*arguments[:at], arguments[-1], *arguments[at:-1]]


def _command(spec: ProgramSpec, generator: bool) -> Program:
    text = spec.command or ""
    words = shlex.split(text)
    files = tuple(spec.home / word for word in words[1:] if os.path.isfile(spec.home / word))
    if SHELL_SYNTAX.search(text):
        command = ["/bin/sh", "-c", text, "sh", SEED] if generator else ["/bin/sh", "-c", text]
    else:
        command = [find_tool(words[0], spec.name), *_arguments(tuple(words[1:]), spec.home, generator)]
    # `java Main` and `python3 -m solve` expect to be where they were typed.
    variables = {
        name: os.pathsep.join([*search_path(name), str(spec.home)]) for name in ("CLASSPATH", "PYTHONPATH")
    }
    texts = [os.fsencode(text), *(f.read_bytes() for f in files if f.stat().st_size <= LARGEST_SOURCE)]
    return Program(spec, [Launch(RunMode.FRESH, command, variables)], files, b"\n".join(texts))
