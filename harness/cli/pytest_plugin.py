"""Makes pytest check the pairs of a workspace.

pytest loads this in every project, so it imports nothing of ours until it meets a declared problem.
For the same reason it is installed outside the package, as `duipai_pytest`: see pyproject.toml.
"""

import re
from collections.abc import Generator
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

import pytest

USES_FORMATS = re.compile(
    rb"^\s*(from|import)\s+(duipai|harness\.inputs|harness\s+import\s+inputs)\b", re.MULTILINE
)


def pytest_addoption(parser: pytest.Parser) -> None:
    def cases(text: str) -> int:
        from harness.cli.flags import number

        return int(number(int, 1)(text))

    def time(text: str) -> float:
        from harness.cli.flags import duration

        return duration(text)

    add = parser.getgroup("duipai", "stress tests of a duipai workspace").addoption
    add("--duipai-cases", metavar="N", type=cases, help="cases for each solver")
    add("--duipai-time", metavar="T", type=time, help="search time for each solver instead: 5s, 2m")
    add("--duipai-seed", metavar="N", type=int, default=0, help="picks the inputs (default: 0)")
    parser.addini(
        "duipai_examples",
        "shrink each bug's failure, and hold it to the size of the bug's `Fails on:` line",
        type="bool",
        default=False,
    )


@cache
def _is_workspace(root: Path) -> bool:
    """Two folders of these names are not enough: something there must declare a format."""
    try:
        sources = (root / "generators").glob("*.py") if (root / "solvers").is_dir() else ()
        return any(USES_FORMATS.search(path.read_bytes().removeprefix(b"\xef\xbb\xbf")) for path in sources)
    except OSError:
        return False


def _problem_folder(path: Path) -> Path | None:
    """solvers/<problem>, if the path is that folder, lies in it, or is the problem's declaration."""
    if path.parent.name == "generators" and path.suffix == ".py":
        path = path.parent.with_name("solvers") / path.stem
    elif "solvers" not in path.parts:
        return None
    for folder in (path, *path.parents):
        is_problem = folder.parent.name == "solvers" and not folder.name.startswith(("_", "."))
        if is_problem and folder.is_dir() and _is_workspace(folder.parent.parent):
            return folder
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    path = collection_path
    if path.name == "sources" and all(path.with_name(n).is_file() for n in ("finding.json", "original.txt")):
        return True  # a finding's copy of a workspace
    if path.parent.name == "solvers" and _problem_folder(path) == path:
        # A problem may be called `build` or `dist`, which pytest would pass over in silence.
        return False if any(fnmatch(path.name, each) for each in config.getini("norecursedirs")) else None
    return None


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    collectors = yield
    folder = _problem_folder(file_path)
    if folder is None:
        return collectors
    from harness.cli.pytest_items import ProblemFile

    # Other collectors are dropped: importing a solver would run it.
    return [ProblemFile.from_parent(parent, path=file_path, folder=folder)]
