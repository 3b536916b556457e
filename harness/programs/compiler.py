"""Compiles sources through the cache, with a precompiled header where the language has one."""

import os
import re
import subprocess
import threading
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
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
NO_TESTLIB = re.compile(r"\btestlib\.h(: No such file|' file not found)")
EXECUTABLE = f"program{system.EXECUTABLE_SUFFIX}"
SYSTEM_FOLDERS = ("/usr/", "/opt/", "/Library/", "/Applications/", str(GUEST))
ExtraFlags = Callable[
    [Path, Mapping[str, str]], list[str]
]  # from the build's folder and the compiler's macros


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
        elif not found[2] and depth == 0:  # Java 25 makes a class of the whole file
            return "Main", "Main"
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
        linked: Sequence[Path] = (),
        hooks: ExtraFlags | None = None,
    ) -> cache.CacheEntry:
        """Build a source. `others` are further sources and folders of headers, as the compiler takes them.

        The flags of `hooks`, and then our own `linked` objects, are left out if it fails with them.
        """
        tool = find_tool(language.compiler or language.compile[0], path.name)
        hook_stamps = hooks and [
            cache.stamp(file) for file in (GUEST / "draws.hpp", GUEST.parent / "control.py")
        ]
        key = cache.key_of(
            tool, cache.stamp(tool), language, flags, others, str(path), text, linked, hook_stamps
        )

        def make(folder: Path) -> list[Path]:
            source = path
            is_java = path.suffix.lower() == ".java"
            if is_java or (language.utf8 and as_utf8(text) != text):
                source = folder / (f"{java_class(text)[0]}.java" if is_java else path.name)
                source.write_bytes(as_utf8(text))
            values = {"compiler": tool, "source": source, "folder": path.parent, "build": folder}
            values |= {"output": folder / EXECUTABLE, "depfile": folder / "program.d"}
            macros = self.macros(tool, path) if language.sanitize else {}
            # Old compilers take C++98 unless told. A later flag wins.
            standard = ["-std=gnu++14"] if macros.get("__cplusplus") == "199711L" else []

            def attempt(own: Sequence[str], added: Sequence[str]) -> str | None:
                header = self._header_flags(tool, language, [*standard, *own], text) if own == flags else []
                command = fill(language.compile, [*standard, *own, *header, *added, *others], values)
                return self.run(command, path.parent, folder / compiler_warnings.LOG)

            objects = tuple(map(str, linked))
            hooked = (*hooks(folder, macros), *objects) if hooks else objects
            for added in dict.fromkeys([hooked, objects, ()]):
                if (errors := self._with_retries(attempt, language, flags, added)) is None:
                    break
            if errors is not None and NO_TESTLIB.search(errors):
                raise CompileError(
                    f"{path.name} needs testlib.h: save it in {path.parent}, or in a folder that CPATH "
                    "names. It is at https://github.com/MikeMirzayanov/testlib"
                )
            if errors is not None:
                raise CompileError(f"{path.name} does not compile:\n{errors.replace(str(source), str(path))}")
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
        added: Sequence[str],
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

    def macros(self, tool: str, source: Path) -> dict[str, str]:
        """What a C or C++ compiler defines before it reads this source."""
        kind = "c" if source.suffix == ".c" else "c++"
        listed = self._arena.new_folder() / "macros"
        if self.run([tool, "-dM", "-E", "-x", kind, "-", "-o", str(listed)], listed.parent):
            return {}
        return dict(re.findall(r"#define (\w+) (.*)", listed.read_text("ascii", "replace")))

    def guest(self, name: str, language: Language, shared: bool = False) -> Path:
        """One of our C files, as an object to link or as a library to load."""
        tool, source = find_tool(language.compiler, name), GUEST / f"{name}.c"
        output = f"libduipai-{name}.so" if shared else f"{name}.o"
        kind = ["-DPRELOADED", "-shared", f"-Wl,-soname,{output}", "-ldl"] if shared else ["-c"]

        def make(folder: Path) -> list[Path]:
            command = [tool, "-x", "c", "-std=gnu11", "-O2", "-fPIC", str(source), "-o", output, *kind]
            if errors := self.run(command, folder):
                raise CompileError(errors)
            return []

        parts = [file.read_bytes() for file in (source, *sorted(GUEST.glob("*.h")))]
        key = cache.key_of(tool, cache.stamp(tool), output, parts)
        with self._locks[key]:
            return cache.cached(key, make).folder / output

    @staticmethod
    def users_files(entry: cache.CacheEntry, source: Path, language: Language) -> list[Path]:
        """A build's inputs, without those that came with the system or the compiler."""
        installed = Path(find_tool(language.compiler or language.compile[0], source.name)).parent.parent
        folders = (
            SYSTEM_FOLDERS if installed in source.parents else (*SYSTEM_FOLDERS, os.path.join(installed, ""))
        )
        return [file for file in entry.inputs if not str(file).startswith(folders)]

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
            if errors := self.run(command, folder):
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

    def run(self, command: list[str], folder: Path, log: Path | None = None) -> str | None:
        """None on success, else what the tool said. `log` keeps what it said on success."""
        variables = dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(self._arena.folder)) | {"LC_ALL": "C.UTF-8"}
        command = list(map(_for_tool, command))
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with self._arena.start(command, variables, cwd=folder, **streams) as process:
            try:
                said = process.communicate(timeout=COMPILE_SECONDS)[0]
            except subprocess.TimeoutExpired:
                system.kill_family(process.pid)
                raise CompileError(f"{command[0]} did not finish in {COMPILE_SECONDS} s") from None
            except BaseException:
                system.kill_family(process.pid)
                raise
        self._arena.check()
        if process.returncode == 0:
            if log and said:
                log.write_bytes(said)
            return None
        lines = said.decode(system.TOOL_ENCODING, "replace").splitlines()[:SHOWN_LINES]
        return "\n".join(line[:300] for line in lines) or f"exit code {process.returncode}"


def _for_tool(word: str) -> str:
    flag, name = ("-I", word[2:]) if word.startswith("-I") else ("", word)
    return word if word.isascii() or not os.path.isabs(name) else f"{flag}{system.tool_path(Path(name))}"


def _inputs(path: Path, text: bytes, language: Language, flags: Sequence[str], folder: Path) -> list[Path]:
    """What a build depends on besides the source, with the files that would be used if they existed."""
    names: list[str | Path] = [
        *cache.read_depfile(folder / "program.d"),
        *(name.decode(errors="surrogateescape") for name in QUOTED_INCLUDE.findall(text)),
    ]
    names += [word for word in (*flags, *language.compile) if os.path.isfile(path.parent / word)]
    if language.host == "java":
        names += [f"{compiled.stem}.java" for compiled in folder.glob("*.class")]
    files = (path.parent / name for name in names)
    found = {file.resolve() if "~" in str(file) else file for file in files} - {path}  # undoes `_for_tool`
    return sorted(file for file in found if cache.cache_folder() not in file.parents)
