"""A target with its files, as plain data for a machine that shares no disk with us.

The files keep their absolute paths under a new root, so that relative includes and imports still hold.
"""

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from harness.judging.built import BuiltTarget
from harness.model.errors import DuipaiError
from harness.model.target import PLURAL_ROLES, SINGLE_ROLES, Target
from harness.programs import cache, folder
from harness.programs.python import SCRIPTS

LARGEST_ARCHIVE = 256 << 20
ABSOLUTE_PATH = re.compile(r"(-I|-isystem|-iquote|-include)?(/.+)")


@dataclass(frozen=True)
class TargetArchive:
    target: dict[str, Any]
    files: dict[str, tuple[bytes, bool]]  # by absolute path: the content, and whether it is executable

    @classmethod
    def of(cls, built: BuiltTarget) -> "TargetArchive":
        paths = list(built.files)
        for spec in built.problem.sources if built.problem else ():
            paths += [
                spec,
                *filter(folder.is_copied, folder.named_in(spec.read_bytes(), spec.parent).values()),
            ]
        for program in built.programs:
            if program.spec.home != SCRIPTS:
                paths += filter(folder.is_copied, folder.neighbours(program).values())
                paths += filter(os.path.isfile, (program.spec.home / w for w in program.spec.arguments))
        sizes = {path.absolute(): path.stat().st_size for path in paths}
        if sum(sizes.values()) > LARGEST_ARCHIVE:
            raise DuipaiError(
                f"the files of {built.target.name} are over {LARGEST_ARCHIVE >> 20} MB, too much to "
                f"send to a cluster; the largest is {max(sizes, key=sizes.__getitem__)}"
            )
        solvers = tuple(program.spec for program in built.solvers.values())
        target = replace(built.target, folder=None, tests=(), solvers=solvers)
        files = {str(path): (path.read_bytes(), os.access(path, os.X_OK)) for path in sorted(sizes)}
        return cls(target.to_json(lambda path: str(path.absolute())), files)

    def unpack(self) -> tuple[Target, Path]:
        """The target on this machine, and the root of its files. The same files get the same builds."""
        sources = [
            *(spec for role in PLURAL_ROLES for spec in self.target[role]),
            *filter(None, map(self.target.get, SINGLE_ROLES)),
        ]

        def make(root: Path) -> list[Path]:
            for spec in sources:
                _place(root, spec["home"]).mkdir(parents=True, exist_ok=True)
            for name, (content, executable) in self.files.items():
                for parent in Path(name).parents:  # a path such as a/../b needs a
                    _place(root, str(parent)).mkdir(parents=True, exist_ok=True)
                _place(root, name).write_bytes(content)
                _place(root, name).chmod(0o700 if executable else 0o600)
            return []

        homes = [spec["home"] for spec in sources]
        root = cache.cached(cache.key_of(self.files, homes), make).folder

        def moved(word: Any) -> Any:
            found = isinstance(word, str) and ABSOLUTE_PATH.fullmatch(word)
            is_shipped = found and found[2].strip("/") and _place(root, found[2]).exists()
            return f"{found[1] or ''}{_place(root, found[2])}" if found and is_shipped else word

        def with_moved_arguments(spec: dict[str, Any] | None) -> dict[str, Any] | None:
            return spec and spec | {"arguments": list(map(moved, spec["arguments"]))}

        saved: dict[str, Any] = self.target | {
            role: with_moved_arguments(self.target[role]) for role in SINGLE_ROLES
        }
        saved |= {role: list(map(with_moved_arguments, saved[role])) for role in PLURAL_ROLES}
        saved["languages"] = {
            name: {
                key: list(map(moved, value)) if isinstance(value, list) else value
                for key, value in keys.items()
            }
            for name, keys in saved["languages"].items()
        }
        return Target.from_json(saved, lambda name: _place(root, name)), root


def _place(root: Path, name: str) -> Path:
    return root / "files" / os.path.splitdrive(os.path.normpath(name))[1].lstrip(os.sep)
