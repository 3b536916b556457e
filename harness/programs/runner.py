"""One worker's way to run one program: on the fastest rung that is sound, or fresh."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile

from harness.model.arguments import SEED, SEEDS_ALIKE, has_ranges, with_numbers
from harness.model.run import OUTPUT_LIMIT, Limits, Run
from harness.model.verdict import Verdict
from harness.programs import folder as folders
from harness.programs import system
from harness.programs.arena import Arena
from harness.programs.file_probe import FileProbe
from harness.programs.fresh import Launcher
from harness.programs.program import Launch, NamedFiles, Program, RunMode
from harness.programs.streams import Streams
from harness.programs.warm import Host, Served, Stop

FRESH_BATCH_SECONDS = 0.1
RUNTIME_MEGABYTES = 128  # what a JVM needs besides its heap and stack
SANITIZER_SLOWDOWN = 5
NOISE_SECONDS = 0.2
HASH_SEED_SHIFT = 22  # a generator's hash seed is the top of its seed, so that the seed decides the input
FEWEST_PER_HOST, HOST_GROWTH = 16, 6
CUT_SHORT = "stopped early"
HUNG = Run(b"", verdict=Verdict.TIMEOUT, cause="over the time limit")


@dataclass(frozen=True)
class Invocation:
    """How a role is called. Arguments and variables may hold {input0}, {output1} and so on: a file's path."""

    inputs: int = 1
    outputs: int = 1
    arguments: tuple[str, ...] = ()
    variables: dict[str, str] = field(default_factory=dict)
    expected: int = 0  # the exit code of a good run
    is_generator: bool = False
    finds_files: bool = True
    merges_stderr: bool = False
    input_names: Callable[[], Sequence[str]] = tuple  # names known from outside, such as the generator's
    output_name: str | None = None  # "-" for stdout


@dataclass
class Results:
    """A prefix of the cases ended well. If there is a fault, it is that of the next case."""

    outputs: list[bytes]  # each case's outputs in turn
    fault: Run | None = None
    last: Run | None = None  # the latest fresh run, if any


def cases_per_host(served: int) -> int:
    """How long to keep one process's addresses and hash seed: briefly at first, and ever longer."""
    return min(1 << 15, max(FEWEST_PER_HOST, served // HOST_GROWTH))


def _with_overheads(limits: Limits, program: Program) -> Limits:
    if program.sanitized:  # its checks, shadow memory and quarantine are not the program's doing
        return Limits(SANITIZER_SLOWDOWN * limits.seconds, limits.megabytes, 3 * limits.megabytes + 512)
    return replace(limits, spare_megabytes=RUNTIME_MEGABYTES if program.heap_limited else 0)


class Runner:
    def __init__(
        self, arena: Arena, launcher: Launcher, program: Program, limits: Limits, invocation: Invocation
    ) -> None:
        self.program = program
        self.limits = _with_overheads(limits, program)
        self.expected = invocation.expected
        self.renews_hosts = False  # so that a fault which only some processes have is met
        self.used = program.fresh  # the way of the latest batch
        self._arena, self._launcher, self._invocation = arena, launcher, invocation
        self.streams = Streams(arena.folder, invocation.inputs, invocation.outputs, invocation.merges_stderr)
        if b"pause" in program.text.lower():
            self.streams.prompt = system.pause_prompt()
        self.folder = folders.Folder(arena.new_folder(), program)
        self._named: NamedFiles | None = None
        self._host: Host | None = None
        self._owed_fresh = 0
        self._served = self._renew_at = self._hash_seed = self._host_seed = 0
        self._paths = {f"{{input{i}}}": file.path for i, file in enumerate(self.streams.inputs)}
        self._paths |= {f"{{output{i}}}": file.path for i, file in enumerate(self.streams.outputs)}

    def run(
        self,
        texts: Sequence[bytes],
        seeds: Sequence[int] = (),
        *,
        fresh: bool = False,
        cutoff: float | None = None,
    ) -> Results:
        """Run at least one of the cases. `texts` holds each case's inputs in turn.

        With `hurry`, a case that takes longer is stopped and counted as a timeout, unconfirmed.
        """
        if self._named is None and (first := self._learn_files(texts, seeds)):
            return first
        while (
            not fresh and not self._owed_fresh and (launch := self.program.launch).mode is not RunMode.FRESH
        ):
            count = self._fit_to_host(len(texts) // self._invocation.inputs, seeds)
            taken = count * self._invocation.inputs
            if results := self._run_warm(launch, texts[:taken], seeds, cutoff):
                done = len(results.outputs) // self._invocation.outputs
                self._served += done
                if done == count and taken < len(texts) and self.renews_hosts:  # go on in a new host
                    more = self.run(texts[taken:], cutoff=cutoff)
                    results = Results(results.outputs + more.outputs, more.fault, more.last)
                return results
        return self._run_fresh(texts, seeds, cutoff)

    def _fit_to_host(self, cases: int, seeds: Sequence[int]) -> int:
        """How many of the cases one host may take. It is replaced first if it has had its share."""
        if self._invocation.is_generator and has_ranges(self.program.fresh.command):
            if seeds[0] // SEEDS_ALIKE != self._host_seed // SEEDS_ALIKE:
                self.restart()
                self._host_seed = seeds[0]
            seeds = list(takewhile(lambda seed: seed // SEEDS_ALIKE == seeds[0] // SEEDS_ALIKE, seeds))
            cases = len(seeds)
        if not self.program.differs_by_process:
            return cases
        if self._has_hash_seed:
            wanted = seeds[0] >> HASH_SEED_SHIFT
            if wanted != self._hash_seed:
                self.restart()
                self._hash_seed = wanted
            return next((at for at, seed in enumerate(seeds) if seed >> HASH_SEED_SHIFT != wanted), cases)
        if not self.renews_hosts:
            return cases
        if self._served >= self._renew_at:
            if self._renew_at:
                self.restart()
            # A native program starts so quickly that the audits try far more layouts than hosts could.
            share = 4 * max(self._served, 64) if self.program.is_native else cases_per_host(self._served)
            self._renew_at = self._served + share
        return min(cases, self._renew_at - self._served)

    @property
    def _has_hash_seed(self) -> bool:
        return (
            self._invocation.is_generator and self.program.differs_by_process and not self.program.is_native
        )

    def run_all(
        self,
        texts: Sequence[bytes],
        seeds: Sequence[int] = (),
        *,
        fresh: bool = False,
        cutoff: float | None = None,
    ) -> Results:
        """Run the cases up to the first fault."""
        results = self.run(texts, seeds, fresh=fresh, cutoff=cutoff)
        inputs, outputs = self._invocation.inputs, self._invocation.outputs
        while not results.fault and (done := len(results.outputs) // outputs) * inputs < len(texts):
            more = self.run(texts[done * inputs :], seeds[done:], fresh=fresh, cutoff=cutoff)
            results = Results(results.outputs + more.outputs, more.fault, more.last)
        return results

    def run_once(self, *texts: bytes, seed: int = 0) -> Run:
        """One case in a fresh process."""
        results = self.run(texts, [seed], fresh=True)
        assert results.last
        return results.last

    def prepare(self) -> None:
        """Lay out the folder, if that takes no run of the program."""
        if self._named is None and not (self._invocation.finds_files and folders.may_use_files(self.program)):
            self._lay_out(NamedFiles())

    def warm_up(self) -> None:
        """Start the host early, so that all of a worker's hosts start side by side."""
        self.prepare()
        if self._named is not None and (launch := self.program.launch).mode is not RunMode.FRESH:
            self._host_for(launch)

    def restart(self) -> None:
        if self._host:
            self._host.close()
            self._host = None

    def close(self) -> None:
        self.restart()
        self.streams.close()

    def _call(self, launch: Launch, seed: int | None) -> tuple[list[str], dict[str, str]]:
        """The command and variables. A host puts in each case's seed itself."""
        command = launch.command + [self._paths.get(word, word) for word in self._invocation.arguments]
        variables = launch.variables | {
            k: self._paths.get(v, v) for k, v in self._invocation.variables.items()
        }
        if self._invocation.is_generator:
            variables["DUIPAI_SEED"] = "0" * 10 if seed is None else str(seed)
            hash_seed = self._hash_seed if seed is None else seed >> HASH_SEED_SHIFT
            variables["PYTHONHASHSEED"] = str(hash_seed if self._has_hash_seed else 0)
            command = with_numbers(command, self._host_seed if seed is None else seed)
            if seed is not None:
                command = [word.replace(SEED, str(seed)) for word in command]
        return command, variables

    def _host_for(self, launch: Launch) -> Host:
        if self._host is None or not self._host.alive or self._host.launch is not launch:
            self.restart()
            self._host = Host(self._arena, launch, *self._call(launch, None), self.folder.path, self.streams)
        return self._host

    def patience(self, cutoff: float | None) -> float:
        """How long a warm case may take before it is stopped."""
        if cutoff:
            return min(self.limits.seconds, cutoff + 2 * (self.program.start_seconds or 0.0))
        return self.limits.seconds

    def is_far_within_limit(self, seconds: float) -> bool:
        """If so, a warm run that passed the limit on the same input was no borderline case."""
        return seconds < self.limits.seconds / 4 and self.limits.seconds - seconds > NOISE_SECONDS

    def limits_within(self, cutoff: float | None) -> Limits:
        return replace(self.limits, seconds=self.patience(cutoff + 0.02)) if cutoff else self.limits

    def begin_warm(self, launch: Launch, texts: Sequence[bytes], seeds: Sequence[int]) -> Host:
        self.used = launch
        host = self._host_for(launch)
        host.begin(texts, seeds, self.expected)
        return host

    def finish_warm(self, host: Host, cutoff: float | None, partner: Host | None = None) -> Served:
        megabytes = 0.9 * self.limits.megabytes + self.limits.spare_megabytes
        return host.finish(self.patience(cutoff), megabytes, partner)

    def start_fresh(
        self, launcher: Launcher, texts: Sequence[bytes], seed: int, standard: system.Standard
    ) -> None:
        self.used = self.program.fresh
        self.streams.load(texts)
        launcher.start(*self._call(self.program.fresh, seed), self.folder.path, standard)

    def finish_fresh(self, launcher: Launcher, cutoff: float | None) -> Run:
        limits = self.limits_within(cutoff)
        run = launcher.finish(self.streams, limits, self.expected)
        if run.verdict is Verdict.TIMEOUT and limits != self.limits:
            return replace(run, fresh=False, cause=CUT_SHORT)
        self.program.reads_input |= run.read_stdin
        if not run.verdict:
            self.program.start_seconds = min(self.program.start_seconds or run.seconds, run.seconds)
        return run

    def _run_warm(
        self, launch: Launch, texts: Sequence[bytes], seeds: Sequence[int], cutoff: float | None
    ) -> Results | None:
        """None when the cases must be run another way. Only a fresh process can break a limit."""
        host = self.begin_warm(launch, texts, seeds)
        served = self.finish_warm(host, cutoff)
        if served.stop is Stop.FINISHED:
            flooded = (
                served.texts and max(map(len, served.texts[-self._invocation.outputs :])) >= OUTPUT_LIMIT
            )
            if not flooded:
                return Results(served.texts)
            del served.texts[-self._invocation.outputs :]
        if served.stop in (Stop.FINISHED, Stop.FAILED):
            return Results(served.texts, self.streams.ended(served.status, self.expected))
        if served.stop is Stop.SLOW:
            done = len(served.texts) // self._invocation.outputs
            if done * self._invocation.inputs == len(texts):  # it finished as it was being stopped
                return Results(served.texts)
            if cutoff:
                return Results(served.texts, Run(b"", verdict=Verdict.TIMEOUT, cause=CUT_SHORT))
            started, step = time.monotonic(), self._invocation.inputs
            slow = self._run_fresh(texts[done * step : (done + 1) * step], seeds[done:], None)
            self.used = host.launch
            if not slow.fault and self.is_far_within_limit(time.monotonic() - started):
                return Results(served.texts, HUNG)
            return Results(served.texts + slow.outputs, slow.fault)
        if served.stop is Stop.HEAVY and host.launch.mode is RunMode.FORK:
            self._owed_fresh = len(texts) // self._invocation.inputs
        else:
            self.program.step_down(host.launch)
        return None

    def _run_fresh(self, texts: Sequence[bytes], seeds: Sequence[int], cutoff: float | None) -> Results:
        self.used = self.program.fresh
        results, started, step = Results([]), time.monotonic(), self._invocation.inputs
        for case in range(len(texts) // step):
            seed = seeds[case] if seeds else 0
            run = results.last = self._start_and_finish(texts[case * step : (case + 1) * step], seed, cutoff)
            self._owed_fresh = max(0, self._owed_fresh - 1)
            if run.verdict:
                self._owed_fresh = 0
                results.fault = run
                break
            results.outputs += [run.output, *(file.read() for file in self.streams.outputs[1:])]
            if time.monotonic() - started > FRESH_BATCH_SECONDS:
                break
        return results

    def _start_and_finish(self, texts: Sequence[bytes], seed: int, cutoff: float | None) -> Run:
        self.start_fresh(self._launcher, texts, seed, self.streams.standard())
        run, named = self.finish_fresh(self._launcher, cutoff), self._named
        if named and named.output and not self.folder.is_link(named.output):
            # The program replaced our link with a file of its own.
            if (self.folder.path / named.output).is_file():
                run = replace(run, output=self.folder.read(named.output))
            self._lay_out(named)
        return run

    def _lay_out(self, named: NamedFiles) -> None:
        self.restart()
        links = dict.fromkeys(named.inputs, self.streams.inputs[0].path)
        if named.output:
            links[named.output] = self.streams.outputs[0].path
        self.folder.lay_out(links, absent=named.absent)
        self.program.reads_input |= bool(named.inputs)
        self.streams.silenced = named.silenced
        self.streams.reopened = bool(named.output) or b"/dev/" in self.program.text
        self._named = named

    def _learn_files(self, texts: Sequence[bytes], seeds: Sequence[int]) -> Results | None:
        """Lay out the folder. If that takes a first run of the program, return its result."""
        self.prepare()
        if self._named is not None:
            return None
        with self.program.lock:
            if self.program.named is not None:
                self._lay_out(self.program.named)
                return None
            run, named = self._probe(texts[: self._invocation.inputs], seeds[0] if seeds else 0)
            extra = [file.read() for file in self.streams.outputs[1:]]
            if not run.verdict and (run.output.strip() or named.output):
                self.program.named = named  # otherwise this run showed nothing, and the next is watched too
                self._lay_out(named)
        self.used = self.program.fresh
        return Results([], run, run) if run.verdict else Results([run.output, *extra], None, run)

    def _probe(self, texts: Sequence[bytes], seed: int) -> tuple[Run, NamedFiles]:
        program, invocation = self.program, self._invocation
        probe = FileProbe(program, self.folder, texts[0], partial(self._start_and_finish, texts, seed))
        if invocation.is_generator:
            attempt = probe.attempt(NamedFiles())
        else:
            names = invocation.input_names()
            attempt = probe.find_input(
                [n for n in names if n.encode(errors="surrogateescape") in program.text or not program.files]
            )
        return probe.find_output(attempt, invocation.output_name, invocation.is_generator)
