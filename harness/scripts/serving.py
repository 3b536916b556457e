"""The scripts' work. It is a module so that what it has loaded lasts from one case to the next."""

import io
import sys
import traceback
from contextlib import redirect_stdout
from functools import cache, lru_cache
from pathlib import Path

from harness.inputs.loading import load_problem
from harness.inputs.problem import Problem
from harness.inputs.request import Request
from harness.model.errors import DuipaiError

REJECTED, BROKEN = 1, 3  # as in testlib
_read_request = lru_cache(256)(Request.decode)


@cache
def _problem(path: str) -> Problem:
    with redirect_stdout(sys.stderr):
        return load_problem(Path(path))


def make_input() -> None:
    path, seed = sys.argv[1:]
    # What the user's functions print must not become part of an input.
    stdout, sys.stdout = sys.stdout, sys.stderr
    try:
        stdout.buffer.write(_read_request(sys.stdin.buffer.read()).make(_problem(path), int(seed)))
    except DuipaiError as error:
        print(error, file=sys.stderr)
        sys.exit(BROKEN)


def check() -> None:
    path, *files = sys.argv[1:]
    given, output, answer = (Path(file).read_bytes().decode(errors="replace") for file in files)
    try:
        checker = _problem(path).checker
        assert callable(checker)
        with redirect_stdout(io.StringIO()):  # only the verdict's message is to be seen
            said = checker(given, output, answer or None)
    except (Exception, SystemExit):
        traceback.print_exc()
        sys.exit(BROKEN)
    if isinstance(said, str) or not (said is None or said):
        print(said or "rejected", file=sys.stderr)
        sys.exit(REJECTED)
