"""What can go wrong while a declaration runs, and how to point at the user's line."""

from pathlib import Path
from types import CodeType, TracebackType

from harness.model.errors import DuipaiError


class Rejected(Exception):
    """The values so far lead to no valid input. Not an error: the caller tries others."""


def blame(error: BaseException, path: Path, line: int | None = None) -> DuipaiError:
    """Report `error` at the innermost line that belongs to the declaration `path` or a file beside it."""
    message = str(error) if isinstance(error, DuipaiError | Rejected) else f"{type(error).__name__}: {error}"
    file = str(path)
    trace: TracebackType | None = error.__traceback__
    while trace:
        name = trace.tb_frame.f_code.co_filename
        if Path(name).parent == path.parent:
            file, line = name, trace.tb_lineno
        trace = trace.tb_next
    if isinstance(error, SyntaxError) and error.filename and Path(error.filename).parent == path.parent:
        file, line, message = error.filename, error.lineno, f"{type(error).__name__}: {error.msg}"
    return DuipaiError(f"{file}:{line or 1}: {message}")


def code_of(function: object, decorator: str) -> CodeType:
    code: CodeType | None = getattr(function, "__code__", None)
    if code is None:
        raise DuipaiError(f"{decorator} decorates a function and takes options by name, but got {function!r}")
    return code
