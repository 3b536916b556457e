"""Runs the solvers on the stored tests in fresh processes, and keeps each verdict and time."""

import hashlib
import math
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from harness.jobs.outcome import Observer, Outcome, Settings
from harness.jobs.settler import describe_broken
from harness.judging.built import PATIENCE
from harness.judging.checked import FRESH, USUAL, RunOptions
from harness.judging.judge import Judge
from harness.model.errors import InvalidInput
from harness.model.failure import FEWER_POINTS, Doubt, Failure, Role
from harness.model.rules import MOST_SECONDS, Rules
from harness.model.run import Run
from harness.model.spec import ProgramSpec
from harness.model.standing import Mark
from harness.model.target import Case, StoredTest, Target
from harness.model.verdict import Verdict
from harness.search.pool import WorkerPool
from harness.search.worker import Worker

SECONDS_WITH_NO_LIMIT = 20.0  # for the accepted solutions, from whose times a package's limit is derived


class Marking:
    """With `lazy`, small tests go first, and a solver stops at the failure that decides its standing."""

    def __init__(self, target: Target, settings: Settings, observer: Observer, outcome: Outcome) -> None:
        self._target, self._settings, self._observer, self._outcome = target, settings, observer, outcome
        self.failures: dict[str, list[tuple[StoredTest, Failure]]] = {s.name: [] for s in target.solvers}
        self.lazy = False
        self.limits: dict[str, float] = {}  # by solver, where they are derived
        self._decided: set[str] = set()
        self._validity: dict[StoredTest, bool] = {}
        self._read = lru_cache(2 * settings.jobs)(StoredTest.read)
        # Groups share tests, and solvers share outputs: neither is judged twice.
        self._runs: dict[object, tuple[Failure | None, float]] = {}
        self._accepted: set[object] = set()
        self._best_scores: dict[object, float] = {}  # the reference's

    def mark_all(self) -> None:
        target = self._target
        tests = sorted(target.tests, key=lambda t: t.input.stat().st_size) if self.lazy else target.tests
        right = [spec for spec in target.solvers if spec.is_accepted]
        rounds = [right, [spec for spec in target.solvers if spec not in right]]
        with ExitStack() as stack:
            pool, judging = None, None
            for solvers in filter(None, rounds if target.package else [target.solvers]):
                for wanted in dict.fromkeys(test.judging for test in tests):
                    if pool is None or wanted != judging:
                        stack.close()
                        pool, judging = stack.enter_context(self._pool(target.under(wanted))), wanted
                    self._mark(pool, [test for test in tests if test.judging == judging], solvers)
                self._derive_limits()
        self._excuse_slowness()

    @property
    def _derives_limit(self) -> bool:
        package = self._target.package
        return bool(package and package.time_multiplier and not self._target.rules.time_limit_stated)

    def _pool(self, target: Target) -> WorkerPool:
        """Its limit is generous, so that one run tells a solver that is slow here from one that hangs."""
        seconds = SECONDS_WITH_NO_LIMIT if self._derives_limit else PATIENCE * target.rules.time_limit
        rules = replace(target.rules, time_limit=min(seconds, MOST_SECONDS))
        pool = WorkerPool(replace(target, generators=(), reference=None, rules=rules), self._settings.jobs)
        self._outcome.notes += [note for note in pool.built.skipped if note not in self._outcome.notes]
        for error in pool.built.build_errors:
            self._outcome.add_error(error)
        return pool

    def _derive_limits(self) -> None:
        """Python is held against Python, and the rest against the rest: judges often run it under PyPy."""
        package, marks = self._target.package, self._outcome.marks
        if not (package and self._derives_limit) or self.limits:
            return
        is_python = {spec.name: (spec.path or Path()).suffix == ".py" for spec in self._target.solvers}
        passed = [mark for mark in marks if not mark.verdict]
        for name in is_python:
            alike = [mark for mark in passed if is_python[mark.solver] == is_python[name]] or passed
            slowest = max((mark.seconds for mark in alike), default=0)
            self.limits[name] = min(SECONDS_WITH_NO_LIMIT, math.ceil(package.time_multiplier * slowest) or 1)
        limits = " or ".join(f"{limit:g} s" for limit in sorted(set(self.limits.values())))
        self._outcome.notes.append(f"No time limit is stated; the accepted solutions' times give {limits}.")

    def _excuse_slowness(self) -> None:
        """A package's limit is set from its main solution. If that is slow here, the machine may be."""
        reference = self._target.package and self._target.reference
        own = self.failures.get(reference.name, []) if reference else []
        if any(failure.verdict is Verdict.TIMEOUT for _, failure in own):
            for failures in self.failures.values():
                for at, (test, failure) in enumerate(failures):
                    if failure.verdict is Verdict.TIMEOUT and not failure.doubt:
                        failures[at] = test, replace(failure, doubt=Doubt.SLOW_REFERENCE)

    def _mark(self, pool: WorkerPool, tests: Sequence[StoredTest], solvers: Sequence[ProgramSpec]) -> None:
        checks = {t: pool.call(partial(self._why_invalid, t)) for t in tests if t not in self._validity}
        for test, check in checks.items():
            self._outcome.add_error(check.result())
            self._validity[test] = check.result() is None
        built = [spec for spec in solvers if spec.name in pool.built.solvers]
        pairs = [(test, spec) for test in tests if self._validity[test] for spec in built]
        for (test, spec), future in [(pair, pool.call(partial(self._run, *pair))) for pair in pairs]:
            self._observer.measuring(self._target.name, f"{spec.name} on {test.label}")
            if (result := future.result()) is None:
                continue
            failure, seconds = result
            if failure and failure.role is not Role.SOLVER:
                if spec.name not in self._decided:
                    broken = describe_broken(pool.built, failure, self._settings.reports)
                    self._outcome.add_error(f"on {test.label}, {broken}")
                self._decided.add(spec.name)
                continue
            if failure:
                self.failures[spec.name].append((test, failure))
            is_judged = bool(test.answer or pool.built.checker or pool.built.interactor)
            verdict = failure.verdict if failure else None
            mark = Mark(spec.name, test.label, test.group, verdict, seconds, is_judged)
            self._outcome.marks.append(mark)

    def _why_invalid(self, test: StoredTest, worker: Worker) -> str | None:
        (text, _), judge = self._read(test), worker.judge
        try:
            if worker.built.problem:
                worker.built.problem.validate(text)
        except InvalidInput as error:
            return f"{test.input} breaks the format: {error}"
        failure = judge.check([text], [], USUAL).failure and judge.check([text], [], FRESH).failure
        if failure is None:
            return None
        said = (failure.run.stderr or failure.run.output)[-300:].decode(errors="replace").strip()
        return f"the validator {failure.program} rejects {test.label} ({failure.cause}): {said}"

    def _run(
        self, test: StoredTest, spec: ProgramSpec, worker: Worker
    ) -> tuple[Failure | None, float] | None:
        case, target = self._read(test), self._target.under(test.judging)
        if spec.name in self._decided or spec.name not in worker.built.able(case[0]):
            return None
        key = _digest(case[0]), _digest(case[1] or b""), target.checker, target.interactor, target.rules
        if (key, spec.name) not in self._runs:
            self._runs[key, spec.name] = self._judge(worker.judge, spec, case, target.rules, key)
        failure, seconds = self._runs[key, spec.name]
        if failure and self.lazy and not failure.doubt and not target.demands_on(spec.name):
            if failure.verdict in spec.expected or not spec.expected:
                self._decided.add(spec.name)
        return failure, seconds

    def _judge(
        self, judge: Judge, spec: ProgramSpec, case: Case, rules: Rules, key: object
    ) -> tuple[Failure | None, float]:
        (text, answer), name = case, spec.name
        limit = self.limits.get(name, SECONDS_WITH_NO_LIMIT) if self._derives_limit else rules.time_limit
        cutoff = limit if spec.is_filed_under(Verdict.TIMEOUT) else None
        options = RunOptions(fresh=True, solver_cutoff=cutoff, judges_output=False, validates=False)
        checked = judge.check([text], [name], options, None if answer is None else [answer])
        failure = checked.failure
        run = checked.runs.get(name) or (failure.run if failure else Run(b""))
        if not failure and (answer is not None or not self._target.package):
            failure = self._judge_output(
                judge, spec, case, replace(run, output=checked.outputs[name][0]), key
            )
        cause = f"over the time limit of {limit:g} s"
        if failure and failure.role is Role.SOLVER and failure.verdict is Verdict.TIMEOUT:
            is_unstated = self._target.package and not rules.time_limit_stated
            failure = replace(failure, cause=cause, doubt=Doubt.UNSTATED_LIMIT if is_unstated else None)
        elif not failure and run.seconds > limit:
            doubt = Doubt.NEAR_LIMIT if rules.time_limit_stated else Doubt.UNSTATED_LIMIT
            failure = Failure(Role.SOLVER, name, Verdict.TIMEOUT, cause, text, run, answer, doubt=doubt)
        elif failure and failure.cause == FEWER_POINTS and self._target.package:
            failure = replace(failure, doubt=Doubt.LOWER_SCORE)
        if failure and failure.role is Role.SOLVER and spec.is_filed_under(failure.verdict):
            # Only its verdict is of use, and tests can be large.
            failure = replace(failure, input=b"", run=Run(b""), expected=None, doubt=None)
        return failure, run.seconds

    def _judge_output(
        self, judge: Judge, spec: ProgramSpec, case: Case, run: Run, key: object
    ) -> Failure | None:
        (text, answer), judging, known = case, judge.checker or judge.interaction, (key, _digest(run.output))
        if known in self._accepted:
            return None
        if failure := judge.judge_output(spec.name, text, run.output, answer):
            return failure
        if judging is None or (score := judging.latest_score) is None:
            if not (judge.checker and judge.checker.has_passes):
                self._accepted.add(known)
            return None
        # An answer file may be no output, and then only the reference's run shows what can be scored.
        if spec == self._target.reference:
            self._best_scores[key] = score
        if spec.expected and judge.built.rules.is_worse(score, self._best_scores.get(key, score)):
            return Failure(Role.SOLVER, spec.name, Verdict.WRONG_ANSWER, FEWER_POINTS, text, run, answer)
        return None


def _digest(text: bytes) -> bytes:
    return hashlib.sha256(text).digest()
