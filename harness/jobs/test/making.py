"""Makes the inputs that are given as generator commands, and the answers that are missing, in the cache."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from harness.judging.checked import FRESH
from harness.model.errors import DuipaiError
from harness.model.target import StoredTest, Target
from harness.programs import cache
from harness.programs.program import Program
from harness.programs.runner import Invocation
from harness.search.pool import WorkerPool
from harness.search.worker import Worker

MAKING_SECONDS = 30.0  # half of what a generator or reference gets


def complete(target: Target, jobs: int) -> Target:
    """The target with a file for every input, and for every answer that the reference can give."""
    reference = target.reference if any(test.answer is None for test in target.tests) else None
    if not (reference or any(test.made_by for test in target.tests)):
        return target
    rules = replace(target.rules, time_limit=MAKING_SECONDS) if target.package else target.rules
    makers = replace(
        target, solvers=(), generators=(), validators=(), checker=None, reference=reference, rules=rules
    )
    with WorkerPool(makers, jobs) as pool:
        making = [pool.call(partial(_complete, test)) for test in target.tests]
        return replace(target, tests=tuple(future.result() for future in making))


def _complete(test: StoredTest, worker: Worker) -> StoredTest:
    built = worker.built
    if test.made_by:
        generator = built.builder.build(test.made_by, built.rules.lenient_limits.megabytes)
        made = _kept(generator, test.input.name, partial(_generate, worker, generator, test))
        test = replace(test, name=test.label, input=made, made_by=None)
    if test.answer or not built.reference:
        return test
    try:
        answer = _kept(built.reference, "answer", partial(_answer, worker, test), test.input)
    except _Unanswered:
        return test
    return replace(test, answer=answer)


def _kept(program: Program, name: str, make: Callable[[], bytes], *inputs: Path) -> Path:
    def fill(folder: Path) -> list[Path]:
        (folder / name).write_bytes(make())
        return [*program.files, *inputs]

    return cache.cached(cache.key_of(program.fresh.command, name, inputs), fill).folder / name


def _generate(worker: Worker, generator: Program, test: StoredTest) -> bytes:
    limits = worker.built.rules.lenient_limits
    runner = worker.judge.add_runner(generator, limits, Invocation(is_generator=True))
    try:
        run = runner.run_once(b"")
    finally:
        worker.judge.runners.remove(runner)
        runner.close()
    if run.verdict:
        command = " ".join([generator.name, *generator.spec.arguments])
        said = run.stderr[-400:].decode(errors="replace")
        raise DuipaiError(f"`{command}` failed to make the test {test.label}: {run.cause}\n{said}".strip())
    return run.output


class _Unanswered(Exception):
    """The reference failed. The test is still run, with no judgement of the outputs."""


def _answer(worker: Worker, test: StoredTest) -> bytes:
    checked = worker.judge.check([test.read()[0]], [], FRESH)
    if not checked.answers:
        raise _Unanswered
    return checked.answers[0]
