"""One input through the solvers, each in a fresh process. This runs on a worker's thread."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from harness.jobs.limits.steps import Step, takes_size, with_size
from harness.judging import compare
from harness.judging.checked import RunOptions
from harness.judging.judge import Judge
from harness.model.failure import Failure, Origin, Role
from harness.model.request import Request
from harness.model.run import Run
from harness.model.verdict import Verdict
from harness.programs.build import Purpose
from harness.programs.runner import Invocation, Results
from harness.search.weighing import is_reference_sound
from harness.search.worker import Worker
from harness.sources.declared import asking_for

BEYOND_SECONDS = 1.0
MEASURING = RunOptions(fresh=True, runs_reference=False, judges_output=False)


@dataclass
class Trial:
    step: Step
    family: str
    seed: int
    text: bytes = b""
    runs: dict[str, Run] = field(default_factory=dict)  # by solver
    reference: Run | None = None
    is_beyond_reference: bool = False  # past the sizes that the format declares for it
    failures: list[Failure] = field(default_factory=list)
    checked: set[str] = field(default_factory=set)  # the solvers whose answers something vouches for
    disputes: list[tuple[str, str]] = field(default_factory=list)  # solvers that cannot both be right

    @property
    def origin(self) -> Origin:
        if self.step.text is not None:
            return Origin(self.family, is_large=True)
        if self.step.level is None:
            return Origin(self.family, self.family, seed=self.seed, is_large=True)
        request = Request(self.family, self.step.level, True, dict(self.step.bounds))
        return replace(asking_for(request, is_large=True), seed=self.seed)

    @property
    def answer(self) -> bytes | None:
        return self.reference.output if self.reference and not self.reference.verdict else None


def run_trial(
    worker: Worker, trial: Trial, solvers: Sequence[str], with_reference: bool, cutoff: float | None = None
) -> Trial:
    """With a hurry, a solver is stopped after that many seconds, and its run is then not `fresh`."""
    built, judge = worker.built, worker.judge
    if not _generate(worker, trial):
        return trial
    text, problem = trial.text, built.problem
    if problem and trial.step.level is None:
        solvers = [name for name in built.able(text) if name in solvers]
    trial.is_beyond_reference = problem is not None and not problem.fits_level(text, problem.brute_level)
    if with_reference and built.reference:
        _ask_reference(judge, trial)
    for name in solvers:
        measure(judge, trial, name, cutoff)
    judge_answers(judge, trial)
    is_wrong = any(failure.verdict is Verdict.WRONG_ANSWER for failure in trial.failures)
    if (
        is_wrong
        and trial.is_beyond_reference
        and trial.reference
        and not is_reference_sound(worker.judge_for, text)
    ):
        trial.reference = replace(trial.reference, verdict=Verdict.RUNTIME_ERROR)
        trial.failures = [each for each in trial.failures if each.verdict is not Verdict.WRONG_ANSWER]
        trial.checked.clear()
        judge_answers(judge, trial)
    return trial


def _generate(worker: Worker, trial: Trial) -> bool:
    if trial.step.text is not None:
        trial.text = trial.step.text
        return True
    results = _run_generator(worker, trial)
    if results.outputs and results.outputs[0].strip():
        trial.text = results.outputs[0]
        return True
    run = results.fault or Run(b"", cause="it printed nothing")
    name, verdict = worker.built.generators[trial.origin.generator].name, run.verdict or Verdict.WRONG_ANSWER
    trial.failures.append(Failure(Role.GENERATOR, name, verdict, run.cause, run.output, run))
    return False


def _run_generator(worker: Worker, trial: Trial) -> Results:
    built, step, seeds = worker.built, trial.step, [trial.seed]
    spec, limits = built.generators[trial.origin.generator].spec, built.rules.lenient_limits
    if step.size is None or not takes_size(spec):
        return worker.maker.make(trial.origin, seeds, fresh=step.level is None)
    program = built.builder.build(with_size(spec, step.size), limits.megabytes, Purpose.GENERATOR)
    runner = worker.judge.add_runner(program, limits, Invocation(is_generator=True))
    try:
        return worker.maker.vetted(runner.run([b""], seeds, fresh=True))
    finally:
        built.generators[trial.family].named = program.named  # solvers may read the file that it writes
        worker.judge.runners.remove(runner)
        runner.close()


def _ask_reference(judge: Judge, trial: Trial) -> None:
    built = judge.built
    assert built.reference
    cutoff = (
        min(BEYOND_SECONDS, built.rules.time_limit) if trial.is_beyond_reference else built.rules.time_limit
    )
    checked = judge.check([trial.text], [], RunOptions(fresh=True, reference_cutoff=cutoff))
    failure = checked.failure
    trial.reference = failure.run if failure else checked.runs[built.reference.name]
    if failure:
        trial.reference = replace(failure.run, verdict=failure.verdict)
        # Only a declared format promises that the input is within the reference's reach.
        is_promised = built.problem is not None and not trial.is_beyond_reference
        if failure.role is not Role.REFERENCE or (is_promised and failure.verdict is not Verdict.TIMEOUT):
            trial.failures.append(failure)


def measure(judge: Judge, trial: Trial, solver: str, cutoff: float | None = None) -> None:
    answers = None if trial.answer is None else [trial.answer]
    checked = judge.check([trial.text], [solver], replace(MEASURING, solver_cutoff=cutoff), answers)
    if checked.failure:
        trial.failures.append(checked.failure)
    if run := checked.runs.get(solver):
        trial.runs[solver] = replace(run, output=checked.outputs[solver][0]) if checked.passed else run


def judge_answers(judge: Judge, trial: Trial) -> None:
    built, failed = judge.built, {failure.program for failure in trial.failures}
    outputs = {name: run.output for name, run in trial.runs.items() if name not in failed}
    for name, output in list(outputs.items()):
        if trial.answer is None and not built.checker:
            trial.checked |= {name} if built.interactor else set()
        elif (failure := judge.judge_output(name, trial.text, output, trial.answer)) is None:
            trial.checked.add(name)
        elif failure.role is Role.SOLVER or trial.answer is not None:  # else the checker needs an answer
            trial.failures.append(
                replace(failure, run=trial.runs[name]) if failure.program == name else failure
            )
            del outputs[name]
    if trial.answer is not None or built.interactor:
        return
    same = compare.comparison(built.rules)

    def accepts(name: str, other: str) -> bool:
        return judge.judge_output(name, trial.text, outputs[name], outputs[other]) is None

    trial.disputes = []
    for one, other in combinations(outputs, 2):
        if same(outputs[one], outputs[other]) or (accepts(one, other) and accepts(other, one)):
            trial.checked |= {one, other}
        else:
            trial.disputes.append((one, other))
