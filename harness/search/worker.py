"""Runs batches on one core: make the inputs, verify the solvers on them, and weigh whatever fails."""

import time
from collections.abc import Sequence
from dataclasses import replace

from harness.judging.built import INPUT_MAKER, BuiltTarget, Variant
from harness.judging.judge import Judge
from harness.judging.verifier import WHOLE_SHARE, Verifier
from harness.model.failure import Failure, Role
from harness.model.run import Run
from harness.model.verdict import Verdict
from harness.search.counting import count
from harness.search.distinct import fingerprints
from harness.search.samples import reference_fault
from harness.search.weighing import weigh
from harness.sources.batch import Batch, BatchResult
from harness.sources.making import InputMaker

SETTLED_CASES = 3


class Worker:
    def __init__(self, built: BuiltTarget) -> None:
        self.built = built
        self._verifiers = {Variant.USUAL: Verifier(built)}
        self.judge = self._verifiers[Variant.USUAL].judge
        self.maker = InputMaker(built, self.judge)
        self._unhooked_maker: InputMaker | None = None
        self._saw_input = self._saw_rejection = self._is_warm = False
        self._cases, self._seconds = 0, 0.0

    def close(self) -> None:
        for verifier in self._verifiers.values():
            verifier.judge.close()

    def verifier(self, variant: Variant = Variant.USUAL) -> Verifier:
        """This waits for the variant to be built."""
        if variant is Variant.UNHOOKED:  # only its generators differ
            variant = Variant.USUAL
        if variant not in self._verifiers:
            self._verifiers[variant] = Verifier(self.built.variant(variant).result())
        return self._verifiers[variant]

    def judge_for(self, variant: Variant) -> Judge:
        return self.verifier(variant).judge

    def run(self, batch: Batch, seconds: float = float("inf")) -> BatchResult:
        """Run a batch, or as much of it as fits in the time. A solver that fails is dropped from the rest."""
        started, result, verifier = time.monotonic(), BatchResult(), self.verifier(batch.variant)
        audits, audit_seconds, was_warm = verifier.audits, verifier.audit_seconds, self._is_warm
        self._warm_up(batch)
        if batch.is_audited:
            verifier.audit_soon()
        solvers, inputs = list(batch.solvers), list(batch.inputs)
        if batch.tests_reference and (wrong := reference_fault(self.judge, batch)):
            self._note(replace(wrong, origin=batch.origin), solvers, result)
        while result.done < len(batch) and solvers and not result.distrusted:
            if result.done and time.monotonic() - started > seconds:
                break
            if inputs := inputs or self._make(batch, solvers, result):
                before = result.done
                self._verify(batch, inputs, solvers, result)
                del inputs[: result.done - before]
            if result.dropped and batch.beyond_reference:
                break
        if not solvers:
            result.done = len(batch)
        result.seconds = time.monotonic() - started
        result.audits, result.audit_seconds = verifier.audits - audits, verifier.audit_seconds - audit_seconds
        if was_warm and not batch.options.tentative:  # the first batch pays for starting the hosts
            self._cases += result.cases
            self._seconds += result.seconds - result.audit_seconds
        result.unseeded, result.saw_rejection = self.maker.unseeded, self._saw_rejection
        fresh = self._is_fresh_quicker()
        result.ran_as = {p.name: (p.fresh if fresh else p.launch).mode.value for p in self.built.programs}
        return result

    def _is_fresh_quicker(self) -> bool:
        """Slow cases gain less from running warm than they lose to the audit."""
        if self.built.problem or self._cases < SETTLED_CASES:
            return False
        saved = sum(program.launch.saved_seconds for program in self.built.programs)
        return saved * self._cases < 2 * WHOLE_SHARE * self._seconds

    def _warm_up(self, batch: Batch) -> None:
        if not self._is_warm:
            self._is_warm = True
            self.maker.runner(batch.origin.generator or next(iter(self.built.generators), INPUT_MAKER))
            for runner in self.judge.runners:
                runner.warm_up()

    def _make(self, batch: Batch, solvers: list[str], result: BatchResult) -> list[bytes]:
        """The next inputs. With none, the case has been dropped or the generator's failure noted."""
        maker, fresh, origin = self.maker, self._is_fresh_quicker(), batch.origin
        program = self.built.generator(origin.generator)
        if batch.variant is Variant.UNHOOKED:
            unhooked = self.built.variant(batch.variant).result()
            maker = self._unhooked_maker = self._unhooked_maker or InputMaker(unhooked, self.judge)
            fresh = fresh or program.steps_down > 0
        tentative = batch.options.tentative
        cutoff = None if tentative else batch.options.reference_cutoff
        made = maker.make(origin, batch.seeds[result.done :], fresh, tentative, cutoff=cutoff)
        if made.fault and not made.outputs:
            failure = Failure.of_run(Role.GENERATOR, program.name, made.fault.output, made.fault)
            origin = replace(origin, seed=batch.seeds[result.done])
            self._note(weigh(self.judge_for, batch, replace(failure, origin=origin)), solvers, result)
        return made.outputs

    def _verify(self, batch: Batch, inputs: Sequence[bytes], solvers: list[str], result: BatchResult) -> None:
        verifier, first = self.verifier(batch.variant), result.done
        options = replace(batch.options, fresh=True) if self._is_fresh_quicker() else batch.options
        audits_generator = verifier.is_audit_due
        checked = verifier.verify(inputs, solvers, options, batch.answers and batch.answers[first:])
        result.distrusted += verifier.take_distrusted()
        result.done += checked.passed
        if checked.passed:
            count(self.built, inputs[: checked.passed], checked, result)
            self._saw_input |= result.saw_input
            if not self._saw_rejection and options.judges_output:
                self._saw_rejection = verifier.judge.rejects_junk(inputs[0], checked.answer(0))
        failure = checked.failure
        case = checked.passed if failure else 0
        if (failure or audits_generator) and not self._is_as_generated(batch, first + case, inputs[case]):
            result.distrusted.append(self.built.generator(batch.origin.generator).name)
        elif failure:
            origin = replace(batch.origin, seed=batch.seeds[result.done]) if batch.seeds else batch.origin
            weighed = weigh(self.judge_for, batch, self._blame_blank_input(replace(failure, origin=origin)))
            self._note(weighed, solvers, result)
            if weighed and weighed.role is Role.SOLVER and weighed.is_final and not solvers:
                result.cases += 1
                result.fingerprints += fingerprints([failure.input])

    def _note(self, failure: Failure | None, solvers: list[str], result: BatchResult) -> None:
        """If there is no failure after all, the case is dropped."""
        # A package's reference is a solver too, and goes on running after it has failed as one.
        if failure is None or (failure.role is Role.SOLVER and failure.program not in solvers):
            result.done += 1
            result.dropped += 1
            return
        result.failures.append(failure)
        if failure.role in (Role.SOLVER, Role.SETUP):
            solvers.remove(failure.program)
        else:
            solvers.clear()

    def _is_as_generated(self, batch: Batch, case: int, given: bytes) -> bool:
        if not batch.seeds or batch.options.tentative:
            return True
        return self.maker.is_sound(batch.origin.generator, batch.seeds[case], given)

    def _blame_blank_input(self, failure: Failure) -> Failure:
        origin = failure.origin
        if self._saw_input or failure.input.strip() or not origin.generator:
            return failure
        name, cause = self.built.generator(origin.generator).name, "it printed nothing"
        return Failure(Role.GENERATOR, name, Verdict.WRONG_ANSWER, cause, b"", Run(b""), origin=origin)
