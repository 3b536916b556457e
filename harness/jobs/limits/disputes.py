"""From failures on large inputs to findings. Each one's target holds only what can judge it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from harness.findings.shrink import explained, unshrunk
from harness.jobs.limits.steps import takes_size, with_size
from harness.jobs.limits.trial import Trial
from harness.jobs.settler import Settler
from harness.judging.checked import RunOptions
from harness.model.failure import Failure, Role
from harness.model.finding import Finding
from harness.model.spec import ProgramSpec
from harness.model.verdict import Verdict
from harness.search.pool import WorkerPool


@dataclass
class Dispute:
    """Two solvers that cannot both be right. `trial` is their first disagreement."""

    trial: Trial
    one: str
    other: str
    inputs: list[bytes] = field(default_factory=list)


def settle_failure(pool: WorkerPool, settler: Settler, trial: Trial, failure: Failure) -> Failure:
    """Save a solver's failure, and return it as shrunk."""
    reference = None if trial.answer is None else pool.built.target.reference
    return settler.keep(pool.built, _shrunk(pool, settler, trial, failure, reference)).failure


def settle_dispute(pool: WorkerPool, settler: Settler, dispute: Dispute) -> list[Failure]:
    """Shrink a disagreement until the reference can decide it. Returns the failures that it proves."""
    built, trial, one, other = pool.built, dispute.trial, dispute.one, dispute.other
    run, answer = trial.runs[other], trial.runs[one].output
    failure = Failure(Role.SOLVER, other, Verdict.WRONG_ANSWER, "", trial.text, run, expected=answer)
    # A checker may blame the stand-in reference instead, and shrinking cannot follow that.
    verdict = pool.call(
        lambda worker: worker.judge.judge_output(other, trial.text, run.output, answer)
    ).result()
    if verdict and verdict.role is Role.SOLVER:
        finding = _shrunk(pool, settler, trial, failure, built.solvers[one].spec)
    else:
        finding = unshrunk(built, failure)
        finding = replace(finding, target=replace(finding.target, reference=built.solvers[one].spec))
    text, wrong = finding.failure.input, []
    with _unless_interrupted(settler):
        wrong = [] if settler.outcome.interrupted else _ask_reference(pool, text, [one, other])
    for failure in wrong:
        judged = explained(pool, unshrunk(built, replace(failure, origin=trial.origin)))
        settler.keep(
            built, replace(finding, target=judged.target, failure=judged.failure, command=judged.command)
        )
    if not wrong:
        cause = f"it disagrees with {one}; either may be the wrong one"
        settler.keep(built, replace(finding, failure=replace(finding.failure, cause=cause)))
    dispute.inputs.append(text)
    return wrong


def _ask_reference(pool: WorkerPool, text: bytes, solvers: list[str]) -> list[Failure]:
    if not pool.built.reference:
        return []
    options = RunOptions(fresh=True, reference_cutoff=pool.built.rules.time_limit)
    failures = list(filter(None, (pool.judge_once(name, (text, None), options) for name in solvers)))
    return failures if all(failure.role is Role.SOLVER for failure in failures) else []


def _shrunk(
    pool: WorkerPool, settler: Settler, trial: Trial, failure: Failure, reference: ProgramSpec | None
) -> Finding:
    target, size = replace(pool.built.target.only(failure.program), reference=reference), trial.step.size
    if size is not None and any(map(takes_size, target.generators)):
        target = replace(target, generators=tuple(with_size(spec, size) for spec in target.generators))
    failure = replace(failure, origin=trial.origin)
    finding = replace(unshrunk(pool.built, failure), target=replace(target, tests=()))
    if not (failure.verdict.is_limit or settler.outcome.interrupted):
        with _unless_interrupted(settler), WorkerPool(target, settler.settings.jobs) as own:
            finding = settler.shrink(own, failure)
    return finding


@contextmanager
def _unless_interrupted(settler: Settler) -> Iterator[None]:
    """After Ctrl-C the findings are still saved, as they are."""
    try:
        yield
    except KeyboardInterrupt:
        settler.outcome.interrupted = True
