"""Problem packages, opened as they are. Each format is a module with `is_at` and `read`."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from harness.model.errors import DuipaiError
from harness.model.target import Judging, Target
from harness.programs.languages import Overrides
from harness.targets.packages import data_folder, kattis, library_checker, polygon

FORMATS = (kattis, polygon, library_checker, data_folder)


def is_package(folder: Path) -> bool:
    return any(each.is_at(folder) for each in FORMATS)


def is_marked_package(folder: Path) -> bool:
    """A folder of tests counts only where the user points to it, for it may hold any problem's samples."""
    return any(each.is_at(folder) for each in FORMATS if each is not data_folder)


def package_around(folder: Path) -> Path | None:
    """The package that this folder is, or is in."""
    marked = filter(is_marked_package, (folder, *folder.parents))
    return next(marked, folder if is_package(folder) else None)


def open_package(folder: Path, overrides: Overrides, with_flags: Callable[[Target], Target]) -> Target:
    """Its reference is also one of its solvers, for the other solutions may outvote it."""
    try:
        target: Target = next(each for each in FORMATS if each.is_at(folder)).read(folder, overrides)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise DuipaiError(f"a setting of the package {folder} is missing or misshapen: {error!r}") from None
    bare = replace(target, reference=None, languages=overrides)
    judgings = {
        judging: Judging.of(with_flags(bare.under(judging))) for judging in {t.judging for t in target.tests}
    }
    flagged = with_flags(bare)
    return replace(
        flagged,
        reference=flagged.reference or target.reference,
        tests=tuple(replace(test, judging=judgings[test.judging]) for test in target.tests),
    )
