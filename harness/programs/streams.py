"""The files through which one worker talks to one program."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from harness.model.run import OUTPUT_LIMIT, Run
from harness.model.verdict import Verdict
from harness.programs import system

KEPT_BYTES = 1 << 16
EXCEPTION_PATTERNS = (
    re.compile(rb":\d+: runtime error: ((?:[a-z]+ )*[a-z]+)"),
    re.compile(rb"ERROR: (\w+Sanitizer: [\w-]+)"),
    re.compile(rb"(?s:Traceback \(most recent call last\).*)^([A-Za-z_][\w.]*)(?::|$)", re.MULTILINE),
    re.compile(rb'^Exception in thread "[^"\n]*" ([\w.$]+)', re.MULTILINE),
    re.compile(rb"terminate called after throwing an instance of '([^'\n]+)'"),
    re.compile(rb"uncaught exception of type ([\w:]*\w)"),
    re.compile(rb"^(Assertion failed)", re.MULTILINE),
    re.compile(rb"^(\w+Error|Error(?=: .*\n    at ))\b", re.MULTILINE),
    re.compile(rb"^(?:thread '.*)?\b(panic)(?:ked|:)", re.MULTILINE),
)
OUT_OF_MEMORY = "java.lang.OutOfMemoryError"


class Scratch:
    """One file."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.fd, self.path = system.scratch_file(folder)

    def size(self) -> int:
        return os.fstat(self.fd).st_size

    def write(self, content: bytes) -> None:
        if content:
            os.lseek(self.fd, 0, os.SEEK_SET)
        os.ftruncate(self.fd, os.write(self.fd, content) if content else 0)

    def read(self, most: int = OUTPUT_LIMIT, start: int = 0) -> bytes:
        os.lseek(self.fd, start, os.SEEK_SET)
        return os.read(self.fd, min(most, self.size()))

    def read_ends(self) -> bytes:
        """All of a short file, or the start and the end of a long one."""
        size = self.size()
        if size <= KEPT_BYTES:
            return self.read()
        half = KEPT_BYTES // 2
        return self.read(half) + b"\n...\n" + self.read(half, size - half)

    def close(self) -> None:
        os.close(self.fd)
        if Path(self.path).parent == self._folder:  # a file in memory has no name to delete
            with suppress(OSError):
                os.unlink(self.path)


class Streams:
    """The first input is stdin and the first output is stdout. A program opens any others by their paths."""

    def __init__(self, folder: Path, inputs: int, outputs: int, merged: bool = False) -> None:
        """If `merged`, stderr goes to stdout's file."""
        self.inputs = [Scratch(folder) for _ in range(inputs)]
        self.outputs = [Scratch(folder) for _ in range(outputs)]
        self.stderr = self.outputs[0] if merged else Scratch(folder)
        self.merged = merged
        self.reopened = False  # the program opens stdout's file by a name
        self.silenced = False
        self.prompt = b""  # which the system prints for the program, and is no part of its answer

    @property
    def files(self) -> list[Scratch]:
        return [*self.inputs, *self.outputs, self.stderr]

    def standard(self) -> system.Standard:
        """How to open descriptors 0, 1 and 2."""
        stdout = os.devnull if self.silenced else self.outputs[0].path
        writing = os.O_WRONLY | os.O_APPEND if self.merged else os.O_WRONLY
        return [(0, self.inputs[0].path, os.O_RDONLY), (1, stdout, writing), (2, self.stderr.path, writing)]

    def load(self, texts: Sequence[bytes]) -> None:
        """Fill the inputs, and empty the rest."""
        for number, file in enumerate(self.files):
            file.write(texts[number] if number < len(texts) else b"")

    def answer(self, printed: bytes) -> bytes:
        """What the program meant, so that an input or an answer is the same on every system."""
        text = system.as_printed(printed)
        return text.replace(self.prompt, b"") if self.prompt else text

    def flooded(self) -> str | None:
        if self.outputs[0].size() >= OUTPUT_LIMIT:
            return "stdout"
        return "stderr" if self.stderr.size() >= OUTPUT_LIMIT else None

    def ended(self, status: int, expected: int, broken: tuple[Verdict, str] | None = None) -> Run:
        """The run that has just left its output in these files. `broken` is a limit that stopped it."""
        stderr = system.as_printed(self.stderr.read_ends())
        if stream := self.flooded():
            cause = f"wrote more than {OUTPUT_LIMIT >> 20} MB to {stream}"
            return Run(self.outputs[0].read(KEPT_BYTES), stderr, status, Verdict.OUTPUT_LIMIT, cause)
        if broken is None and status != expected:
            cause = _cause(status, stderr)
            broken = (Verdict.MEMORY_LIMIT if cause == OUT_OF_MEMORY else Verdict.RUNTIME_ERROR, cause)
        if broken:
            return Run(self.answer(self.outputs[0].read(16 * KEPT_BYTES)), stderr, status, *broken)
        return Run(self.answer(self.outputs[0].read()), stderr, status)

    def close(self) -> None:
        for file in set(self.files):
            file.close()


def _cause(status: int, stderr: bytes) -> str:
    """The exception, signal or exit code: the same words for the same fault on any input."""
    found = next(
        filter(None, (pattern.search(stderr[-KEPT_BYTES // 2 :]) for pattern in EXCEPTION_PATTERNS)), None
    )
    exception = found[1].decode(errors="replace") if found else ""
    name = system.crash_name(status)
    if name is None:
        return exception or f"exit code {status}"
    return f"{name} ({exception})" if exception else name
