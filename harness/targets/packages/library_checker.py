"""The problems of Library Checker, which info.toml describes."""

import tomllib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from harness.model.errors import DuipaiError
from harness.model.rules import Rules
from harness.model.spec import ProgramSpec
from harness.model.target import Package, StoredTest, Target
from harness.programs.assembling import staged
from harness.programs.languages import Overrides
from harness.targets.packages import common
from harness.targets.packages.common import CRASHES, REJECTED, SLOW, WRONG, unsupported

SETTINGS, MAIN = "info.toml", "correct.cpp"
VERDICTS = {"AC": (), "WA": WRONG, "RE": CRASHES, "TLE": SLOW}
SOLUTION_KEYS = {"name", "expect", "function", "wrong", "allow_wa", "allow_re", "allow_tle"}


def is_at(folder: Path) -> bool:
    return (folder / SETTINGS).is_file() and (folder / "sol").is_dir()


def read(folder: Path, overrides: Overrides) -> Target:
    try:
        info = tomllib.loads(common.settings_text(folder / SETTINGS).decode("utf-8-sig", "replace"))
    except tomllib.TOMLDecodeError as error:
        raise DuipaiError(f"{folder / SETTINGS} cannot be read: {error}") from None
    shared = [place / "common" for place in (folder, *folder.parents) if (place / "common").is_dir()]
    included = (*_parameters(folder, info.get("params", {})), *shared[:1])

    def program(name: str) -> ProgramSpec:
        return common.program(folder / name, folder, include_folders=included)

    listed = [entry for entry in info.get("solutions", []) if entry["name"] != MAIN]
    solvers = [_filed(program(f"sol/{entry['name']}"), entry, folder) for entry in [{"name": MAIN}, *listed]]
    unknown = [
        f"the `{key}` of {each['name']}" for each in listed for key in each if key not in SOLUTION_KEYS
    ]
    names = [entry["name"] for entry in info["tests"] if not entry["name"].endswith(".in")]
    generators = {name: program(f"gen/{name}") for name in names}
    return Target(
        folder.name,
        tuple(solvers),
        reference=solvers[0],
        generators=tuple(generators.values()),
        validators=(program(info.get("verifier", "verifier.cpp")),),
        checker=program(info.get("checker", "checker.cpp")),
        tests=tuple(test for entry in info["tests"] for test in _tests(folder, entry, generators)),
        rules=Rules().overridden({"time_limit": info.get("timelimit")}),
        package=Package(folder, "Library Checker", unchecked=tuple(unknown)),
    )


def _parameters(folder: Path, parameters: dict[str, Any]) -> tuple[Path, Path]:
    """The folders from which "params.h" and "../params.h" lead to that header."""
    forms = {int: "(long long){}", float: "{}", str: '"{}"'}
    lines = (f"#define {name} {forms[type(value)].format(value)}\n" for name, value in parameters.items())
    header, left_over = "".join(lines).encode(), folder / "params.h"
    if left_over.is_file() and left_over.read_bytes().split() != header.split():
        raise DuipaiError(f"{left_over} differs from the [params] of {SETTINGS}; delete it")
    place = staged({"params.h": header, "below/empty": b""})
    return place, place / "below"


def _filed(spec: ProgramSpec, entry: dict[str, Any], folder: Path) -> ProgramSpec:
    if (expect := entry.get("expect", "AC")) not in VERDICTS:
        raise unsupported(folder / SETTINGS, f"the verdict {expect}")
    allowed = [each for word in VERDICTS if entry.get(f"allow_{word.lower()}") for each in VERDICTS[word]]
    spec = replace(
        spec, expected=REJECTED if entry.get("wrong") else VERDICTS[expect], allowed=tuple(allowed)
    )
    if not entry.get("function"):
        return spec
    grader = folder / "grader"
    return replace(
        spec, other_files=(grader / "grader.cpp",), include_folders=(*spec.include_folders, grader)
    )


def _tests(folder: Path, entry: dict[str, Any], generators: dict[str, ProgramSpec]) -> Iterator[StoredTest]:
    group, generator = Path(entry["name"]).stem, generators.get(entry["name"])
    for number in range(entry["number"]):
        name = f"{group}_{number:02}"
        made_by = generator and replace(generator, arguments=(str(number),))
        yield StoredTest(group, folder / "gen" / f"{name}.in", name=name, made_by=made_by)
