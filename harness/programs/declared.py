"""Runs a declaration's own code as an ordinary program, so that it gets a core and limits of its own."""

import io
import json
import sys
import traceback
from collections.abc import Mapping
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from harness.model.errors import DuipaiError
from harness.model.spec import ProgramSpec

if TYPE_CHECKING:
    from harness.inputs.problem import Problem

SCRIPT = Path(__file__).parent / "guest" / "call_declaration.py"
REJECTED, BROKEN = 1, 3  # as in testlib


def as_spec(declaration: Path, job: str) -> ProgramSpec:
    """`job` is "generate" or "check"."""
    return ProgramSpec(declaration.name, SCRIPT.parent, SCRIPT, (job, str(declaration)), sys.executable)


def request(family: str, level: int, full: bool = False, bounds: Mapping[str, int] | None = None) -> bytes:
    """The generator's stdin."""
    return json.dumps([family, level, full, bounds and dict(bounds)]).encode()


_read_request = cache(json.loads)


@cache
def _problem(path: str) -> "Problem":
    from harness.inputs.loading import load_problem

    with redirect_stdout(sys.stderr):
        return load_problem(Path(path))


def serve() -> None:
    job, path, *arguments = sys.argv[1:]
    # What the user's functions print must not become part of an input.
    stdout, sys.stdout = sys.stdout, sys.stderr
    try:
        if job == "generate":
            family, level, full, bounds = _read_request(sys.stdin.buffer.read())
            stdout.buffer.write(
                _problem(path).generate(family, int(arguments[0]), level, full=full, bounds=bounds)
            )
        else:
            _check(_problem(path), arguments)
    except DuipaiError as error:
        print(error, file=sys.stderr)
        sys.exit(BROKEN)


def _check(problem: "Problem", paths: list[str]) -> None:
    assert callable(problem.checker)
    given, output, answer = (Path(path).read_bytes().decode(errors="replace") for path in paths)
    try:
        with redirect_stdout(io.StringIO()):  # stderr carries the verdict's message
            said = problem.checker(given, output, answer or None)
    except (Exception, SystemExit):
        traceback.print_exc()
        sys.exit(BROKEN)
    if isinstance(said, str) or not (said is None or said):
        print(said or "rejected", file=sys.stderr)
        sys.exit(REJECTED)
