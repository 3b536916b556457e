"""The programs of a folder, each with the role and the problem that its name and conduct suggest."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from harness.programs.languages import Overrides
from harness.targets.conduct import Habit, habits_of, source_of, testlib_role
from harness.targets.names import PLAIN_WORDS, SCRAP, Name, Sureness, key, read_name
from harness.targets.workspace import program_files

JUDGES = ("checker", "validators", "interactor")
UNNAMED = "unnamed"  # it reads an input, so it solves some problem


@dataclass(frozen=True)
class File:
    path: Path
    name: Name

    @cached_property
    def source(self) -> bytes:
        return source_of(self.path)

    @cached_property
    def habits(self) -> set[Habit]:
        return habits_of(self.path, self.source)

    @cached_property
    def role(self) -> str | None:
        """A role of a Target, EITHER or UNNAMED. None for a loop script, a library and the like."""
        named, habits = self.name.role, self.habits
        if named == SCRAP or self.path.name.startswith("_") or {Habit.LAUNCHES, Habit.COMPARES} <= habits:
            return None
        if Habit.DECLARES in habits:
            return "generators"
        if Habit.OPAQUE in habits or (self.name.sureness <= Sureness.USUAL_NAME and named not in JUDGES):
            return named
        if Habit.LAUNCHES in habits:
            return None
        if registered := testlib_role(self.source):
            return registered
        if named in JUDGES:
            return (
                named if (Habit.READS if named == "validators" else Habit.TAKES_ARGUMENTS) in habits else None
            )
        if {Habit.DRAWS, Habit.PRINTS} <= habits and Habit.READS not in habits and named != "reference":
            return "generators"
        if named and not (named == "generators" and Habit.DRAWS not in habits and Habit.READS in habits):
            return named
        return UNNAMED if Habit.READS in habits else None

    @property
    def rank(self) -> tuple[bool, Sureness, bool]:
        """The least is the likeliest for its role."""
        sureness = self.name.sureness if self.role == self.name.role else Sureness.CONDUCT
        return Habit.DECLARES not in self.habits, sureness, Habit.LAUNCHES in self.habits


def list_files(folder: Path, overrides: Overrides) -> list[File]:
    paths = program_files(folder, overrides)
    stems = {key(path.stem) for path in paths}
    names = [read_name(path.stem, stems) for path in paths]
    sizes = Counter(name.problem for name in names)

    def settled(path: Path, name: Name) -> Name:
        """A name such as gen_tree or good_pairs points to a problem only if another file does too."""
        if not (name.role and name.problem) or sizes[name.problem] > 1:
            return name
        if name.word in PLAIN_WORDS:
            return replace(name, sureness=Sureness.PART_OF_NAME)
        return Name(problem=key(path.stem))

    return [File(path, settled(path, name)) for path, name in zip(paths, names, strict=True)]
