"""Single parts of a target, for the commands that run one program and do not search."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from harness.jobs.settler import describe_broken
from harness.judging.built import BuiltTarget
from harness.judging.judge import Judge
from harness.model.errors import DuipaiError
from harness.model.failure import Failure, Origin, Role
from harness.model.run import Run
from harness.model.spec import ProgramSpec
from harness.model.spelling import suggestion
from harness.model.target import Target
from harness.search.pool import WorkerPool
from harness.targets.choosing import Flags, choose_one
from harness.targets.workspace import Workspace, program_files

FAST, BRUTE = "fast", "brute"
ROLES = {FAST: "solvers", BRUTE: "reference"}


def bugs_of(target: Target) -> list[ProgramSpec]:
    """A problem's known-wrong solvers."""
    if target.folder is None:
        return []
    return Workspace(target.folder.parent.parent).programs(target.folder.name, target.languages, "bugs")


def choose_solvers(place: str | None, names: Sequence[str], flags: Flags) -> tuple[Target, list[ProgramSpec]]:
    """The target that `place` names, and its solvers of these names."""
    here = Path.cwd()
    target = choose_one(place, flags, here, frozenset(ROLES[name] for name in names if name in ROLES))
    if target.interactor:
        raise DuipaiError(f"{target.name} is interactive, so an input has no answer by itself")
    others = bugs_of(target)
    if target.folder is None:
        others = [ProgramSpec.of_file(path) for path in program_files(here / (place or ""), target.languages)]
    return target, [_solver(target, others, name) for name in names]


def _solver(target: Target, others: list[ProgramSpec], name: str) -> ProgramSpec:
    if name == BRUTE and target.reference:
        return target.reference
    if name == FAST and target.solvers:
        return target.solvers[0]
    # A program that a flag gave wins over a file of the same name.
    known = {spec.name: spec for spec in (*others, target.reference, *target.solvers) if spec}
    stems = {full: full.removesuffix(Path(full).suffix) for full in known}
    matches = (
        [full for full in known if name == full]
        or [full for full in known if name == stems[full]]
        or [full for full in known if f"bugs/{name}" in (full, stems[full])]
    )
    if len(matches) > 1:
        raise DuipaiError(f"the solver {name} could be {' or '.join(matches)}; give the file's name")
    if not matches and os.path.isfile(name):
        return ProgramSpec.of_file(Path(name))
    if not matches:
        raise DuipaiError(
            f"{target.name} has no solver {name}{suggestion(name, stems.values())} "
            f"(known: {', '.join(sorted(known)) or 'none'})"
        )
    return known[matches[0]]


def reduced_to(target: Target, solvers: Sequence[ProgramSpec] = ()) -> Target:
    """A target with these programs and no other, so that no other is built."""
    return Target(target.name, tuple(solvers), rules=target.rules, languages=target.languages)


def describe_fault(built: BuiltTarget, role: Role, name: str, run: Run, seed: int | None = None) -> str:
    assert run.verdict
    # With no input in the failure, nothing is written to the reports folder.
    failure = Failure(
        role, name, run.verdict, f"{run.verdict.words} ({run.cause})", b"", run, origin=Origin(seed=seed)
    )
    return describe_broken(built, failure, Path())


def answer(
    target: Target, solver: ProgramSpec, text: bytes, vet: Callable[[bytes], bytes] = bytes
) -> tuple[Run, str | None]:
    """One fresh run under the target's limits, and how it failed if it did.

    `vet` refuses the input or lays it out anew. That can be as slow as solving, so both go at once.
    """
    with WorkerPool(reduced_to(target, [solver]), 1) as pool:
        running = pool.call(lambda worker: worker.judge.solvers[solver.name].run_once(text))
        if (vetted := vet(text)) == text:
            run = running.result()
            role = Role.REFERENCE if solver == target.reference else Role.SOLVER
            return run, describe_fault(pool.built, role, solver.name, run) if run.verdict else None
    return answer(target, solver, vetted)


def lenient(target: Target) -> Target:
    """The target with the limits of a program that is not on trial."""
    limits = target.rules.lenient_limits
    rules = replace(target.rules, time_limit=limits.seconds, memory_limit=limits.megabytes)
    return replace(target, rules=rules)


def rejection(judge: Judge, text: bytes) -> Failure | None:
    """The validator's failure on an input, if it rejects it."""
    failure = judge.check([text], [], answers=[b""]).failure
    if failure and failure.run.status <= 0:
        raise DuipaiError(describe_fault(judge.built, Role.VALIDATOR, failure.program, failure.run))
    return failure
