"""The Kattis and ICPC problem package format, in its legacy and 2025-09 versions."""

from pathlib import Path

from harness.model.target import Package, Target
from harness.programs.languages import Overrides
from harness.targets.packages import common
from harness.targets.packages.kattis.data import Judgings, stored_tests
from harness.targets.packages.kattis.generators import Generators
from harness.targets.packages.kattis.problem import SETTINGS, KattisProblem
from harness.targets.packages.kattis.submissions import Submissions


def is_at(folder: Path) -> bool:
    """Hydro's archives have a problem.yaml too, and the legacy version can do without one."""
    if (folder / SETTINGS).is_file():
        return not (folder / "testdata").is_dir()
    return (folder / "submissions" / "accepted").is_dir() and (folder / "data").is_dir()


def read(folder: Path, overrides: Overrides) -> Target:
    problem = KattisProblem(folder, overrides)
    judgings, generators = Judgings(problem), Generators(problem)
    tests = stored_tests(problem, judgings)
    tests += generators.missing_tests(tests, judgings)
    submissions = Submissions(problem, tests)
    target = Target(
        folder.name,
        submissions.solvers,
        reference=next((spec for spec in submissions.solvers if spec.is_accepted), None),
        generators=generators.for_search(judgings.can_validate),
        tests=tuple(tests),
        package=Package(
            folder,
            "Kattis",
            problem.time_multiplier,
            unchecked=tuple(dict.fromkeys(problem.unchecked)),
            demands=tuple(submissions.demands),
        ),
    )
    return common.under_widest_group(target)
