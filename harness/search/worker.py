"""Runs batches on one core: generate, judge, audit, and confirm whatever fails."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from harness.judging.built import BuiltTarget
from harness.judging.confirm import Confirmer
from harness.judging.judge import FRESH, USUAL, Checked, Judge, RunOptions
from harness.model.errors import InvalidInput
from harness.model.failure import Failure, Role
from harness.model.run import Run
from harness.model.verdict import Verdict
from harness.programs import declared
from harness.programs.program import Program, RunMode
from harness.programs.runner import Invocation, Results, Runner
from harness.search.batch import OTHER_ANSWERS, SEED_MASK, Batch, BatchResult, Found
from harness.search.distinct import fingerprints

AUDIT_SHARE = 0.05
SETTLED_CASES = 3
BEYOND = RunOptions(reference_cutoff=0.25)
COUNTED_ANSWERS = 16
ANSWER_WIDTH = 40
TAPE_VARIABLES = {"DUIPAI_SCRIPT": "{input1}", "DUIPAI_TAPE": "{output1}"}


class Worker:
    def __init__(self, built: BuiltTarget, audits_first_case: bool = True) -> None:
        self.built = built
        self.judge = Judge(built)
        self._confirmer = Confirmer(self.judge)
        self._generators: dict[tuple[Program, bool], Runner] = {}
        self._audit_credit = 1e-9 if audits_first_case else -0.02
        self._saw_input = self._unseeded = self._started = False
        self._cases, self._seconds = 0, 0.0

    def close(self) -> None:
        self.judge.close()

    def generator(self, family: str, taped: bool = False) -> Runner:
        program = self.built.generators[family]
        if (program, taped) not in self._generators:
            invocation = Invocation(is_generator=True)
            if taped:
                invocation = replace(invocation, inputs=2, outputs=2, variables=TAPE_VARIABLES)
            limits = self.built.rules.lenient_limits
            if not self.built.is_hand_written(family):
                limits = replace(
                    limits, seconds=max(60.0, limits.seconds)
                )  # the official maximum takes a while
            self._generators[program, taped] = self.judge.add_runner(program, limits, invocation)
        return self._generators[program, taped]

    def generate(
        self, family: str, level: int | None, seeds: Sequence[int], *, fresh: bool = False
    ) -> Results:
        """Inputs for a prefix of the seeds."""
        stdin = b"" if self.built.is_hand_written(family) else declared.request(family, level or 0)
        results = self.generator(family).run([stdin] * len(seeds), seeds, fresh=fresh)
        return self.vetted(results) if self.built.is_hand_written(family) else results

    def vetted(self, results: Results) -> Results:
        """A hand-written generator's inputs, up to the first that breaks the declared format."""
        if self.built.problem:
            for case, text in enumerate(results.outputs):
                try:
                    self.built.problem.validate(text)
                except InvalidInput as error:
                    cause = f"its input breaks the format: {error}"
                    return Results(
                        results.outputs[:case], Run(text, verdict=Verdict.WRONG_ANSWER, cause=cause)
                    )
        return results

    def run(self, batch: Batch, seconds: float = float("inf")) -> BatchResult:
        """Run a batch, or as much of it as fits in the time. A solver that fails is dropped from the rest."""
        started, report = time.monotonic(), BatchResult()
        was_started = self._started
        self._warm_up(batch)
        solvers, done = list(batch.solvers), 0
        seeds = [seed & SEED_MASK for seed in batch.seeds]
        inputs: Sequence[bytes] = batch.inputs
        if batch.tests_reference and (wrong := self.judge.check_reference(batch.inputs, batch.answers or ())):
            return BatchResult(found=[Found(wrong, batch.family)])
        while done < len(batch) and solvers and not (report.distrusted or report.too_slow):
            if report.cases and time.monotonic() - started > seconds:
                break
            inputs = inputs or self._next_inputs(batch, seeds[done:], report)
            if not inputs:
                break
            passed = self._judge(batch, done, inputs, solvers, report)
            if any(found.failure.role is not Role.SOLVER for found in report.found):
                break
            inputs, done = inputs[passed:], done + passed
        report.seconds = time.monotonic() - started
        if was_started:  # the first batch pays for starting the hosts
            self._cases += report.cases
            self._seconds += report.seconds - report.audit_seconds
        report.unseeded = self._unseeded
        fresh = self._is_fresh_quicker()
        report.modes = {p.name: (p.fresh if fresh else p.launch).mode.value for p in self.built.programs}
        return report

    def _is_fresh_quicker(self) -> bool:
        """Slow cases gain less from running warm than they lose to the audit."""
        if self.built.problem or self._cases < SETTLED_CASES:
            return False
        saved = sum(program.launch.saved_seconds for program in self.built.programs)
        return saved * self._cases < AUDIT_SHARE * self._seconds

    def _warm_up(self, batch: Batch) -> None:
        if not self._started:
            self._started = True
            if batch.seeds:
                self.generator(batch.family)
            for runner in self.judge.runners:
                runner.warm_up()

    def _next_inputs(self, batch: Batch, seeds: list[int], report: BatchResult) -> list[bytes]:
        results = self.generate(batch.family, batch.level, seeds, fresh=self._is_fresh_quicker())
        if results.outputs:
            return results.outputs
        runner = self.generator(batch.family)
        if (launch := runner.used).mode is not RunMode.FRESH:
            results = self.generate(batch.family, batch.level, seeds[:1], fresh=True)
        if results.fault is None:
            runner.program.step_down(launch)
            return results.outputs
        run = results.fault
        assert run.verdict
        failure = Failure(Role.GENERATOR, runner.program.name, run.verdict, run.cause, run.output, run)
        report.found.append(Found(failure, batch.family, batch.level, seeds[0]))
        return []

    def _judge(
        self, batch: Batch, first: int, inputs: Sequence[bytes], solvers: list[str], report: BatchResult
    ) -> int:
        """Judge some of the inputs, and return how many are finished with."""
        started = time.monotonic()
        answers = None if batch.answers is None else batch.answers[first:]
        pace = BEYOND if batch.beyond_reference else FRESH if self._is_fresh_quicker() else USUAL
        checked = self.judge.check(inputs, solvers, pace, answers)
        self._audit_credit += AUDIT_SHARE * (time.monotonic() - started)
        launches = self._confirmer.launches()
        self._count(inputs[: checked.passed], checked, report)
        case, failure = checked.passed, checked.failure
        if failure and failure.role is Role.REFERENCE and batch.beyond_reference:
            report.too_slow = bool(batch.seeds)
            return case + 1
        if failure is None:
            if (
                self._audit_credit <= 0
                or not case
                or all(launch.mode is RunMode.FRESH for launch in launches.values())
            ):
                self._confirmer.remember(inputs[:case], answers)
                return case
            case -= 1
        started = time.monotonic()
        if self._is_as_generated(batch, first + case, inputs[case], report):
            failure = self._confirmer.confirm(
                inputs[: case + 1], solvers, answers, checked, report.distrusted
            )
        else:
            failure = None
        if checked.failure is None:
            report.audits += 1
            report.audit_seconds += time.monotonic() - started
            self._audit_credit -= time.monotonic() - started
        if failure is None:
            return checked.passed  # a case that only seemed to fail is judged again
        failure = self._blame_blank_input(batch, failure)
        report.found.append(
            Found(failure, batch.family, batch.level, batch.seed(first + case), answers is not None)
        )
        if failure.role is Role.SOLVER:
            solvers.remove(failure.program)
            if checked.failure and not solvers:
                report.cases += 1
                report.fingerprints += fingerprints([failure.input])
        return checked.passed

    def _blame_blank_input(self, batch: Batch, failure: Failure) -> Failure:
        if self._saw_input or failure.input.strip() or not batch.seeds:
            return failure
        name = self.built.generators[batch.family].name
        return Failure(Role.GENERATOR, name, Verdict.WRONG_ANSWER, "it printed nothing", b"", Run(b""))

    def _is_as_generated(self, batch: Batch, case: int, given: bytes, report: BatchResult) -> bool:
        """Whether a fresh generator could have printed this input."""
        seed = batch.seed(case)
        if seed is None or not self.built.is_hand_written(batch.family):
            return True
        runner = self.generator(batch.family)
        launch = runner.used
        if self._unseeded and launch.mode is not RunMode.RESET:
            return True
        again = runner.run_once(b"", seed=seed).output
        if again == given:
            return True
        if launch.mode is RunMode.FRESH or any(
            runner.run_once(b"", seed=seed).output != again for _ in range(3)
        ):
            self._unseeded = True
            return True
        runner.program.step_down(launch)
        report.distrusted.append(runner.program.name)
        return False

    def _count(self, inputs: Sequence[bytes], checked: Checked, report: BatchResult) -> None:
        if not inputs:
            return
        report.cases += len(inputs)
        report.fingerprints += fingerprints(inputs)
        self._saw_input = report.saw_input = self._saw_input or any(map(bytes.strip, inputs))
        for name, seconds in checked.seconds.items():
            report.solver_seconds[name] = report.solver_seconds.get(name, 0.0) + seconds
        if self.built.interactor:
            report.saw_output = True
            return
        answers = (checked.answers or next(iter(checked.outputs.values())))[: len(inputs)]
        report.saw_output = report.saw_output or any(map(bytes.strip, answers))
        if self.built.problem:  # of several cases in one input, the first stands for all
            answers = [answer.partition(b"\n")[0] for answer in answers]
        common = Counter(answers).most_common(COUNTED_ANSWERS)
        for answer, times in common:
            report.answers[_label(answer)] += times
        report.answers[OTHER_ANSWERS] += len(inputs) - sum(times for _, times in common)


def _label(answer: bytes) -> str:
    text = " ".join(answer[: 8 * ANSWER_WIDTH].decode(errors="replace").split())
    if len(text) <= ANSWER_WIDTH and len(answer) <= 8 * ANSWER_WIDTH:
        return text
    return f"{text[:ANSWER_WIDTH]}… #{fingerprints([answer])[:3].hex()}"
