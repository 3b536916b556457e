"""One worker's programs, and how a batch of inputs goes through them."""

import os
from collections.abc import Sequence
from dataclasses import replace

from harness.judging import compare, protocols
from harness.judging.built import BuiltTarget
from harness.judging.checked import FRESH, USUAL, Checked, RunOptions
from harness.judging.checker import Checker
from harness.judging.feedback import Feedback
from harness.judging.interaction import Interaction, SeededRunner
from harness.judging.protocols import Protocol
from harness.judging.scoring import ScoringChecker
from harness.model.errors import DuipaiError
from harness.model.failure import Failure, Role
from harness.model.run import Limits
from harness.model.spec import ProgramSpec
from harness.model.verdict import Verdict
from harness.programs import dialogue
from harness.programs.fresh import Launcher
from harness.programs.program import Program
from harness.programs.runner import Invocation, Runner

SLOW_SOLVER_CUTOFF = 0.25  # its timeout would show nothing, so it is not waited for
# Causes that show what this machine lacks, not what the solver does.
MISSING_PARTS = ("ModuleNotFoundError", "java.lang.UnsupportedClassVersionError")


def _arguments(words: tuple[str, ...], feedback: Feedback, spec: ProgramSpec | None) -> tuple[str, ...]:
    """A Kattis program's own flags follow the feedback folder."""
    if protocols.FEEDBACK not in words:
        return words
    return *words[:-1], f"{feedback.path}{os.sep}", *(spec.arguments if spec else ())


class Judge:
    """Takes warm runs at their word. The Verifier holds them against fresh ones."""

    def __init__(self, built: BuiltTarget) -> None:
        self.built = built
        rules, lenient = built.rules, built.rules.lenient_limits
        self._launchers = Launcher(built.arena), Launcher(built.arena)
        self._same = compare.comparison(rules)
        self.runners: list[Runner] = []
        protocol = protocols.PROTOCOLS[rules.protocol]

        solving = Invocation(input_names=self._input_names, output_name=rules.output_file)
        self.interaction: Interaction | None = None
        self.checker: Checker | ScoringChecker | None = None
        if built.interactor:
            pipes = dialogue.Pipes(built.arena.new_folder())
            solving = Invocation(variables=pipes.variables(True), finds_files=False)
            self.interaction = self._interaction(built.interactor, protocol, pipes)
        self.solvers = {name: self.add_runner(p, rules.limits, solving) for name, p in built.solvers.items()}
        for runner in self.solvers.values():
            runner.renews_hosts = True
        self.reference = built.reference and self.add_runner(built.reference, lenient, solving)
        if built.checker:
            protocol = protocols.PROTOCOLS["testlib"] if built.checker_is_function else protocol
            self.checker = self._checker(built.checker, protocol)
        # Outside a package, a validator's first exit code shows which protocol it speaks.
        valid = protocol.accepted if built.target.package else 0
        validating = Invocation(expected=valid, finds_files=False)
        self._validators = [self.add_runner(p, lenient, validating) for p in built.validators]

    def _interaction(self, program: Program, protocol: Protocol, pipes: dialogue.Pipes) -> Interaction:
        built, feedback = self.built, Feedback(self.built.arena.new_folder())
        if not protocol.interactor_arguments:
            raise DuipaiError(f"an interactor of the {built.rules.protocol} protocol is not supported")
        arguments = _arguments(protocol.interactor_arguments, feedback, built.target.interactor)
        draws = built.rules.interactor_draws
        invocation = Invocation(
            3, 2, arguments, pipes.variables(False), protocol.accepted, is_generator=draws, finds_files=False
        )
        # It waits for the solver, so it must outlast the solver's own limit.
        limits = replace(built.rules.lenient_limits, seconds=6 * built.rules.lenient_limits.seconds)
        runner = (SeededRunner if draws else Runner)(
            built.arena, self._launchers[0], program, limits, invocation
        )
        self.runners.append(runner)
        return Interaction(runner, built.rules, feedback, pipes, self._launchers)

    def _checker(self, program: Program, protocol: Protocol) -> Checker | ScoringChecker:
        target, feedback = self.built.target, Feedback(self.built.arena.new_folder())
        is_testlib = protocol is protocols.PROTOCOLS["testlib"]
        arguments = _arguments(protocol.checker_arguments, feedback, target.checker)
        invocation = Invocation(
            3, 1, arguments, expected=protocol.accepted, finds_files=False, merges_stderr=is_testlib
        )
        runner = self.add_runner(program, self.built.rules.lenient_limits, invocation)
        if is_testlib:
            return Checker(runner, protocol, target.package is not None)
        return ScoringChecker(runner, protocol, feedback, target)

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
        options: RunOptions = USUAL,
        answers: Sequence[bytes] | None = None,
    ) -> Checked:
        """Judge a prefix of the inputs, at least one. Given answers replace the reference's."""
        checked = Checked(inputs, options, len(inputs), answers)
        for validator in self._validators:
            if checked.passed and options.validates:
                self._validate(validator, checked)
        if answers is None and self.reference and options.runs_reference and checked.passed:
            checked.answers = self._solve(self.reference, Role.REFERENCE, checked)
        for name in solvers:
            if checked.passed:
                self._try(self.solvers[name], Role.SOLVER, checked)
        return checked

    def check_reference(self, given: bytes, answer: bytes, options: RunOptions) -> Failure | None:
        """Hold the reference itself to a known answer."""
        checked = Checked([given], options, 1, [answer])
        if self.reference:
            self._try(self.reference, Role.REFERENCE, checked)
        if checked.failure and not options.fresh:
            return self.check_reference(given, answer, replace(options, fresh=True))
        return checked.failure

    def judge_output(self, solver: str, given: bytes, output: bytes, answer: bytes | None) -> Failure | None:
        """Judge an output that a solver has already given."""
        checked = Checked([given], FRESH, 1, None if answer is None else [answer], outputs={solver: [output]})
        self._judge_outputs(Role.SOLVER, self.solvers[solver], checked)
        return checked.failure

    def rejects_junk(self, given: bytes, answer: bytes | None) -> bool:
        """Whether nonsense from a solver would fail on this input."""
        judging = self.checker or self.interaction
        return judging is None or judging.rejects_junk(given, answer)

    def _try(self, runner: Runner, role: Role, checked: Checked) -> None:
        checked.outputs[runner.program.name] = self._solve(runner, role, checked)
        if checked.options.judges_output:
            self._judge_outputs(role, runner, checked)

    def _judge_outputs(self, role: Role, runner: Runner, checked: Checked) -> None:
        name = runner.program.name
        if self.checker:
            self.checker.judge(role, runner, checked)
        elif checked.answers is not None and not self.interaction:
            case = compare.first_different(
                checked.answers, checked.outputs[name][: checked.passed], self._same
            )
            if case is not None:
                checked.stop_at(case, checked.wrong_answer(role, name, case))

    def _solve(self, runner: Runner, role: Role, checked: Checked) -> list[bytes]:
        name, options = runner.program.name, checked.options
        if self.interaction:
            outputs = self.interaction.converse(runner, role, checked)
        else:
            cutoff = options.cutoff(role) or (SLOW_SOLVER_CUTOFF if runner.program.spec.may_be_slow else None)
            results = runner.run(checked.inputs[: checked.passed], fresh=options.fresh, cutoff=cutoff)
            outputs, case = results.outputs, len(results.outputs)
            if results.last:
                checked.runs[name] = results.last
            checked.stop_at(case, results.fault and checked.fault(role, name, case, results.fault))
        failure = checked.failure
        if failure and failure.role is Role.SOLVER and failure.cause in MISSING_PARTS:
            checked.failure = replace(failure, role=Role.SETUP)
        return outputs

    def _validate(self, validator: Runner, checked: Checked) -> None:
        options = checked.options
        results = validator.run(
            checked.inputs[: checked.passed], fresh=options.fresh, cutoff=options.reference_cutoff
        )
        case, fault = len(results.outputs), results.fault
        if fault and fault.status == protocols.KATTIS_ACCEPTED and fault.verdict is Verdict.RUNTIME_ERROR:
            validator.expected = protocols.KATTIS_ACCEPTED  # it speaks Kattis's protocol
            case, fault = case + 1, None
        name = validator.program.name
        checked.stop_at(case, fault and Failure.of_run(Role.VALIDATOR, name, checked.inputs[case], fault))
