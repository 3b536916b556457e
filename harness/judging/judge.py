"""One worker's programs, and how a batch of inputs goes through them to a verdict."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, repeat

from harness.judging import compare, protocols
from harness.judging.built import BuiltTarget
from harness.model.failure import Failure, Role
from harness.model.run import Limits, Run
from harness.model.verdict import Verdict
from harness.programs import dialogue
from harness.programs.fresh import Launcher
from harness.programs.program import Program
from harness.programs.runner import HUNG, Invocation, Runner
from harness.programs.warm import Stop


@dataclass(frozen=True)
class RunOptions:
    """With a hurry, in seconds, a program is stopped early and its timeout is unconfirmed."""

    fresh: bool = False
    solver_cutoff: float | None = None
    reference_cutoff: float | None = None
    runs_reference: bool = True
    judges_output: bool = True  # if not, only a crash, a limit or an interactor can fail a solver


USUAL, FRESH = RunOptions(), RunOptions(fresh=True)


@dataclass
class Checked:
    """The first `passed` inputs passed. If there is a failure, it is on the next one."""

    passed: int
    failure: Failure | None = None
    answers: Sequence[bytes] | None = None
    outputs: dict[str, list[bytes]] = field(default_factory=dict)
    runs: dict[str, Run] = field(default_factory=dict)  # each solver's latest fresh run
    seconds: dict[str, float] = field(default_factory=dict)  # spent waiting for each solver

    def stop_at(self, passed: int, failure: Failure | None) -> None:
        """Each stage sees only the inputs before the earliest failure so far, so a later call is earlier."""
        if failure or passed < self.passed:
            self.passed, self.failure = passed, failure


class Judge:
    def __init__(self, built: BuiltTarget) -> None:
        self.built = built
        rules = built.rules
        self._launchers = Launcher(built.arena), Launcher(built.arena)
        self._same = compare.comparison(rules)
        self._protocol = protocols.PROTOCOLS[rules.protocol]
        self._checker_protocol = (
            protocols.PROTOCOLS["testlib"] if built.checker_is_function else self._protocol
        )
        self.runners: list[Runner] = []

        solving = Invocation(input_names=self._input_names, output_name=rules.output_file)
        self._interactor = None
        if built.interactor:
            self._pipes = dialogue.Pipes(built.arena.new_folder())
            solving = Invocation(variables=self._pipes.variables(True), finds_files=False)
            arguments, variables = self._protocol.interactor_arguments, self._pipes.variables(False)
            invocation = Invocation(3, 2, arguments, variables, self._protocol.accepted, finds_files=False)
            # It waits for the solver, so it must outlast the solver's own limit.
            lenient = replace(rules.lenient_limits, seconds=6 * rules.lenient_limits.seconds)
            self._interactor = self.add_runner(built.interactor, lenient, invocation)
        self.solvers = {name: self.add_runner(p, rules.limits, solving) for name, p in built.solvers.items()}
        self.reference = built.reference and self.add_runner(built.reference, rules.lenient_limits, solving)
        protocol = self._checker_protocol
        checking = Invocation(
            3, arguments=protocol.checker_arguments, expected=protocol.accepted, finds_files=False
        )
        self.checker = built.checker and self.add_runner(built.checker, rules.lenient_limits, checking)
        validating = Invocation(finds_files=False)
        self.validator = built.validator and self.add_runner(
            built.validator, rules.lenient_limits, validating
        )

    def add_runner(self, program: Program, limits: Limits, invocation: Invocation) -> Runner:
        self.runners.append(Runner(self.built.arena, self._launchers[0], program, limits, invocation))
        return self.runners[-1]

    def _input_names(self) -> list[str]:
        written = (program.named and program.named.output for program in self.built.generators.values())
        return [name for name in (self.built.rules.input_file, *written) if name]

    def close(self) -> None:
        for runner in self.runners:
            runner.close()
        for launcher in self._launchers:
            launcher.close()

    def check(
        self,
        inputs: Sequence[bytes],
        solvers: Sequence[str],
        pace: RunOptions = USUAL,
        answers: Sequence[bytes] | None = None,
    ) -> Checked:
        """Judge a prefix of the inputs, at least one. Given answers replace the reference's."""
        checked = Checked(len(inputs), answers=answers)
        if self.validator:
            self._validate(self.validator, inputs, pace, checked)
        if answers is None and self.reference and pace.runs_reference and checked.passed:
            checked.answers = self._solve(self.reference, Role.REFERENCE, inputs, pace, checked)
        for name in solvers:
            if checked.passed:
                self._try(self.solvers[name], Role.SOLVER, inputs, pace, checked)
        return checked

    def check_reference(self, inputs: Sequence[bytes], answers: Sequence[bytes]) -> Failure | None:
        """Hold the reference itself to known answers."""
        for given, answer in zip(inputs, answers, strict=True) if self.reference else ():
            assert self.reference
            for pace in (USUAL, FRESH):
                checked = Checked(1, answers=[answer])
                self._try(self.reference, Role.REFERENCE, [given], pace, checked)
                if not checked.failure:
                    break
            else:
                return checked.failure
        return None

    def _try(
        self, runner: Runner, role: Role, inputs: Sequence[bytes], pace: RunOptions, checked: Checked
    ) -> None:
        name = runner.program.name
        checked.outputs[name] = self._solve(runner, role, inputs, pace, checked)
        if pace.judges_output:
            self._judge_outputs(role, name, inputs, pace, checked)

    def judge_output(self, solver: str, given: bytes, output: bytes, answer: bytes | None) -> Failure | None:
        """Judge an output that a solver has already given."""
        checked = Checked(1, answers=None if answer is None else [answer], outputs={solver: [output]})
        self._judge_outputs(Role.SOLVER, solver, [given], FRESH, checked)
        return checked.failure

    def _judge_outputs(
        self, role: Role, name: str, inputs: Sequence[bytes], pace: RunOptions, checked: Checked
    ) -> None:
        outputs = checked.outputs[name]
        if self.checker:
            self._run_checker(self.checker, role, name, inputs, pace, checked)
        elif checked.answers is not None and not self._interactor:
            case = compare.first_different(checked.answers, outputs[: checked.passed], self._same)
            if case is not None:
                checked.stop_at(case, _wrong(role, name, inputs, case, checked, ""))

    def _solve(
        self, runner: Runner, role: Role, inputs: Sequence[bytes], pace: RunOptions, checked: Checked
    ) -> list[bytes]:
        cutoff = pace.solver_cutoff if role is Role.SOLVER else pace.reference_cutoff
        if self._interactor:
            return self._converse(runner, self._interactor, role, inputs, pace.fresh, cutoff, checked)
        started = time.monotonic()
        results = runner.run(inputs[: checked.passed], fresh=pace.fresh, cutoff=cutoff)
        case, name = len(results.outputs), runner.program.name
        checked.seconds[name] = time.monotonic() - started
        if results.last:
            checked.runs[name] = results.last
        failure = results.fault and _fault(role, name, inputs[case], results.fault, _answer(checked, case))
        checked.stop_at(case, failure)
        return results.outputs

    def _validate(
        self, validator: Runner, inputs: Sequence[bytes], pace: RunOptions, checked: Checked
    ) -> None:
        results = validator.run(inputs, fresh=pace.fresh, cutoff=pace.reference_cutoff)
        case, fault = len(results.outputs), results.fault
        if fault and fault.status == protocols.KATTIS_ACCEPTED and fault.verdict is Verdict.RUNTIME_ERROR:
            validator.expected = protocols.KATTIS_ACCEPTED  # it speaks Kattis's protocol
            case, fault = case + 1, None
        checked.stop_at(
            case, fault and _fault(Role.VALIDATOR, validator.program.name, inputs[case], fault, None)
        )

    def _run_checker(
        self,
        checker: Runner,
        role: Role,
        name: str,
        inputs: Sequence[bytes],
        pace: RunOptions,
        checked: Checked,
    ) -> None:
        outputs, done = checked.outputs[name], 0
        answers = repeat(b"") if checked.answers is None else checked.answers
        texts = list(chain.from_iterable(zip(outputs[: checked.passed], inputs, answers, strict=False)))
        while done < checked.passed:
            results = checker.run_all(texts[3 * done :], fresh=pace.fresh)
            done += len(results.outputs)
            if results.fault:
                if failure := self._read_rejection(
                    checker, results.fault, role, name, inputs, done, pace, checked
                ):
                    checked.stop_at(done, failure)
                done += 1

    def _read_rejection(
        self,
        checker: Runner,
        run: Run,
        role: Role,
        name: str,
        inputs: Sequence[bytes],
        case: int,
        pace: RunOptions,
        checked: Checked,
    ) -> Failure | None:
        """Whose fault it is. The solver's only if the checker can tell a good answer from this one."""
        protocol, answer = self._checker_protocol, _answer(checked, case)
        said = protocols.message(run, checker.folder.path)
        broken = _fault(Role.CHECKER, checker.program.name, inputs[case], run, answer)
        if not protocol.is_rejection(run):
            return replace(broken, comment=protocols.wrong_protocol(run, protocol) or said)
        good = checked.outputs[name][case] if answer is None else answer
        control = checker.run([good, inputs[case], good], fresh=pace.fresh).fault
        said_of_control = control and protocols.message(control, checker.folder.path)
        scored, best = protocols.points(run), control and protocols.points(control)
        if scored is not None and best is not None:
            if answer is None:
                return replace(broken, cause="it gives points, which need a reference to be held against")
            if scored >= best:
                return None
        elif answer is None and not control:
            return replace(
                broken, cause="it reads the answer file, so it needs a reference (--brute)", comment=said
            )
        elif answer is not None and control:
            return replace(
                broken, cause="it rejects the reference's own answer", comment=said_of_control or ""
            )
        return _wrong(role, name, inputs, case, checked, said)

    def _converse(
        self,
        runner: Runner,
        interactor: Runner,
        role: Role,
        inputs: Sequence[bytes],
        fresh: bool,
        cutoff: float | None,
        checked: Checked,
    ) -> list[bytes]:
        """An interactive solver's output is what the interactor writes to its own output file."""
        outputs: list[bytes] = []
        name, started = runner.program.name, time.monotonic()
        runner.prepare()
        interactor.prepare()
        for case, given in enumerate(inputs[: checked.passed]):
            texts = [b"", given, _answer(checked, case) or b""]
            output = warm = (
                None if fresh else dialogue.converse_warm(runner, interactor, self._pipes, texts, cutoff)
            )
            if not isinstance(output, bytes):
                launches, began = (runner.used, interactor.used), time.monotonic()
                exchange = dialogue.converse_fresh(
                    runner, interactor, self._launchers, self._pipes, texts, cutoff
                )
                checked.runs[name], output = exchange.solver, exchange.interactor.output
                if failure := self._read_exchange(exchange, interactor, role, name, given):
                    checked.stop_at(case, replace(failure, dialogue=exchange.dialogue))
                    break
                hung = (
                    warm is Stop.SLOW and not cutoff and runner.is_far_within_limit(time.monotonic() - began)
                )
                if hung or warm is Stop.FAILED:  # it is flaky, or unsound when warm
                    runner.used, interactor.used = launches
                    run = HUNG if hung else Run(b"", verdict=Verdict.WRONG_ANSWER, cause="rejected")
                    checked.stop_at(case, _fault(role, name, given, run, None))
                    break
            outputs.append(output)
            if time.monotonic() - started > 0.3:
                checked.stop_at(case + 1, None)
                break
        return outputs

    def _read_exchange(
        self, exchange: dialogue.Exchange, interactor: Runner, role: Role, name: str, given: bytes
    ) -> Failure | None:
        """The first failure decides."""
        solver, judged = exchange.solver, exchange.interactor
        said = protocols.message(replace(judged, output=b""), interactor.folder.path)
        if solver.verdict and (exchange.solver_ended_first or not judged.verdict):
            return _fault(role, name, given, solver, None)
        if self._protocol.is_rejection(judged):
            return Failure(
                role, name, Verdict.WRONG_ANSWER, "the interactor rejects it", given, solver, None, said
            )
        if judged.verdict:
            broken = _fault(Role.INTERACTOR, interactor.program.name, given, judged, None)
            return replace(broken, comment=protocols.wrong_protocol(judged, self._protocol) or said)
        return None


def _answer(checked: Checked, case: int) -> bytes | None:
    return None if checked.answers is None else checked.answers[case]


def _fault(role: Role, name: str, given: bytes, run: Run, answer: bytes | None) -> Failure:
    assert run.verdict
    return Failure(role, name, run.verdict, run.cause, given, run, answer)


def _wrong(
    role: Role, name: str, inputs: Sequence[bytes], case: int, checked: Checked, comment: str
) -> Failure:
    output, latest = checked.outputs[name][case], checked.runs.get(name)
    run = latest if latest and latest.output is output else Run(output)
    return Failure(role, name, Verdict.WRONG_ANSWER, "", inputs[case], run, _answer(checked, case), comment)
