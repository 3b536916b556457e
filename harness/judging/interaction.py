"""Judges solvers through an interactor. A solver's output is what the interactor writes to its own file."""

import time
import zlib
from collections.abc import Sequence
from dataclasses import replace

from harness.judging import protocols
from harness.judging.checked import Checked
from harness.judging.feedback import Feedback
from harness.model.failure import FEWER_POINTS, Failure, Role
from harness.model.rules import Rules
from harness.model.run import Run
from harness.model.verdict import Verdict
from harness.programs import dialogue
from harness.programs.fresh import Launcher
from harness.programs.program import Launch
from harness.programs.runner import HASH_SEED_SHIFT, HUNG, Runner
from harness.programs.system import Standard
from harness.programs.warm import BATCH_SECONDS, Host, Stop

MOST_REMEMBERED = 1000
REJECTED = Run(b"", verdict=Verdict.WRONG_ANSWER, cause="rejected")


class SeededRunner(Runner):
    """For an interactor that draws its own secret. Our input seeds its draws, and its own input is empty."""

    def begin_warm(self, launch: Launch, texts: Sequence[bytes], seeds: Sequence[int]) -> Host:
        return super().begin_warm(launch, [texts[0], b"", texts[2]], [self._seed(texts)])

    def start_fresh(self, launcher: Launcher, texts: Sequence[bytes], seed: int, standard: Standard) -> None:
        super().start_fresh(launcher, [texts[0], b"", texts[2]], self._seed(texts), standard)

    @staticmethod
    def _seed(texts: Sequence[bytes]) -> int:
        return zlib.crc32(texts[1]) % (1 << HASH_SEED_SHIFT)  # all have one hash seed, as a host does


class Interaction:
    def __init__(
        self,
        runner: Runner,
        rules: Rules,
        feedback: Feedback,
        pipes: dialogue.Pipes,
        launchers: tuple[Launcher, Launcher],
    ) -> None:
        self.runner, self._rules, self._feedback = runner, rules, feedback
        self._protocol, self._pipes, self._launchers = protocols.PROTOCOLS[rules.protocol], pipes, launchers
        self._has_passes = False  # a warm run cannot be tried first then: it would leave its files behind
        self.latest_score: float | None = None
        self._gives_points = False  # only a fresh run shows them
        self._best_points: dict[bytes, float] = {}  # the reference's, on the latest inputs

    def converse(self, solver: Runner, role: Role, checked: Checked) -> list[bytes]:
        outputs: list[bytes] = []
        started = time.monotonic()
        solver.prepare()
        self.runner.prepare()
        if role is Role.REFERENCE and len(self._best_points) > MOST_REMEMBERED:
            self._best_points.clear()
        for case in range(checked.passed):
            output = self._converse_in_passes(solver, role, case, checked)
            if isinstance(output, Failure):
                checked.stop_at(case, output)
                break
            outputs.append(output)
            if time.monotonic() - started > BATCH_SECONDS:
                checked.stop_at(case + 1, None)
                break
        return outputs

    def rejects_junk(self, given: bytes, answer: bytes | None) -> bool:
        self.runner.prepare()
        self._feedback.clear()
        run = self.runner.run([protocols.JUNK, given, answer or b""], fresh=True, cutoff=1).last
        assert run
        if self._feedback.take_next_input() is not None or self._feedback.score() == 0:
            return True
        points = protocols.points(run)
        return bool(run.verdict) if points is None else not points or points < self._best_points.get(given, 0)

    def _converse_in_passes(self, solver: Runner, role: Role, case: int, checked: Checked) -> bytes | Failure:
        name, first = solver.program.name, checked.inputs[case]
        given = first
        self._feedback.clear()
        for _ in range(self._rules.most_passes):
            output = self._converse_once(solver, role, [b"", given, checked.answer(case) or b""], checked)
            if isinstance(output, Failure):
                return replace(output, input=first)
            if (following := self._feedback.take_next_input()) is None:
                return self._lower_score(role, name, first, checked) or output
            self._has_passes, given = True, following
        cause = f"it asks for more than {self._rules.most_passes} passes"
        return Failure(
            Role.INTERACTOR, self.runner.program.name, Verdict.WRONG_ANSWER, cause, first, Run(b"")
        )

    def _lower_score(self, role: Role, name: str, given: bytes, checked: Checked) -> Failure | None:
        score = self.latest_score = self._feedback.score()
        if score is None:
            return None
        if role is Role.REFERENCE:
            self._best_points[given] = score
        if not self._rules.is_worse(score, best := self._best_points.get(given, score)):
            return None
        run, comment = checked.runs.get(name, Run(b"")), f"It scores {score:g}, and the reference {best:g}."
        return Failure(role, name, Verdict.WRONG_ANSWER, FEWER_POINTS, given, run, comment=comment)

    def _converse_once(
        self, solver: Runner, role: Role, texts: list[bytes], checked: Checked
    ) -> bytes | Failure:
        name, given, cutoff, warm = solver.program.name, texts[1], checked.options.cutoff(role), None
        if not (checked.options.fresh or self._gives_points or self._has_passes):
            warm = dialogue.converse_warm(solver, self.runner, self._pipes, texts, cutoff)
        if isinstance(warm, bytes) and not protocols.PARTIAL.search(self.runner.streams.stderr.read_ends()):
            return warm
        if not self._has_passes:
            self._feedback.clear()
        launches, began = (solver.used, self.runner.used), time.monotonic()
        exchange = dialogue.converse_fresh((solver, self.runner), self._launchers, self._pipes, texts, cutoff)
        checked.runs[name] = exchange.solver
        if failure := self._read(exchange, role, name, given):
            return replace(failure, dialogue=exchange.dialogue)
        hung = warm is Stop.SLOW and not cutoff and solver.is_far_within_limit(time.monotonic() - began)
        if hung or (warm is Stop.FAILED and not self._gives_points):  # it is flaky, or unsound when warm
            solver.used, self.runner.used = launches
            return Failure.of_run(role, name, given, HUNG if hung else REJECTED)
        return exchange.interactor.output

    def _read(self, exchange: dialogue.Exchange, role: Role, name: str, given: bytes) -> Failure | None:
        """The first failure decides."""
        solver, judged = exchange.solver, exchange.interactor
        said = protocols.message(replace(judged, output=b""), self._feedback)
        points = protocols.points(judged)
        self._gives_points |= points is not None
        if points and role is Role.REFERENCE:
            self._best_points[given] = points
        has_points = bool(points and points >= self._best_points.get(given, 0))
        if solver.verdict and (exchange.solver_ended_first or not judged.verdict or has_points):
            return Failure.of_run(role, name, given, solver)
        if has_points:
            return None
        if points is not None or self._protocol.is_rejection(judged):
            return Failure(
                role, name, Verdict.WRONG_ANSWER, "the interactor rejects it", given, solver, comment=said
            )
        if judged.verdict:
            broken = Failure.of_run(Role.INTERACTOR, self.runner.program.name, given, judged)
            return replace(broken, comment=protocols.wrong_protocol(judged, self._protocol) or said)
        return None
