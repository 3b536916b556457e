"""Gives the files of one problem their roles: by name, by conduct, and by elimination."""

import os
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from harness.judging.checked import RunOptions
from harness.model.spec import ProgramSpec
from harness.model.target import StoredTest, Target
from harness.programs import system
from harness.targets.flags import ROLE_FLAGS, Flags, as_field
from harness.targets.listing import JUDGES, UNNAMED, File
from harness.targets.names import EITHER, SUSPECT_WORDS, Sureness

MOST_TRIED = 5
QUICK = RunOptions(fresh=True, solver_cutoff=0.5)
ROLE_WORDS = {
    "generators": "generator",
    "reference": "brute force",
    "solvers": "solution",
    "checker": "checker",
    "validators": "validator",
    "interactor": "interactor",
}


@dataclass
class Casting:
    """Who may fill each role that the user left open. Two or more files for one role are a question."""

    candidates: dict[str, list[File]] = field(default_factory=dict)
    is_reference_guessed: bool = False  # no name says that it is to be trusted

    def as_flags(self) -> Flags:
        specs = {
            role: [ProgramSpec.of_file(file.path) for file in files]
            for role, files in self.candidates.items()
            if files and not self.is_open(role)
        }
        return Flags({role: as_field(role, each) for role, each in specs.items()})

    def is_open(self, role: str) -> bool:
        """For `run A`, A.cpp and A.py are no question: both are tested."""
        files = self.candidates[role]
        return len(files) > 1 and files[0].name.sureness is not Sureness.NAMED_BY_USER


def cast(files: Sequence[File], stated: Flags, needs_reference: bool) -> Casting:
    taken = {spec.path for role in ROLE_FLAGS for spec in stated.specs(role)}
    given = [file for file in files if file.path in {spec.path for spec in stated.specs("solvers")}]
    files = [file for file in files if file.path not in taken]

    def likeliest(role: str) -> list[File]:
        able = [file for file in files if file.role == role]
        best = min((file.rank for file in able), default=None)
        return [file for file in able if file.rank == best]

    casting = Casting({role: likeliest(role) for role in ROLE_FLAGS if role not in stated.programs})
    found, trusted, unnamed = casting.candidates, likeliest(EITHER), likeliest(UNNAMED)
    solving = [file for file in files if file.role in ("solvers", EITHER, UNNAMED)]
    has_judge = any(found.get(role) or stated.specs(role) for role in JUDGES if role != "validators")
    lacks_reference, lacks_solver = found.get("reference") == [], found.get("solvers") == []
    if lacks_reference and trusted and (len(solving) > len(trusted) or "solvers" not in found):
        found["reference"], trusted = trusted, []
    elif lacks_reference and needs_reference and not has_judge and len(solving) == 1 + ("solvers" in found):
        if not look_like_problems(file.name.problem for file in (*solving, *given)):
            *rest, most_trusted = sorted(solving, key=_trust)
            found["reference"], casting.is_reference_guessed = [most_trusted], True
            if rest:
                found["solvers"], lacks_solver = rest, False
    if lacks_solver:
        found["solvers"] = unnamed or trusted
    elif unnamed and found.get("solvers") and all(file.name.word == "test" for file in found["solvers"]):
        found["solvers"] += [file for file in unnamed if file not in found.get("reference", [])]  # or scrap
    return casting


def look_like_problems(names: Iterable[str]) -> bool:
    """A and B, 1006 and 1009, or abc278c and abc278d more likely solve two problems than one."""
    different = set(names)
    are_codes = all(name and sum(map(str.isalpha, name)) <= 1 for name in different)
    return len(different) > 1 and (are_codes or len({name[:-1] for name in different}) == 1)


def _trust(file: File) -> tuple[int, bool]:
    """Of equals, a script is the likelier brute force."""
    by_name = [file.name.word not in SUSPECT_WORDS, file.role != "solvers", file.role == EITHER]
    return sum(by_name), file.path.suffix == ".py"


def settle_by_samples(target: Target) -> Target:
    """Swap the solution and a guessed reference, if the samples find fault with the reference alone."""
    from harness.judging.built import BuiltTarget
    from harness.judging.judge import Judge
    from harness.programs.arena import Arena

    assert target.reference
    reference, (solver,) = target.reference, target.solvers
    cases = [(text, answer) for text, answer in map(StoredTest.read, target.tests[:MOST_TRIED]) if answer]
    both = Target(target.name, (solver, reference), rules=target.rules, languages=target.languages)
    with Arena() as arena, closing(Judge(BuiltTarget(both, arena))) as judge:
        failures = (
            judge.check([text], [name], QUICK, [answer]).failure
            for text, answer in cases
            for name in judge.solvers
        )
        wrong = {failure.program for failure in failures if failure and not failure.verdict.is_limit}
    return replace(target, solvers=(reference,), reference=solver) if wrong == {reference.name} else target


def flag_for(role: str, path: Path) -> str:
    """Ready to paste in the current folder."""
    return f"--{ROLE_FLAGS[role]} {system.shell_line([os.path.relpath(path)])}"
