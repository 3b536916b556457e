"""A folder of problems: generators/<problem>.py beside solvers/<problem>/."""

import os
from dataclasses import dataclass
from pathlib import Path

from harness.model.spec import ProgramSpec
from harness.model.target import StoredTest
from harness.programs.languages import Overrides, languages

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the catalogue inside the package; a checkout has it beside the package.
CATALOGUE = _PACKAGE / "catalogue" if (_PACKAGE / "catalogue").is_dir() else _PACKAGE.parent


@dataclass(frozen=True)
class Workspace:
    root: Path

    @classmethod
    def at(cls, folder: Path) -> "Workspace | None":
        return cls(folder) if (folder / "solvers").is_dir() and (folder / "generators").is_dir() else None

    @classmethod
    def around(cls, folder: Path) -> "Workspace | None":
        return next(filter(None, map(cls.at, (folder, *folder.parents))), None)

    def problems(self) -> list[str]:
        """A folder of solvers with no declaration is listed too, so that it is not passed over in silence."""
        names = {path.name for path in (self.root / "solvers").iterdir() if path.is_dir()}
        return sorted(name for name in names if not name.startswith(("_", ".")))

    def declaration(self, problem: str) -> Path:
        return self.root / "generators" / f"{problem}.py"

    def folder(self, problem: str) -> Path:
        return self.root / "solvers" / problem

    def programs(self, problem: str, overrides: Overrides, inside: str = "") -> list[ProgramSpec]:
        """The programs in a problem's folder, or in a folder inside it such as `bugs`."""
        paths = program_files(self.folder(problem) / inside, overrides)
        return [self.spec(problem, path) for path in paths if not path.name.startswith("_")]

    def spec(self, problem: str, path: Path) -> ProgramSpec:
        return ProgramSpec(path.relative_to(self.folder(problem)).as_posix(), self.root / "solvers", path)


def program_files(folder: Path, overrides: Overrides) -> list[Path]:
    """Sources and executables, without the executables that were built from a source beside them."""
    suffixes = {suffix for language in languages(overrides).values() for suffix in language.suffixes}
    files = sorted(path for path in folder.glob("[!.]*") if path.is_file())
    sources = [path for path in files if {path.suffix, path.suffix.lower()} & suffixes]
    stems = {path.stem for path in sources}
    built = [p for p in files if p.suffix in ("", ".exe") and p.stem not in stems and os.access(p, os.X_OK)]
    return sources + built


def tests_in(folder: Path) -> list[StoredTest]:
    """Each NAME.in of a folder, with NAME.ans or NAME.out if there is one."""
    return [
        StoredTest(
            folder.name, path, next(filter(Path.is_file, map(path.with_suffix, (".ans", ".out"))), None)
        )
        for path in sorted(folder.glob("*.in"))
    ]


def stored_tests(folder: Path) -> tuple[StoredTest, ...]:
    """Those of a workspace's problem."""
    return (*tests_in(folder / "regressions"), *tests_in(folder / "samples"))
