"""The tests that the files of a problem stand for. Their list depends on the files alone, as xdist needs."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pytest

from harness.cli.pytest_checks import Checks, Effort, Unchecked, is_too_slow
from harness.model.errors import DuipaiError
from harness.programs.languages import MissingTool
from harness.reporting.text import printable
from harness.sources.source import Budget

DEFAULT_CASES = 1000
CASE_FOLDERS = ("samples", "regressions")


class Problems:
    """A session's problems. Only the one under test keeps its programs running."""

    def __init__(self, config: pytest.Config) -> None:
        seconds, cases = config.getoption("duipai_time"), config.getoption("duipai_cases")
        budget = Budget(seconds, cases or (None if seconds else DEFAULT_CASES))
        self._effort = Effort(budget, config.getoption("duipai_seed"), config.getini("duipai_examples"))
        self._checks: dict[Path, Checks] = {}
        config.add_cleanup(self.close)

    def checks(self, folder: Path) -> Checks:
        if folder not in self._checks:
            self._checks[folder] = Checks(folder, self._effort)
        return self._checks[folder]

    def close(self, keep: Path | None = None) -> None:
        for folder, checks in self._checks.items():
            if folder != keep:
                checks.close()


PROBLEMS = pytest.StashKey[Problems]()


class ProblemFile(pytest.File):
    def __init__(self, *, folder: Path, **node: Any) -> None:
        super().__init__(**node)
        self.folder = folder
        if PROBLEMS not in self.config.stash:
            self.config.stash[PROBLEMS] = Problems(self.config)

    def collect(self) -> Iterator[pytest.Item]:
        if test := self._test(self.config.stash[PROBLEMS].checks(self.folder)):
            yield Check.from_parent(self, name=test[0], check=test[1], folder=self.folder)

    def _test(self, checks: Checks) -> tuple[str, Callable[[], None]] | None:
        if not self.path.is_relative_to(self.folder):
            return "declares", checks.declares
        name = self.path.relative_to(self.folder).as_posix()
        if self.path.suffix == ".in" and name.rpartition("/")[0] in CASE_FOLDERS:
            return "passes", partial(checks.passes, self.path)
        solvers, bugs = checks.names
        if name in solvers:
            return "agrees", partial(checks.agrees, name)
        if name in bugs and is_too_slow(self.path):
            return "agrees_when_small", partial(checks.agrees_when_small, name)
        return ("is_caught", partial(checks.is_caught, name)) if name in bugs else None


class Check(pytest.Item):
    def __init__(self, *, check: Callable[[], None], folder: Path, **node: Any) -> None:
        super().__init__(**node)
        self._check, self._folder = check, folder

    def runtest(self) -> None:
        self.config.stash[PROBLEMS].close(keep=self._folder)
        try:
            self._check()
        except (MissingTool, Unchecked) as reason:
            skip = pytest.skip.Exception(printable(f"{self._folder.name}: {reason}"), _use_item_location=True)
            raise skip from None
        except DuipaiError as error:
            raise pytest.fail.Exception(printable(str(error)), pytrace=False) from None

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self._folder.name}: {self.path.name} {self.name.replace('_', ' ')}"
