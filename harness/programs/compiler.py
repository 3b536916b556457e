"""Compiles sources through the cache, with a precompiled header where the language has one."""

import os
import re
import subprocess
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from harness.model.errors import DuipaiError
from harness.programs import cache, compiler_warnings, system
from harness.programs.arena import Arena, Cancelled
from harness.programs.languages import Language, fill, find_tool

GUEST = Path(__file__).parent / "guest"
COMPILE_SECONDS = 120
SHOWN_LINES = 25
QUOTED_INCLUDE = re.compile(rb'^\s*#\s*include\s*"([^"\n\0]+)"', re.MULTILINE)
ExtraFlags = Callable[[Path], list[str]]


class CompileError(DuipaiError):
    pass


def java_class(text: bytes) -> tuple[str, str]:
    """The file name that javac insists on, and the class to run."""
    literal = r'//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\''
    code = re.sub(literal, " ", text.decode("utf-8-sig", "replace"))
    public, main, current, depth = None, None, "Main", 0
    parts = r"[{}]|(public\s+(?:\w+\s+)*?)?\b(?:class|enum|interface|record)\s+(\w+)|void\s+main\s*\("
    for found in re.finditer(parts, code):
        if found[0] in "{}":
            depth += 1 if found[0] == "{" else -1
        elif found[2] and depth == 0:
            current = found[2]
            public = current if found[1] else public
        elif not found[2] and (main is None or current == public):
            main = current
    package = re.search(r"^\s*package\s+([\w.]+)", code, re.MULTILINE)
    return public or main or current, (f"{package[1]}." if package else "") + (main or current)


def as_utf8(text: bytes) -> bytes:
    """For tools that refuse a BOM, or a comment in another encoding."""
    return text.decode("utf-8-sig", "replace").encode()


class Compiler:
    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._wanted_headers: dict[str, Callable[[], object]] = {}

    def compile(
        self,
        path: Path,
        text: bytes,
        language: Language,
        flags: Sequence[str],
        *,
        others: Sequence[str] = (),
        hooks: ExtraFlags | None = None,
    ) -> cache.CacheEntry:
        """Build a source. `others` are further sources and folders of headers, as the compiler takes them.

        `hooks` adds flags, which are left out if the source does not compile with them.
        """
        tool = find_tool(language.compiler or language.compile[0], path.name)
        hook_stamps = hooks and [
            cache.stamp(file) for file in (*sorted(GUEST.glob("draws.*")), GUEST.parent / "control.py")
        ]
        key = cache.key_of(tool, cache.stamp(tool), language, flags, others, str(path), text, hook_stamps)

        def make(folder: Path) -> list[Path]:
            source = path
            if language.host == "java" or (language.utf8 and as_utf8(text) != text):
                name = f"{java_class(text)[0]}.java" if language.host == "java" else path.name
                source = folder / name
                source.write_bytes(as_utf8(text))
            values = {"compiler": tool, "source": source, "folder": path.parent, "build": folder}
            values |= {"output": folder / "program", "depfile": folder / "program.d"}

            def attempt(own: Sequence[str], added: Sequence[str]) -> str | None:
                header = self._header_flags(tool, language, own, text) if own == flags else []
                command = fill(language.compile, [*own, *header, *added, *others], values)
                return self._run(command, path.parent, folder / compiler_warnings.LOG)

            if not hooks or self._with_retries(attempt, language, flags, hooks(folder)) is not None:
                errors = self._with_retries(attempt, language, flags, [])
                if errors is not None:
                    raise CompileError(
                        f"{path.name} does not compile:\n{errors.replace(str(source), str(path))}"
                    )
            if path.read_bytes() != text:
                raise CompileError(f"{path.name} was saved while it was being compiled; run again")
            return _inputs(path, text, language, [*flags, *others], folder)

        with self._locks[key]:
            return cache.cached(key, make)

    @staticmethod
    def _with_retries(
        attempt: Callable[[Sequence[str], Sequence[str]], str | None],
        language: Language,
        flags: Sequence[str],
        added: list[str],
    ) -> str | None:
        """None on success, else the first attempt's errors. A standard that the user chose is kept."""
        if language.sanitize:
            added = ["-idirafter", str(GUEST / "include"), *compiler_warnings.asking(flags), *added]
        errors = attempt(flags, added)
        if errors is None:
            return None
        chose_standard = any(flag.startswith("-std=") for flag in flags)
        for retry in language.retry:
            if chose_standard and any(flag.startswith("-std=") for flag in retry["flags"]):
                continue
            if re.search(retry["when"], errors) and attempt([*flags, *retry["flags"]], added) is None:
                return None
        return errors

    def library(self, name: str, language: Language) -> Path:
        """One of our guest C files, as a shared library."""
        tool, source = find_tool(language.compiler, name), GUEST / f"{name}.c"
        output = f"libduipai-{name}.so"

        def make(folder: Path) -> list[Path]:
            command = [tool, "-x", "c", "-O2", "-shared", "-fPIC", "-pipe", str(source), "-o", output]
            if errors := self._run([*command, f"-Wl,-soname,{output}", "-ldl"], folder):
                raise CompileError(errors)
            return []

        key = cache.key_of(tool, cache.stamp(tool), source.read_bytes())
        with self._locks[key]:
            return cache.cached(key, make).folder / output

    def _header_flags(self, tool: str, language: Language, flags: Sequence[str], text: bytes) -> list[str]:
        """Use the precompiled header. Making it costs three compiles, so a first build does without."""
        if not language.header or language.header.encode() not in text or "clang" in os.path.realpath(tool):
            return []
        key = cache.key_of(tool, cache.stamp(tool), flags, language.header)

        def make(folder: Path) -> list[Path]:
            header = folder / language.header
            header.parent.mkdir(parents=True, exist_ok=True)
            (folder / "all.h").write_text(f"#include <{language.header}>\n")
            command = [
                tool,
                *flags,
                "-x",
                "c++-header",
                "all.h",
                "-MD",
                "-MF",
                "all.d",
                "-o",
                f"{header}.gch",
            ]
            if errors := self._run(command, folder):
                raise CompileError(errors)
            # GCC opens this when the header is included twice, or too late for the compiled form.
            header.write_text(f"#pragma GCC system_header\n#include_next <{language.header}>\n")
            return [folder / path for path in cache.read_depfile(folder / "all.d")]

        with self._locks[key]:
            entry = cache.look_up(key)
            asked = cache.cache_folder() / f"{key}.asked"
            if not entry and (key in self._wanted_headers or not asked.exists()):
                asked.touch()
                self._wanted_headers[key] = lambda: cache.cached(key, make)
                return []
            try:
                return ["-I", str((entry or cache.cached(key, make)).folder)]
            except CompileError:
                return []

    def make_headers_in_background(self) -> None:
        """Make the headers that builds did without, for as long as this arena lasts."""

        def work(key: str) -> None:
            with self._locks[key], suppress(DuipaiError, Cancelled, OSError):
                self._wanted_headers.pop(key)()

        for key in list(self._wanted_headers):
            threading.Thread(target=work, args=(key,)).start()

    def _run(self, command: list[str], folder: Path, log: Path | None = None) -> str | None:
        """None on success, else what the tool said. `log` keeps what it said on success."""
        variables = {"TMPDIR": str(self._arena.folder), "LC_ALL": "C.UTF-8"}
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with self._arena.start(command, variables, cwd=folder, **streams) as process:
            try:
                said = process.communicate(timeout=COMPILE_SECONDS)[0]
            except subprocess.TimeoutExpired:
                system.kill_group(process.pid)
                raise CompileError(f"{command[0]} did not finish in {COMPILE_SECONDS} s") from None
            except BaseException:
                system.kill_group(process.pid)
                raise
        self._arena.check()
        if process.returncode == 0:
            if log and said:
                log.write_bytes(said)
            return None
        lines = said.decode(errors="replace").splitlines()[:SHOWN_LINES]
        return "\n".join(line[:300] for line in lines) or f"exit code {process.returncode}"


def _inputs(path: Path, text: bytes, language: Language, flags: Sequence[str], folder: Path) -> list[Path]:
    """What a build depends on besides the source, with the files that would be used if they existed."""
    names: list[str | Path] = [
        *cache.read_depfile(folder / "program.d"),
        *map(os.fsdecode, QUOTED_INCLUDE.findall(text)),
    ]
    names += [word for word in (*flags, *language.compile) if os.path.isfile(path.parent / word)]
    if language.host == "java":
        names += [f"{compiled.stem}.java" for compiled in folder.glob("*.class")]
    found = {path.parent / name for name in names} - {path}
    return sorted(file for file in found if cache.cache_folder() not in file.parents)
