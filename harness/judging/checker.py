"""Judges outputs through a checker of testlib's protocol, and decides whose fault a rejection is."""

from dataclasses import replace
from itertools import chain, repeat

from harness.judging import protocols
from harness.judging.checked import Checked
from harness.judging.protocols import Protocol
from harness.model.failure import FEWER_POINTS, Failure, Role
from harness.model.run import Run
from harness.model.verdict import Verdict
from harness.programs.runner import Runner

FULL_SCORES = (1, 100)


class Checker:
    has_passes, latest_score = False, None

    def __init__(self, runner: Runner, protocol: Protocol, is_in_package: bool) -> None:
        self.runner, self._protocol, self._is_in_package = runner, protocol, is_in_package

    def judge(self, role: Role, solver: Runner, checked: Checked) -> None:
        name = solver.program.name
        answers = repeat(b"") if checked.answers is None else checked.answers
        cases = zip(checked.outputs[name][: checked.passed], checked.inputs, answers, strict=False)
        texts, done = list(chain.from_iterable(cases)), 0
        while done < checked.passed:
            results = self.runner.run(texts[3 * done :], fresh=checked.options.fresh)
            doubted = [
                (case, Run(said, said))
                for case, said in enumerate(results.outputs, done)
                if said and not said.startswith(b"ok") and self._printed_score(said) is not None
            ]
            done += len(results.outputs)
            if results.fault:
                doubted.append((done, results.fault))
                done += 1
            for case, run in doubted:
                if failure := self._read(run, role, name, case, checked):
                    checked.stop_at(case, failure)
                    return

    def rejects_junk(self, given: bytes, answer: bytes | None) -> bool:
        for junk in (protocols.JUNK, b""):
            run = self._run(junk, given, answer or b"", fresh=False)
            if run.verdict or self._printed_score(run.stderr) == 0:
                return True
        return False

    def _run(self, output: bytes, given: bytes, answer: bytes, fresh: bool) -> Run:
        results = self.runner.run([output, given, answer], fresh=fresh)
        return results.fault or Run(results.outputs[0], results.outputs[0])

    def _printed_score(self, said: bytes) -> float | None:
        """The verdict of a checker that exits with 0 and prints what it thinks."""
        if found := protocols.PARTIAL.search(said) or protocols.BARE_SCORE.match(said):
            return float(found[1])
        return 0 if protocols.BAD_WORD.match(said) else None

    def _read(self, run: Run, role: Role, name: str, case: int, checked: Checked) -> Failure | None:
        """The solver is at fault only if the checker can tell a good answer from this one."""
        given, answer, output = checked.inputs[case], checked.answer(case), checked.outputs[name][case]
        said = protocols.message(run)

        def broken(cause: str, comment: str) -> Failure:
            verdict = run.verdict or Verdict.WRONG_ANSWER
            name = self.runner.program.name
            return Failure(Role.CHECKER, name, verdict, cause, given, run, expected=answer, comment=comment)

        if run.verdict and not self._protocol.is_rejection(run):
            return broken(run.cause, protocols.wrong_protocol(run, self._protocol) or said)
        is_number = not run.verdict and bool(protocols.BARE_SCORE.match(run.stderr))
        score = self._printed_score(run.stderr) if is_number else protocols.points(run)
        if is_number and (output == answer or (answer is None and score)):
            return None
        good = output if answer is None else answer
        control = self._run(good, given, good, checked.options.fresh)
        said_of_control = protocols.message(control)
        best = self._printed_score(control.stderr) if is_number else protocols.points(control)
        if score is not None and best is not None:
            if answer is None and (is_number or score):
                return broken("it gives points, which need a reference to be held against", said)
            # A number may also be idle talk, such as the length of the output.
            if answer is not None and (score >= best or (is_number and score and best not in FULL_SCORES)):
                return None
        elif not (self._is_in_package and checked.answers_given):  # its answer files need not be outputs
            is_good_rejected = bool(control.verdict) or self._printed_score(control.stderr) == 0
            if answer is None and not is_good_rejected:
                return broken("it reads the answer file, so it needs a reference (--brute)", said)
            if answer is not None and is_good_rejected:
                return broken("it rejects the reference's own answer", said_of_control)
        failure = checked.wrong_answer(role, name, case, said)
        return replace(failure, cause=FEWER_POINTS) if score else failure
