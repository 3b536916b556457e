"""Answer the input on stdin. Nothing but the answer goes to stdout."""

import sys
from argparse import Namespace
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from functools import partial

from harness.cli import options, picking
from harness.judging.built import declared_problem
from harness.model.errors import DuipaiError, InvalidInput
from harness.model.run import Run
from harness.model.target import Target, as_typed
from harness.model.verdict import Verdict
from harness.reporting.text import printable
from harness.search.pool import WorkerPool
from harness.targets.choosing import Flags

RAISED_BY = {Verdict.TIMEOUT: "--time-limit", Verdict.MEMORY_LIMIT: "--memory-limit"}


def execute(arguments: Namespace) -> int:
    flags = options.flags_of(arguments)
    with redirect_stdout(sys.stderr):  # a declaration may print
        target, (solver,) = picking.choose_solvers(arguments.target, [arguments.solver], flags)
        text = as_typed(options.read_text(arguments.input))
        # An answer is wanted, not a verdict, so only the limits that flags set are held to exactly.
        patient = Flags(rules=flags.rules).apply(picking.lenient(target))
        vet = bytes if arguments.no_validate else partial(_vetted, target)
        run, fault = picking.answer(patient, solver, text, vet)
    if fault:
        advice = f"\n{RAISED_BY[run.verdict]} allows more." if run.verdict in RAISED_BY else ""
        print(f"error: {printable(fault)}{advice}", file=sys.stderr)
        return 2 if solver == target.reference else 1
    sys.stderr.write(printable(run.stderr))
    if solver != target.reference:
        _warn_of_limits(target, solver.name, run)
    sys.stdout.buffer.write(run.output)
    return 0


def _vetted(target: Target, text: bytes) -> bytes:
    """The input in its declared layout, on which a solver that reads by lines relies."""
    if target.validators:
        with WorkerPool(replace(picking.reduced_to(target), validators=target.validators), 1) as pool:
            if failure := pool.call(lambda worker: picking.rejection(worker.judge, text)).result():
                said = failure.run.stderr.decode(errors="replace").strip()[-400:] or failure.cause
                raise DuipaiError(f"the validator {failure.program} rejects the input: {said}")
    problem = declared_problem(target)
    if problem is None:
        return text
    try:
        return problem.canonical(text)
    except InvalidInput as error:
        # Statements mostly promise tokens, not lines, and a copy from a web page may have lost its breaks.
        with suppress(InvalidInput):
            text = problem.canonical(text, any_layout=True)
            print(printable(f"note: read regardless of line breaks ({error})"), file=sys.stderr)
            return text
        raise DuipaiError(f"the input breaks the format of {target.name}: {error}") from None


def _warn_of_limits(target: Target, name: str, run: Run) -> None:
    limit = target.rules.time_limit
    if run.seconds > limit and not target.rules.sanitize:
        warning = f"warning: {name} took {run.seconds:.1f} s, over the time limit of {limit:g} s"
        print(printable(warning), file=sys.stderr)
