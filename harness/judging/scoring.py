"""Judges outputs one at a time, through a checker of Kattis's or CMS's, which may give scores and passes."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from harness.judging import protocols
from harness.judging.checked import Checked
from harness.judging.feedback import Feedback, number
from harness.judging.protocols import Protocol
from harness.model.failure import FEWER_POINTS, Failure, Role
from harness.model.run import Run
from harness.model.target import Target
from harness.model.verdict import Verdict
from harness.programs.runner import Runner

Solve = Callable[[bytes], Run]


@dataclass(frozen=True)
class Ruling:
    run: Run  # the checker's last, or the solver's if that failed in a later pass
    said: str = ""
    score: float | None = None
    is_rejected: bool = False
    is_solvers_fault: bool = False
    checkers_fault: str = ""


class ScoringChecker:
    def __init__(self, runner: Runner, protocol: Protocol, feedback: Feedback, target: Target) -> None:
        self.runner, self._protocol, self._feedback = runner, protocol, feedback
        self._rules, self._is_in_package = target.rules, target.package is not None
        self.has_passes = False  # as some case has shown
        self.latest_score: float | None = None

    def judge(self, role: Role, solver: Runner, checked: Checked) -> None:
        def solve(text: bytes) -> Run:
            results = solver.run([text], fresh=checked.options.fresh, cutoff=checked.options.cutoff(role))
            return results.fault or Run(results.outputs[0])

        for case in range(checked.passed):
            if failure := self._judge(role, solver.program.name, solve, case, checked):
                checked.stop_at(case, failure)
                return

    def rejects_junk(self, given: bytes, answer: bytes | None) -> bool:
        for junk in (protocols.JUNK, b""):
            ruling = self._rule(given, answer or b"", junk, lambda _: Run(protocols.JUNK), fresh=False)
            if ruling.is_rejected or ruling.checkers_fault or ruling.score == 0:
                return True
        return False

    def _judge(self, role: Role, name: str, solve: Solve, case: int, checked: Checked) -> Failure | None:
        """The solver is at fault only if the checker can tell a good answer from this one."""
        given, answer, output = checked.inputs[case], checked.answer(case), checked.outputs[name][case]
        ruling = self._rule(given, answer or b"", output, solve, checked.options.fresh)
        self.latest_score = ruling.score

        def broken(cause: str, said: str = ruling.said) -> Failure:
            verdict, checker = ruling.run.verdict or Verdict.WRONG_ANSWER, self.runner.program.name
            return Failure(Role.CHECKER, checker, verdict, cause, given, ruling.run, answer, said)

        if ruling.is_solvers_fault:
            return checked.fault(role, name, case, ruling.run)
        if ruling.checkers_fault:
            return broken(ruling.checkers_fault)
        if not ruling.is_rejected and (ruling.score is None or output == answer):
            return None
        # A package's answer file need not be an output, and a first pass says nothing of the second.
        if ruling.is_rejected and (self.has_passes or (self._is_in_package and checked.answers_given)):
            return checked.wrong_answer(role, name, case, ruling.said)
        good = output if answer is None else answer
        control = self._rule(given, good, good, solve, checked.options.fresh)
        is_good_rejected = control.is_rejected or control.checkers_fault
        if ruling.is_rejected:
            if answer is None and not is_good_rejected:
                return broken("it reads the answer file, so it needs a reference (--brute)")
            if answer is not None and is_good_rejected:
                return broken("it rejects the reference's own answer", control.said)
            return checked.wrong_answer(role, name, case, ruling.said)
        if answer is None:
            return broken("it gives points, which need a reference to be held against")
        best = self._protocol.full_score if control.score is None and not is_good_rejected else control.score
        if ruling.score is None or best is None or not self._rules.is_worse(ruling.score, best):
            return None
        comment = f"It scores {ruling.score:g}, and the reference {best:g}. {ruling.said}".strip()
        return replace(checked.wrong_answer(role, name, case, comment), cause=FEWER_POINTS)

    def _rule(self, given: bytes, answer: bytes, output: bytes, solve: Solve, fresh: bool) -> Ruling:
        self._feedback.clear()
        for _ in range(self._rules.most_passes):
            results = self.runner.run([output, given, answer], fresh=fresh)
            run = results.fault or Run(results.outputs[0])
            if run.verdict or (following := self._feedback.take_next_input()) is None:
                return self._read(run)
            self.has_passes, given = True, following
            if (later := solve(given)).verdict:
                return Ruling(later, is_solvers_fault=True)
            output = later.output
        return Ruling(run, checkers_fault=f"it asks for more than {self._rules.most_passes} passes")

    def _read(self, run: Run) -> Ruling:
        if self._protocol.full_score is None and not run.verdict:
            score = self._feedback.score()
            return Ruling(run, "" if score is None else protocols.message(run, self._feedback), score)
        run = replace(run, stderr=run.stderr or self.runner.streams.stderr.read_ends())
        said = protocols.message(run, self._feedback)
        if run.verdict:
            is_rejected = self._protocol.is_rejection(run)
            return Ruling(run, said, is_rejected=is_rejected, checkers_fault="" if is_rejected else run.cause)
        score = number(run.output.strip().partition(b"\n")[0])
        if score is None or not 0 <= score <= 1:
            return Ruling(run, said, checkers_fault="it printed no score from 0 to 1")
        return Ruling(run, said, None if score == 1 else score, is_rejected=score == 0)
