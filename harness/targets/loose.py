"""A folder of loose files, which hold one problem or a contest's several."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from harness.model.errors import DuipaiError
from harness.model.target import StoredTest, Target
from harness.targets.conduct import Habit, is_declaration, source_of
from harness.targets.declared import declared_target
from harness.targets.flags import ROLE_FLAGS, Flags
from harness.targets.listing import JUDGES, UNNAMED, File, list_files
from harness.targets.names import EITHER, USUAL_WORDS, Name, Sureness, key
from harness.targets.roles import ROLE_WORDS, cast, flag_for, look_like_problems, settle_by_samples
from harness.targets.samples import Sample, find_samples
from harness.targets.settings import overrides_for, stated_flags, stated_problems

ALL_ROLES = frozenset({"generators", "reference", "solvers"})  # what a search needs
MOST_SHOWN = 6
DRAWS = re.compile(rb"\brand(om)?\b|random_|mt19937|\brnd\.")


class LooseFolder:
    def __init__(self, path: Path, here: Path) -> None:
        self.path, self.here, self.overrides = path, here, overrides_for(here, path)
        self.files = list_files(path, self.overrides)

    @cached_property
    def samples(self) -> list[Sample]:
        problems = {each for file in self.files for each in (file.name.problem, key(file.path.stem)) if each}
        return find_samples(self.path, [file.path for file in self.files], problems)

    @property
    def has_roles(self) -> bool:
        """Whether the names alone show a stress test."""
        return len({f.name.role for f in self.files if not f.name.problem} & {*ALL_ROLES, EITHER}) >= 2

    def knows(self, problem: str) -> bool:
        known = [*(file.name.problem for file in self.files), *stated_problems(self.path)]
        return bool(key(problem)) and key(problem) in map(key, known)

    def problems(self, needs: frozenset[str]) -> list[str]:
        """Those with files of their own. There are none if the folder as a whole is the problem."""
        if stated := stated_problems(self.path):
            return sorted({*stated, *self._equipped()})
        shared = {file.role for file in self.files if not file.name.problem}
        equipped = self._equipped()
        is_unclear = len(equipped) > 1 and bool(shared & needs & {"reference"})  # whose is brute.cpp?
        has_solver = "solvers" in stated_flags(self.path).programs or (
            "solvers" in shared and (self.has_roles or not equipped)
        )
        return [] if has_solver or is_unclear else equipped

    def _equipped(self) -> list[str]:
        sampled = {sample.problem for sample in self.samples}
        helped = {
            f.name.problem for f in self.files if f.name.role and f.name.sureness < Sureness.PART_OF_NAME
        }
        problems = {file.name.problem for file in self.files} & (sampled | helped)
        return sorted(self.spelling(problem) for problem in problems if problem)

    def spelling(self, problem: str) -> str:
        """A problem's name as duipai.toml or its solution's file has it."""
        stems = [file.path.stem for file in self.files]
        names = [*stated_problems(self.path), *stems, *(stem[: len(problem)] for stem in stems)]
        return next((name for name in names if key(name) == key(problem)), problem)

    def target(self, flags: Flags, needs: frozenset[str], problem: str = "", lends: bool = True) -> Target:
        """The whole folder's, or one problem's. `lends` lets a problem use files such as gen.py."""
        stated = flags.over(stated_flags(self.path, problem))
        files = self.files
        has_rivals = bool(problem) and (not lends or self._has_rivals(problem, stated))
        if has_rivals:
            files = self._files_of(problem, lends)
        elif problem:
            files = [self._as_solver(file) if key(file.path.stem) == key(problem) else file for file in files]
        casting = cast(files, stated, "reference" in needs)
        for role, candidates in casting.candidates.items():
            if casting.is_open(role) and (role in needs or role in JUDGES):
                raise DuipaiError(_question(role, candidates, flags.command))
        programs = stated.over(casting.as_flags())
        solving = [*programs.specs("solvers"), *programs.specs("reference")]
        owners = {key(problem), *(key(spec.path.stem) for spec in solving if spec.path)} - {""}
        tests = self._tests(owners, has_rivals, lends)
        if programs.specs("interactor"):  # what a downloader saves of such a problem is a dialogue
            tests = [test for test in tests if test.input.parent.name in ("samples", "data")]
        guesses = self._unused_judges(programs, problem if has_rivals else "")
        name = problem or self.path.name or "root"
        target = _assemble(Target(name, (), tests=tuple(tests), languages=self.overrides), programs)
        target = _with_own_secret(target)
        _require(target, needs, self.path, files)
        if casting.is_reference_guessed:
            if needs == ALL_ROLES and target.tests and "solvers" not in stated.programs:
                target = settle_by_samples(target)
            guesses.append(_guess(target))
        return replace(target, guesses=tuple(guesses))

    def _has_rivals(self, problem: str, stated: Flags) -> bool:
        """Whether other problems are solved here, to which a file such as gen.py may belong."""
        taken = {spec.path for role in ROLE_FLAGS for spec in stated.specs(role)}
        others = [f for f in self.files if f.name.problem not in ("", key(problem)) and f.path not in taken]
        names = list(islice((f.name.problem for f in others if f.name.role or f.role == UNNAMED), 2))
        # One stray solver with no files of its own may be a friend's solution to this problem.
        is_equipped = any(self.spelling(name) in self._equipped() for name in names)
        return len(names) > 1 or is_equipped or look_like_problems([key(problem), *names])

    def _files_of(self, problem: str, lends: bool) -> list[File]:
        own = [
            self._as_solver(file) if key(file.path.stem) == key(problem) else file
            for file in self.files
            if key(problem) in (file.name.problem, key(file.path.stem))
        ]
        lent = {"generators", "reference", EITHER} - {file.role for file in own} if lends else set()
        return own + [file for file in self.files if not file.name.problem and file.role in lent]

    @staticmethod
    def _as_solver(file: File) -> File:
        is_plain = file.path.suffix not in (".sh", "") and Habit.DECLARES not in file.habits
        return (
            File(file.path, Name("solvers", Sureness.NAMED_BY_USER, problem=file.name.problem))
            if is_plain
            else file
        )

    def _tests(self, owners: set[str], has_rivals: bool, lends: bool) -> list[StoredTest]:
        own = [sample.test for sample in self.samples if sample.problem in owners]
        unowned = [sample for sample in self.samples if not sample.problem]
        numbered = [sample.test for sample in unowned if sample.is_numbered_only]
        if has_rivals:
            return own if own or not lends else numbered
        return own + numbered if own else [sample.test for sample in unowned]

    def _unused_judges(self, programs: Flags, problem: str) -> list[str]:
        """`problem` is set if it is one of several."""
        notes = []
        for file in self.files:
            role = file.name.role
            if file.name.problem or role not in JUDGES or role in programs.programs:
                continue
            if file.role == role and problem:
                why = f"it may be another problem's. To use it, name it {problem}_{file.path.name}"
            elif file.role is None and Habit.LAUNCHES not in file.habits:
                why = f"it seems not to read what it is given. To use it, pass {flag_for(role, file.path)}"
            else:
                continue
            notes.append(f"{file.path.name} was not used, as {why}.")
        return notes


def _assemble(target: Target, programs: Flags) -> Target:
    """A generator that is a declaration is used as one."""
    generators = programs.specs("generators")
    for spec in generators:
        if spec.path and is_declaration(spec.path):
            others = tuple(other for other in generators if other is not spec)
            programs = Flags({"generators": others}).over(programs)
            return programs.apply(declared_target(target, spec.path)[0])
    return programs.apply(target)


def _with_own_secret(target: Target) -> Target:
    """An interactor that draws random numbers can do without inputs."""
    path = target.interactor.path if target.interactor else None
    if target.generators or target.declaration or target.tests or not (path and path.is_file()):
        return target
    return replace(target, rules=replace(target.rules, interactor_draws=bool(DRAWS.search(source_of(path)))))


def _guess(target: Target) -> str:
    assert target.reference and target.reference.path
    swap = flag_for("solvers", target.reference.path)
    name = target.reference.name
    return f"No name says that {name} is the brute force, so either side may be wrong; {swap} swaps them."


def _question(role: str, candidates: Sequence[File], command: str) -> str:
    """The file that was saved last is the likeliest answer."""
    latest = sorted(candidates, key=lambda file: -file.path.stat().st_mtime)[:MOST_SHOWN]
    names = " or ".join(sorted(file.path.name for file in latest))
    more = f" or {len(candidates) - len(latest)} more" if len(candidates) > len(latest) else ""
    question = f"the {ROLE_WORDS[role]} could be {names}{more}; say which with --{ROLE_FLAGS[role]}"
    return f"{question}, as in: {command} {flag_for(role, latest[0].path)}"


def _require(target: Target, needs: frozenset[str], folder: Path, files: Sequence[File]) -> None:
    # With samples, a search has inputs to learn from, and answers to begin with.
    has_samples = needs == ALL_ROLES and bool(target.tests)
    filled = {
        "generators": target.generators or target.declaration or has_samples or target.rules.interactor_draws,
        "reference": target.reference or target.checker or target.interactor or has_samples,
        "solvers": target.solvers,
    }
    for role in (role for role in filled if role in needs and not filled[role]):
        prefix = "" if target.name == folder.name or role == "solvers" else f"{target.name}_"
        names = " or ".join(prefix + word for word in USUAL_WORDS[role].split()[:2])
        message = f"there is no {ROLE_WORDS[role]} in {folder}: name a file {names}"
        message += f", or pass --{ROLE_FLAGS[role]} FILE"
        used = {spec.path for spec in target.programs}
        spare = [file.path.name for file in files if file.role == UNNAMED and file.path not in used]
        if role == "generators" and needs == ALL_ROLES:
            message += f"; or save a sample as samples/{prefix}1.in and samples/{prefix}1.ans"
        elif role == "reference" and spare:
            message += f" (candidates: {', '.join(spare[:MOST_SHOWN])})"
        raise DuipaiError(message if files else f"{message}. `duipai list` shows the built-in problems")
