"""A target's programs, built, by role."""

import copy
import re
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from harness.model.errors import DuipaiError
from harness.model.spec import ProgramSpec
from harness.model.target import Target
from harness.programs import declared, system
from harness.programs.arena import Arena
from harness.programs.build import Builder
from harness.programs.languages import MissingTool
from harness.programs.program import Program

if TYPE_CHECKING:
    from harness.inputs.problem import Problem

OWN_GENERATOR = "generator"  # the family name of a target's one hand-written generator
DIRECTIVE = re.compile(rb"^\W*duipai:[ \t]*(.*?)\s*$", re.MULTILINE)
BOUND = re.compile(r"\s*(\S+?)\s*<=\s*(\d[\d_]*)\s*")
TOO_SLOW = "too slow"


def directives(text: bytes) -> list[str]:
    """The `duipai: ...` comments at the top of a solver."""
    return [
        line.decode(errors="replace") for line in DIRECTIVE.findall(text[:4096].removeprefix(b"\xef\xbb\xbf"))
    ]


def declared_bounds(program: Program) -> dict[str, int]:
    bounds = {}
    for directive in directives(program.text):
        for part in directive.split(",") if directive != TOO_SLOW else ():
            found = BOUND.fullmatch(part)
            if not found:
                raise DuipaiError(
                    f"{program.name}: cannot read `duipai: {directive}`; write it like `n <= 20`"
                )
            bounds[found[1]] = int(found[2].replace("_", ""))
    return bounds


class BuiltTarget:
    def __init__(self, target: Target, arena: Arena) -> None:
        self.target, self.rules, self.arena = target, target.rules, arena
        self.builder = Builder(arena, target.languages)
        self.problem: Problem | None = None
        if target.declaration:
            from harness.inputs.loading import load_problem

            self.problem = load_problem(target.declaration)
        self.skipped: list[str] = []
        self.solvers: dict[str, Program] = {}
        with ThreadPoolExecutor(system.core_count() + 1) as pool:
            try:
                self._build(pool)
            except BaseException:
                arena.cancel()
                raise
        self.builder.compiler.make_headers_in_background()

    def _build(self, pool: ThreadPoolExecutor) -> None:
        target, rules, problem = self.target, self.rules, self.problem

        def start(
            spec: ProgramSpec | None, *, generator: bool = False, sanitize: bool = False
        ) -> Future[Program | None]:
            megabytes = (rules.limits if spec in target.solvers else rules.lenient_limits).megabytes
            return pool.submit(
                lambda: spec and self.builder.build(spec, megabytes, generator=generator, sanitize=sanitize)
            )

        sources: dict[str, ProgramSpec] = {}
        checker = target.checker
        if target.generator:
            sources[OWN_GENERATOR] = target.generator
        if problem and target.declaration:
            own = declared.as_spec(target.declaration, "generate")
            if not target.generator:
                sources = {
                    name: ProgramSpec.of_file(f.path) if f.path else own
                    for name, f in problem.families.items()
                }
            if checker is None and callable(problem.checker):
                checker = declared.as_spec(target.declaration, "check")
        self.checker_is_function = checker is not target.checker

        generators = {spec: start(spec, generator=True) for spec in dict.fromkeys(sources.values())}
        solvers = {spec: start(spec, sanitize=rules.sanitize) for spec in target.solvers}
        reference = start(target.reference, sanitize=rules.sanitize)
        helpers = [start(spec) for spec in (checker, target.validator, target.interactor)]

        self.generators = {
            name: program for name, spec in sources.items() if (program := generators[spec].result())
        }
        self.reference = reference.result()
        self.checker, self.validator, self.interactor = (helper.result() for helper in helpers)
        for spec, future in solvers.items():
            try:
                if program := future.result():
                    self.solvers[spec.name] = program
            except MissingTool as error:
                if len(solvers) == 1 or not spec.path or spec.path.parent != target.folder:
                    raise
                self.skipped.append(str(error))
        if solvers and not self.solvers:
            raise MissingTool(self.skipped[0])

    def with_solver(self, *programs: Program) -> "BuiltTarget":
        other = copy.copy(self)
        other.solvers = {program.name: program for program in programs}
        return other

    @cached_property
    def bounds(self) -> dict[str, dict[str, int]]:
        """The sizes that each solver says it handles."""
        return {
            name: declared_bounds(program) if self.problem else {} for name, program in self.solvers.items()
        }

    def top_level(self, solver: str) -> int:
        assert self.problem
        try:
            return (
                self.problem.level_within(self.bounds[solver])
                if self.bounds[solver]
                else self.problem.levels - 1
            )
        except DuipaiError as error:
            raise DuipaiError(f"{solver}: {error}") from None

    def is_hand_written(self, family: str) -> bool:
        return self.generators[family].spec.path != declared.SCRIPT

    @property
    def programs(self) -> list[Program]:
        all_roles = (*self.generators.values(), self.reference, *self.solvers.values())
        return [p for p in dict.fromkeys((*all_roles, self.checker, self.validator, self.interactor)) if p]

    @property
    def files(self) -> list[Path]:
        """Every file of the user's that the result depends on."""
        files = [file for program in self.programs for file in program.files]
        if declaration := self.target.declaration:
            files += [declaration, *sorted(declaration.parent.glob("_*.py"))]
        return list(dict.fromkeys(files))

    def files_behind(self, solver: str) -> list[Path]:
        """The same, without those that only other solvers use."""
        others = {file for name, program in self.solvers.items() if name != solver for file in program.files}
        own = {*self.solvers[solver].files, *(self.reference.files if self.reference else ())}
        return [file for file in self.files if file in own or file not in others]
