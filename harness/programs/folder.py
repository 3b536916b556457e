"""A program's private folder, and the files in it that stand for stdin and stdout.

A name that a program reads or writes becomes a link to its input or output, so `freopen` costs nothing extra.
Input names are guessed from the program's text; the output's name is seen in the first run.
"""

import os
import re
import shutil
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from harness.model.errors import DuipaiError
from harness.model.run import OUTPUT_LIMIT
from harness.programs import system
from harness.programs.program import NamedFiles, Program

MOST_NAMES = 300
OPENS_FILES = re.compile(rb"open|fstream|File|Path|fs::|[<>] *[\w.]+\.(txt|in|out)\b|\x7fELF|\bIO\(")
FILE_NAME = re.compile(rb"""(?<![\w./\x80-\xff-])[\w./\x80-\xff-]{1,200}""")
QUOTED = re.compile(rb"""["']([^"'\n\0\\%]{1,200})["']""")
STEM = re.compile(rb"""["'(](\w{1,40})["')]""")
REOPENED_STDIN = re.compile(
    rb"""freopen\s*\(\s*"([^"\n\0]+)"[^;]*?stdin|stdin\s*=\s*open\(\s*["']([^"'\n\0]+)"""
)
INPUT_NAME = re.compile(r"(.*/)?(.+\.inp?|(.*[\W_])?(in|input|data|test)\d*\.(txt|dat))", re.IGNORECASE)
OUTPUT_NAME = re.compile(r"(.*/)?(.+\.(out|ans|ou)|.*(out|ans|res).*\.txt|output)", re.IGNORECASE)
LOG_NAME = re.compile(r"(^|[\W_])(log|err|error|stderr|debug|dbg|tmp|temp)([\W_\d]|$)", re.IGNORECASE)


def _names(pattern: re.Pattern[bytes], text: bytes) -> list[str]:
    found = (match[match.lastindex or 0] for match in pattern.finditer(text))
    return [name.decode(errors="surrogateescape") for name in dict.fromkeys(found)]


def _is_private(name: str) -> bool:
    """Whether a name stays inside the folder, or the one above it, which is private too."""
    return not Path(name).anchor and Path(os.path.normpath(name)).parts[:2] != ("..", "..")


def may_use_files(program: Program) -> bool:
    return program.spec.path is None or bool(OPENS_FILES.search(program.text))


def likely_inputs(program: Program) -> list[str]:
    text = program.text
    names = [name for name in _names(FILE_NAME, text) if INPUT_NAME.fullmatch(name) and "/." not in name[2:]]
    # System.in and the like are code, not file names.
    names = [name for name in names if name != "System.in"] + _names(REOPENED_STDIN, text)
    for suffix in re.findall(rb"""["'}](\.inp?)["']""", text, re.IGNORECASE)[:1]:  # name + ".in"
        names += [stem + suffix.decode() for stem in _names(STEM, text)]
    return [name for name in names if _is_private(name)][:MOST_NAMES]


def possible_inputs(program: Program) -> list[str]:
    """For a program that reads neither stdin nor a likely name."""
    names = [name for name in _names(QUOTED, program.text) if re.fullmatch(r".*\w\.(txt|dat|data)", name)]
    return [name for name in names if _is_private(name) and not OUTPUT_NAME.fullmatch(name)][:MOST_NAMES]


def outside_input(program: Program) -> str | None:
    """A file that the program may be reading in place of our input, and that we cannot stand in for."""
    names = _names(REOPENED_STDIN, program.text) + list(
        filter(INPUT_NAME.fullmatch, _names(QUOTED, program.text))
    )
    return next((name for name in names if not _is_private(name) and not name.startswith("/dev/")), None)


def named_in(text: bytes, home: Path) -> dict[str, Path]:
    """Each word of a text that could name a file near `home`, with that file's path."""
    return {name: home / name for name in _names(FILE_NAME, text[: 1 << 20]) if _is_private(name)}


def neighbours(program: Program) -> dict[str, Path]:
    """The files near a program that it may open, whether or not they exist."""
    spec = program.spec
    if may_use_files(program) or program.text.startswith(b"#!") or program.name[-3:] == ".sh":
        return named_in(program.text, spec.path.parent if spec.path else spec.home)
    return {}


def is_copied(neighbour: Path) -> bool:
    return os.path.isfile(neighbour) and neighbour.stat().st_size <= OUTPUT_LIMIT


def _is_link(path: Path) -> bool:
    return path.is_symlink() or (path.is_file() and path.stat().st_nlink > 1)


class Folder:
    def __init__(self, root: Path, program: Program) -> None:
        self.root = root
        self.path = root / "run"
        self._program = program
        self._before: dict[str, int] = {}

    def lay_out(
        self, links: dict[str, str], copies: dict[str, bytes] | None = None, absent: Collection[str] = ()
    ) -> None:
        """Start again with these links and files, and with the neighbours that the program names."""
        shutil.rmtree(self.root, ignore_errors=True)
        self.path.mkdir(parents=True, exist_ok=True)
        for name, target in links.items():
            with suppress(OSError):
                system.link(self._place(name), target)
        for name, content in (copies or {}).items():
            with suppress(OSError):
                self._place(name).write_bytes(content)
        self._copy_neighbours(absent)
        self._before = self._dates()

    def _place(self, name: str) -> Path:
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def _copy_neighbours(self, absent: Collection[str]) -> None:
        """Copies, not links: a program must never write to the user's own files."""
        for name, original in neighbours(self._program).items():
            if name not in absent and not os.path.lexists(self.path / name):
                with suppress(OSError):
                    if OUTPUT_NAME.fullmatch(name):
                        self._place(name)
                    elif is_copied(original):
                        shutil.copy(original, self._place(name))

    def _dates(self) -> dict[str, int]:
        files = (path for path in self.root.rglob("*") if path.is_file() and not _is_link(path))
        dates = {}
        for path in files:
            dates[os.path.relpath(path, self.path).replace(os.sep, "/")] = path.stat().st_mtime_ns
            os.utime(path, ns=(0, 0))
        return dates

    def opened(self) -> list[str]:
        """The laid-out files that were read, where the file system notes that. Call it before `written`."""
        paths = {name: self.path / name for name in self._before}
        return [name for name, path in paths.items() if path.is_file() and path.stat().st_atime_ns]

    def written(self) -> list[str]:
        """The files that were made or changed since the folder was laid out."""
        return sorted(name for name, date in self._dates().items() if date or name not in self._before)

    def read(self, name: str) -> bytes:
        with open(self.path / name, "rb") as file:
            return system.as_printed(file.read(OUTPUT_LIMIT))

    def is_link(self, name: str) -> bool:
        return _is_link(self.path / name)

    def choose_output(self, written: list[str], stdout: bytes, is_generator: bool) -> NamedFiles:
        """Where the program put its answer, given what its first run wrote."""
        answers = [name for name in written if not LOG_NAME.search(name)]
        usual = [n for n in answers if OUTPUT_NAME.fullmatch(n) or (is_generator and INPUT_NAME.fullmatch(n))]
        if stdout.strip():
            rivals = [name for name in usual if self.read(name).split() not in ([], stdout.split())]
            if not rivals:
                return NamedFiles()
            if is_generator:  # it prints progress, and writes the input
                return NamedFiles(output=rivals[0], silenced=True)
            raise DuipaiError(
                f"{self._program.name} writes to both stdout and {rivals[0]}: "
                f"pass --output-file {rivals[0]} or --output-file - to say which is the answer"
            )
        candidates = usual or answers
        candidates = [name for name in candidates if self.read(name).strip()] or candidates
        if len(candidates) > 1:
            inputs = [name for name in candidates if INPUT_NAME.fullmatch(name)]
            if not is_generator or len(inputs) != 1:
                advice = (
                    "it should write one input" if is_generator else "pass --output-file to name the answer"
                )
                raise DuipaiError(f"{self._program.name} writes {', '.join(candidates[:5])}: {advice}")
            candidates = inputs
        return NamedFiles(output=candidates[0] if candidates else None)
