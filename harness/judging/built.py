"""A target's programs, built, by role."""

import copy
import re
import sys
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from enum import StrEnum
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from harness.model.errors import DuipaiError
from harness.model.spec import ProgramSpec
from harness.model.target import Target
from harness.programs import system
from harness.programs.arena import Arena
from harness.programs.build import Builder, Purpose, own_script
from harness.programs.languages import MissingTool
from harness.programs.program import Program

if TYPE_CHECKING:
    from harness.inputs.problem import Problem

T = TypeVar("T")

OWN_GENERATOR = "generator"  # the family of a target's generator, if it has only one
INPUT_MAKER = "(declaration)"  # the generator that serves the declared families
DIRECTIVE = re.compile(rb"^\W*duipai:[ \t]*(.*?)\s*$", re.MULTILINE)
BOUND = re.compile(r"\s*(\S+?)\s*<=\s*(\d[\d_]*)\s*")
TOO_SLOW = "too slow"
PATIENCE = 2.5  # times the time limit


class Variant(StrEnum):
    """Another way to run the same target."""

    USUAL = "usual"
    SANITIZED = "sanitized"
    SANITIZED_REFERENCE = "sanitized-reference"
    WARM = "warm"  # the solvers stay in reused processes, even if those proved to differ from fresh ones
    PATIENT = "patient"  # with more time than the limit gives
    UNHOOKED = "unhooked"  # the generators draw their own random numbers


def directives(text: bytes) -> list[str]:
    """The `duipai: ...` comments at the top of a solver."""
    return [
        line.decode(errors="replace") for line in DIRECTIVE.findall(text[:4096].removeprefix(b"\xef\xbb\xbf"))
    ]


def declared_bounds(program: Program) -> dict[str, int]:
    bounds = {}
    for directive in directives(program.text):
        if directive == TOO_SLOW:
            continue
        for part in directive.split(","):
            found = BOUND.fullmatch(part)
            if not found:
                raise DuipaiError(
                    f"{program.name}: cannot read `duipai: {directive}`; write it like `n <= 20`"
                )
            bounds[found[1]] = int(found[2].replace("_", ""))
    return bounds


def declared_problem(target: Target) -> "Problem | None":
    if target.declaration is None:
        return None
    from harness.inputs.loading import load_problem

    return load_problem(target.declaration)


class BuiltTarget:
    def __init__(self, target: Target, arena: Arena) -> None:
        self.target, self.rules, self.arena = target, target.rules, arena
        self.builder = Builder(arena, target.languages)
        self.problem = declared_problem(target)
        self.solvers: dict[str, Program] = {}
        self.unbuilt: dict[str, DuipaiError] = {}  # solvers, which do not stop the others
        self.small_seeded: set[str] = set()  # generators that have proved to grow with their seed
        self._background: dict[Hashable, Future[Any]] = {}
        self._background_lock = threading.Lock()
        with ThreadPoolExecutor(system.core_count() + 1) as threads:
            try:
                self._build(threads)
            except BaseException:
                arena.cancel()
                raise
        self.builder.compiler.make_headers_in_background()
        solving = filter(None, (*self.solvers.values(), self.reference))
        self.signature = next((program.signature for program in solving if program.signature), None)
        if self.signature and self.rules.compare == "tokens":
            self.rules = replace(self.rules, compare="values")

    def _generator_specs(self) -> dict[str, ProgramSpec]:
        target, given = self.target, self.target.generators
        if len(given) == 1:
            return {OWN_GENERATOR: given[0]}
        if given or not (self.problem and target.declaration):
            return {spec.name: spec for spec in given}
        families = self.problem.families.items()
        programs = {name: ProgramSpec.of_file(family.path) for name, family in families if family.path}
        return {INPUT_MAKER: own_script("make_inputs", target.declaration), **programs}

    def _build(self, threads: ThreadPoolExecutor) -> None:
        target, rules = self.target, self.rules
        solving = Purpose.SANITIZED if rules.sanitize else Purpose.PLAIN

        def start(spec: ProgramSpec, purpose: Purpose = Purpose.PLAIN) -> Future[Program]:
            limits = rules.limits if spec in target.solvers else rules.lenient_limits
            return threads.submit(self.builder.build, spec, limits.megabytes, purpose)

        checker_spec = target.checker
        if checker_spec is None and self.problem and target.declaration and callable(self.problem.checker):
            checker_spec = own_script("call_checker", target.declaration)
        self.checker_is_function = checker_spec is not target.checker

        generators = {name: start(spec, Purpose.GENERATOR) for name, spec in self._generator_specs().items()}
        solvers = {spec.name: start(spec, solving) for spec in target.solvers}
        reference = target.reference and start(target.reference, solving)
        checker = checker_spec and start(self._without_flags(checker_spec))
        drawing = Purpose.DRAWING if rules.interactor_draws else Purpose.PLAIN
        interactor = target.interactor and start(self._without_flags(target.interactor), drawing)
        validators = [start(spec) for spec in target.validators]

        # A package's folder of generators may hold anything, and a search can do without one.
        self._unusable = [e for future in generators.values() if target.package and (e := future.exception())]
        self.generators = {
            n: f.result() for n, f in generators.items() if f.exception() not in self._unusable
        }
        self.reference = reference.result() if reference else None
        self.checker = checker.result() if checker else None
        self.interactor = interactor.result() if interactor else None
        self.validators = [future.result() for future in validators]
        for name, future in solvers.items():
            try:
                self.solvers[name] = future.result()
            except DuipaiError as error:
                self.unbuilt[name] = error
        if solvers and not self.solvers:
            raise next(iter(self.unbuilt.values()))

    def _without_flags(self, spec: ProgramSpec) -> ProgramSpec:
        """In Kattis's protocol they come last, so the Judge adds them."""
        is_last = self.rules.protocol == "kattis" and spec in self.target.programs
        return replace(spec, arguments=()) if is_last else spec

    @property
    def skipped(self) -> list[str]:
        """A problem's own solver is passed over if its language is not installed."""
        errors = [
            *(error for name, error in self.unbuilt.items() if self._is_optional(name)),
            *self._unusable,
        ]
        return list(dict.fromkeys(f"Skipped: {error}." for error in errors))

    @property
    def build_errors(self) -> list[str]:
        return [str(error) for name, error in self.unbuilt.items() if not self._is_optional(name)]

    def _is_optional(self, solver: str) -> bool:
        (spec,) = self.target.only(solver).solvers
        is_own = spec.path is not None and spec.path.parent == self.target.folder
        return (is_own or self.target.package is not None) and isinstance(self.unbuilt[solver], MissingTool)

    def with_solvers(self, *programs: Program) -> "BuiltTarget":
        other = copy.copy(self)
        other.solvers = {program.name: program for program in programs}
        vars(other).pop("bounds", None)
        return other

    def once(self, key: Hashable, make: Callable[[], T]) -> Future[T]:
        """What all the workers share is made in the background, when one first asks for it."""
        with self._background_lock:
            if key not in self._background:
                thread = ThreadPoolExecutor(1)
                self._background[key] = thread.submit(make)
                thread.shutdown(wait=False)
            return self._background[key]

    def variant(self, variant: Variant) -> "Future[BuiltTarget]":
        return self.once(variant, partial(self._make_variant, variant))

    def generator(self, name: str) -> Program:
        """Without a declaration, our own generator serves inferred formats and mutations."""
        if name in self.generators:
            return self.generators[name]
        spec, megabytes = own_script("make_inputs", None), self.rules.lenient_limits.megabytes
        return self.once(name, partial(self.builder.build, spec, megabytes, Purpose.GENERATOR)).result()

    def _make_variant(self, variant: Variant) -> "BuiltTarget":
        other, megabytes = self.with_solvers(*self.solvers.values()), self.rules.memory_limit
        if variant is Variant.SANITIZED:
            other.rules = replace(self.rules, sanitize=True)
            other.solvers = {
                name: self.builder.build(self.solvers[name].spec, megabytes, Purpose.SANITIZED)
                for name in self.sanitizable
            }
        elif variant is Variant.SANITIZED_REFERENCE and self.reference:
            other.reference = self.builder.build(self.reference.spec, megabytes, Purpose.SANITIZED)
        elif variant is Variant.WARM:
            other.solvers = {name: replace(program, steps_down=0) for name, program in self.solvers.items()}
        elif variant is Variant.PATIENT:
            other.rules = replace(
                self.rules, time_limit=PATIENCE * self.rules.time_limit, time_limit_stated=True
            )
        elif variant is Variant.UNHOOKED:
            megabytes = self.rules.lenient_limits.megabytes
            other.generators = {
                name: self.builder.build(self.generators[name].spec, megabytes, Purpose.UNHOOKED_GENERATOR)
                for name in self.hand_written
            }
        return other

    @property
    def can_judge(self) -> bool:
        """Whether an output can be judged without a stored answer."""
        return bool(self.reference or self.checker or self.interactor)

    @property
    def sanitizable(self) -> list[str]:
        return [name for name, program in self.solvers.items() if self.builder.can_sanitize(program.spec)]

    @property
    def hand_written(self) -> list[str]:
        """The generators that are the user's own programs."""
        return [name for name in self.generators if name != INPUT_MAKER]

    @property
    def hooked(self) -> list[str]:
        """Those of them whose random draws are ours."""
        return [name for name in self.hand_written if self.generators[name].is_hooked]

    @cached_property
    def bounds(self) -> dict[str, dict[str, int]]:
        """The sizes that each solver says it handles."""
        return {
            name: declared_bounds(program) if self.problem else {} for name, program in self.solvers.items()
        }

    @cached_property
    def constants(self) -> tuple[int, ...]:
        """The numbers that the solvers' sources spell out: their thresholds, moduli and array sizes."""
        from harness.inputs.special_numbers import constants_in

        texts = [p.text for p in (*self.solvers.values(), self.reference) if p and b"\0" not in p.text]
        return tuple(constants_in(b"\n".join(texts)))

    def top_level(self, solver: str) -> int:
        if self.problem is None:
            return sys.maxsize
        if not self.bounds[solver]:
            return self.problem.levels - 1
        try:
            return self.problem.level_within(self.bounds[solver])
        except DuipaiError as error:
            raise DuipaiError(f"{solver}: {error}") from None

    def able(self, *inputs: bytes) -> tuple[str, ...]:
        """The solvers whose declared sizes allow these inputs."""

        def allows(bounds: dict[str, int]) -> bool:
            return all(self.problem and self.problem.fits(text, bounds) for text in inputs)

        return tuple(name for name, bounds in self.bounds.items() if not bounds or allows(bounds))

    @property
    def programs(self) -> list[Program]:
        roles = (*self.generators.values(), self.reference, *self.solvers.values())
        return list(filter(None, (*roles, self.checker, *self.validators, self.interactor)))

    @property
    def files(self) -> list[Path]:
        """Every file of the user's that the result depends on."""
        files = [file for program in self.programs for file in program.files]
        if declaration := self.target.declaration:
            files += [declaration, *sorted(declaration.parent.glob("_*.py"))]
        return list(dict.fromkeys(files))

    def files_behind(self, target: Target) -> list[Path]:
        """The same, without those that only solvers outside this target use."""
        names = {spec.name for spec in target.programs}
        used = {file for each in self.programs if each.name in names for file in each.files}
        others = {file for program in self.solvers.values() for file in program.files}
        return [file for file in self.files if file in used or file not in others]
