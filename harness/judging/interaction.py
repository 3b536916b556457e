"""Judges solvers through an interactor. A solver's output is what the interactor writes to its own file."""

import time
from dataclasses import replace

from harness.judging import protocols
from harness.judging.checked import Checked
from harness.judging.protocols import Protocol
from harness.model.failure import Failure, Role
from harness.model.run import Run
from harness.model.verdict import Verdict
from harness.programs import dialogue
from harness.programs.fresh import Launcher
from harness.programs.runner import HUNG, Runner
from harness.programs.warm import BATCH_SECONDS, Stop

MOST_REMEMBERED = 1000
REJECTED = Run(b"", verdict=Verdict.WRONG_ANSWER, cause="rejected")


class Interaction:
    def __init__(
        self, runner: Runner, protocol: Protocol, pipes: dialogue.Pipes, launchers: tuple[Launcher, Launcher]
    ) -> None:
        self.runner, self._protocol, self._pipes, self._launchers = runner, protocol, pipes, launchers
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
            output = self._converse_once(solver, role, case, checked)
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
        run = self.runner.run([protocols.JUNK, given, answer or b""], fresh=True, cutoff=1).last
        assert run
        protocols.message(run, self.runner.folder.path)
        points = protocols.points(run)
        return bool(run.verdict) if points is None else not points or points < self._best_points.get(given, 0)

    def _converse_once(self, solver: Runner, role: Role, case: int, checked: Checked) -> bytes | Failure:
        name, given, cutoff = solver.program.name, checked.inputs[case], checked.options.cutoff(role)
        texts, warm = [b"", given, checked.answer(case) or b""], None
        if not (checked.options.fresh or self._gives_points):
            warm = dialogue.converse_warm(solver, self.runner, self._pipes, texts, cutoff)
        if isinstance(warm, bytes) and not protocols.PARTIAL.search(self.runner.streams.stderr.read_ends()):
            return warm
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
        said = protocols.message(replace(judged, output=b""), self.runner.folder.path)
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
