"""Runs a solver and an interactor, each one's stdout feeding the other's stdin."""

import os
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from harness.model.run import OUTPUT_LIMIT, Run
from harness.model.verdict import Verdict
from harness.programs import system
from harness.programs.fresh import TICK_SECONDS, Launcher
from harness.programs.program import RunMode
from harness.programs.runner import Runner
from harness.programs.warm import Served, Stop

KEPT_DIALOGUE = 1 << 16
GRACE_SECONDS = 0.2
POINTS_STATUS = 7  # how testlib ends when it gives points, which may be full marks
DIRECT = "to-solver", "from-solver"


@dataclass(frozen=True)
class Exchange:
    solver: Run
    interactor: Run
    solver_ended_first: bool
    dialogue: bytes


class Pipes:
    """One worker's named pipes. A pipe keeps unread words for as long as any process holds it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._direct, self._may_be_held = [folder / name for name in DIRECT], True

    def variables(self, is_solver: bool) -> dict[str, str]:
        """Warm hosts open the two pipes for each case: both in one order, or each would wait."""
        first, second = "01" if is_solver else "10"
        return {"DUIPAI_PIPE0": f"{first}{self._direct[0]}", "DUIPAI_PIPE1": f"{second}{self._direct[1]}"}

    def begin_direct(self, may_leave_children: bool) -> None:
        if self._may_be_held:
            for path in self._direct:
                system.named_pipe(path)
        self._may_be_held = may_leave_children


def converse_warm(
    solver: Runner, interactor: Runner, pipes: Pipes, texts: Sequence[bytes], cutoff: float | None
) -> bytes | Stop | None:
    """The interactor's own output if both ended well; else what went wrong, if that is the solver's doing.

    Warm runs do not show who failed first, so a failure is always for a fresh run to judge.
    """
    launches = solver.program.launch, interactor.program.launch
    if not system.CAN_FORK or any(launch.mode is RunMode.FRESH for launch in launches):
        return None
    pipes.begin_direct(may_leave_children=any(launch.mode is RunMode.FORK for launch in launches))
    hosts = solver.begin_warm(launches[0], [b""], ()), interactor.begin_warm(launches[1], texts, ())
    first = solver.finish_warm(hosts[0], cutoff, partner=hosts[1])
    if first.stop not in (Stop.FINISHED, Stop.FAILED):
        interactor.restart()  # it may wait for ever for a pipe that nobody opens
        if first.stop is Stop.SLOW:
            return Stop.SLOW
        solver.program.step_down(launches[0])
        return None
    second = interactor.finish_warm(hosts[1], None)
    if first.stop is second.stop is Stop.FINISHED:
        return second.texts[1]
    if second.stop is Stop.FINISHED and _met_closed_pipe(solver, first):
        solver.program.step_down(launches[0])
    elif second.stop not in (Stop.FINISHED, Stop.FAILED) or (
        first.stop is Stop.FINISHED and _met_closed_pipe(interactor, second)
    ):
        interactor.program.step_down(launches[1])
    else:
        return Stop.FAILED
    return None


def _met_closed_pipe(runner: Runner, served: Served) -> bool:
    """A last word that the other side never reads is no fault, but only the relay can swallow it."""
    return system.met_closed_pipe(served.status) or b"BrokenPipeError" in runner.streams.stderr.read_ends()


class _Side:
    """One program in a fresh dialogue, with the bytes that wait for it."""

    def __init__(self, runner: Runner, launcher: Launcher, mark: bytes, cutoff: float | None) -> None:
        self.runner, self.launcher, self.mark, self.cutoff = runner, launcher, mark, cutoff
        self.waiting = bytearray()
        self.said = 0
        self.run: Run | None = None
        self.silent_since: float | None = None
        self.stdin: system.Inlet | None = None
        self.stdout: system.Outlet | None = None

    def start(self, texts: Sequence[bytes], stem: Path) -> None:
        """The pipes are new each time: another worker's child may hold the last ones until its exec."""
        self.stdin, self.stdout = (
            system.Inlet(stem.with_suffix(".in")),
            system.Outlet(stem.with_suffix(".out")),
        )
        stderr = self.runner.streams.standard()[2]
        standard = [(0, self.stdin.end, os.O_RDONLY), (1, self.stdout.end, os.O_WRONLY), stderr]
        self.runner.start_fresh(self.launcher, texts, 0, standard)

    def close_stdin(self) -> None:
        if self.stdin is not None:
            self.stdin.close()
            self.stdin = None

    def close_stdout(self) -> None:
        if self.stdout is not None:
            self.stdout.close()
            self.stdout, self.silent_since = None, time.monotonic()

    @property
    def is_done_talking(self) -> bool:
        """End of file waits until the program's exit is seen, so the order of two failures is certain."""
        if self.silent_since is None:
            return False
        return self.run is not None or time.monotonic() - self.silent_since > GRACE_SECONDS


class _Relay:
    def __init__(self, solver: _Side, interactor: _Side) -> None:
        self.pairs = (solver, interactor), (interactor, solver)
        self.ended: list[_Side] = []
        self.heard: list[tuple[bytes, bytearray]] = []
        self.kept = 0

    def run(self) -> None:
        checked = time.monotonic()
        while len(self.ended) < 2 or any(side.stdout is not None for side, _ in self.pairs):
            ready = self._wait()
            if not ready and len(self.ended) == 2:
                return  # a stray child holds a pipe open
            for side, other in self.pairs:
                self._move(side, other, ready)
            if time.monotonic() - checked > TICK_SECONDS:
                checked = time.monotonic()
                for side, other in self.pairs:
                    if side.run is None:
                        limits = side.runner.limits_within(side.cutoff)
                        side.launcher.enforce(side.runner.streams, limits, [other.launcher.child])

    def _wait(self) -> Sequence[object]:
        running = [side for side, _ in self.pairs if side.run is None]
        return system.ready(
            [
                *(side.launcher.spawner for side in running),
                *(side.stdout for side, _ in self.pairs if side.stdout),
                *(side.stdin for side in running if side.waiting and side.stdin),
            ],
            TICK_SECONDS,
        )

    def _move(self, side: _Side, other: _Side, ready: Sequence[object]) -> None:
        if side.stdout is not None and side.stdout in ready:
            self._hear(side, other, side.stdout.read())
        if side.run is None and side.launcher.spawner in ready:
            side.run = side.runner.finish_fresh(side.launcher, side.cutoff)
            self.ended.append(side)
            is_rejection = side.run.verdict and side.run.status != POINTS_STATUS
            if is_rejection and other.run is None and side is self.pairs[1][0]:
                other.launcher.kill()  # the interactor has decided
        if other.stdin is not None:
            if other.waiting:
                del other.waiting[: other.stdin.write(bytes(other.waiting[: 1 << 16]))]
            if not other.waiting and side.is_done_talking:
                other.close_stdin()

    def _hear(self, side: _Side, other: _Side, data: bytes) -> None:
        side.said += len(data)
        if not data or side.said >= OUTPUT_LIMIT:
            side.close_stdout()
            return
        other.waiting += data
        if self.kept < KEPT_DIALOGUE:
            self.kept += len(data)
            if not self.heard or self.heard[-1][0] != side.mark:
                self.heard.append((side.mark, bytearray()))
            self.heard[-1][1].extend(data)

    def dialogue(self) -> bytes:
        return b"".join(mark + line + b"\n" for mark, text in self.heard for line in text.splitlines())


def converse_fresh(
    runners: tuple[Runner, Runner],
    launchers: tuple[Launcher, Launcher],
    pipes: Pipes,
    texts: Sequence[bytes],
    cutoff: float | None,
) -> Exchange:
    """Run both in fresh processes, passing on and recording what each says. The solver comes first."""
    solver, interactor = runners
    first, second = _Side(solver, launchers[0], b"> ", cutoff), _Side(interactor, launchers[1], b"< ", None)
    relay = _Relay(first, second)
    try:
        second.start(texts, pipes.folder / "interactor")
        first.start([b""], pipes.folder / "solver")
        relay.run()
    finally:
        for side in (first, second):
            side.close_stdin()
            side.close_stdout()
    assert first.run and second.run
    run, ended_first = first.run, relay.ended[0] is first
    if first.said >= OUTPUT_LIMIT:
        cause = f"wrote more than {OUTPUT_LIMIT >> 20} MB to stdout"
        run, ended_first = replace(run, verdict=Verdict.OUTPUT_LIMIT, cause=cause), True
    return Exchange(
        run, replace(second.run, output=interactor.streams.outputs[1].read()), ended_first, relay.dialogue()
    )
