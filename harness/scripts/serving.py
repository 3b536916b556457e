"""The scripts' work. It is a module so that what it has loaded lasts from one case to the next."""

import io
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache, lru_cache, partial
from itertools import islice
from pathlib import Path
from random import Random

from harness.inputs.loading import load_problem, problem_from_text
from harness.inputs.problem import Problem
from harness.model.errors import DuipaiError
from harness.model.request import Request

REJECTED, BROKEN = 1, 3  # as in testlib
MUTANTS_PER_WALK = 64


_inferred = cache(problem_from_text)


@cache
def _problem(path: str) -> Problem:
    with redirect_stdout(sys.stderr):
        return load_problem(Path(path))


@lru_cache(256)
def _maker(path: str, encoded: bytes) -> Callable[[int], bytes]:
    """What gives a request's input for a seed."""
    request = Request.decode(encoded)
    problem = _inferred(request.declaration) if request.declaration else _problem(path) if path else None
    if request.examples:
        return _mutating(request, problem)
    assert problem and request.level is not None
    family, level, constants = request.family, request.level, tuple(request.constants)
    return partial(
        problem.generate, family, level=level, full=request.full, bounds=request.bounds, constants=constants
    )


def _mutating(request: Request, problem: Problem | None) -> Callable[[int], bytes]:
    from harness.edits.declared.mutator import DeclaredMutator
    from harness.edits.text.mutator import TextMutator

    parent, *examples = (text.encode("latin-1") for text in request.examples)
    mutator = DeclaredMutator(problem, request.level) if problem else TextMutator(examples, request.validated)

    @lru_cache(1)
    def walk(number: int) -> list[bytes]:
        return list(islice(mutator.mutants(parent, Random(number)), MUTANTS_PER_WALK)) or [parent]

    def mutant(seed: int) -> bytes:
        mutants = walk(seed // MUTANTS_PER_WALK)
        return mutants[seed % len(mutants)]

    return mutant


def make_input() -> None:
    path, seed = sys.argv[1:]
    # What the user's functions print must not become part of an input.
    stdout, sys.stdout = sys.stdout, sys.stderr
    try:
        stdout.buffer.write(_maker(path, sys.stdin.buffer.read())(int(seed)))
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
