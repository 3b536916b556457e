"""A folder of numbered tests, perhaps with Hydro's config.yaml or Luogu's config.yml."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from harness.model.errors import DuipaiError
from harness.model.rules import Rules
from harness.model.spec import ProgramSpec
from harness.model.target import Judging, Package, StoredTest, Target
from harness.programs.languages import Overrides
from harness.targets.packages import common
from harness.targets.packages.common import unsupported
from harness.targets.workspace import program_files, tests_in

SETTINGS = ("config.yaml", "config.yml")
JUDGES = ("checker", "chk", "spj")
HELPERS = re.compile(r"gen|maker|rand|data|val|grader", re.IGNORECASE)
COMPARISONS = {"default": "lines", "strict": "exact", "testlib": "tokens"}
KNOWN_KEYS = {"type", "time", "memory", "filename", "checker_type", "checker", "interactor", "validator"}
KNOWN_KEYS |= {"cases", "subtasks", "score", "detail", "langs", "user_extra_files", "judge_extra_files"}
SECONDS = {"": 0.001, "ms": 0.001, "s": 1.0}
MEGABYTES = {"": 1.0, "k": 1 / 1024, "m": 1.0, "g": 1024.0}


def is_at(folder: Path) -> bool:
    """Tests beside solutions, with no settings, are the samples of a loose folder."""
    data = _data(folder)
    if not (any(data.glob("*[0-9]*.in")) or any(data.glob("input*.txt"))):
        return False
    if any((data / name).is_file() for name in SETTINGS):
        return True
    return bool(_numbered(data)) and all(path.stem in JUDGES for path in program_files(folder, {}))


def _data(folder: Path) -> Path:
    return folder / "testdata" if (folder / "testdata").is_dir() else folder


def _numbered(data: Path) -> list[StoredTest]:
    tests = [test for test in tests_in(data) if test.answer and re.search(r"\d", test.input.stem)]
    return sorted(tests, key=lambda test: (len(test.input.name), test.input.name))


def read(folder: Path, overrides: Overrides) -> Target:
    data = _data(folder)
    place = next((data / name for name in SETTINGS if (data / name).is_file()), data / SETTINGS[0])
    settings = common.read_yaml(place)
    for key in settings.keys() - KNOWN_KEYS:
        if not str(key).endswith(".in"):
            raise unsupported(place, f"`{key}`")
    if settings.get("type", "default") not in ("default", "interactive"):
        raise unsupported(place, f"the type {settings['type']}")
    if extra := [name for name in settings.get("user_extra_files") or [] if not name.endswith(".h")]:
        raise unsupported(place, f"the user_extra_files {', '.join(extra)}")
    files = list(dict.fromkeys([*program_files(folder, overrides), *program_files(data, overrides)]))
    judging = _judging(place, settings, files)
    judges = {spec.path for spec in (judging.checker, judging.interactor, *judging.validators) if spec}
    others = [path for path in files if path not in judges and path.stem not in JUDGES]
    solvers = tuple(ProgramSpec.of_file(path) for path in others if not HELPERS.match(path.stem))
    unused = tuple(
        f"{path.name}, which seems to be no solution" for path in others if HELPERS.match(path.stem)
    )
    return Target(
        folder.name,
        solvers,
        reference=next((spec for spec in solvers if Path(spec.name).stem == "std"), None),
        tests=tuple(_tests(data, settings, judging)),
        package=Package(folder, "data folder", unchecked=unused),
    ).under(judging)


def _judging(place: Path, settings: dict[Any, Any], files: list[Path]) -> Judging:
    def named(role: str) -> ProgramSpec | None:
        entry = settings.get(role)
        name = entry["file"] if isinstance(entry, dict) else entry
        return common.program(place.parent / name, place.parent) if name else None

    kind, rules = settings.get("checker_type"), Rules()
    if kind and kind not in COMPARISONS:
        raise unsupported(place, f"the checker_type {kind}")
    if settings:
        rules = Rules(COMPARISONS[kind or "default"])
    if name := settings.get("filename"):
        rules = replace(rules, input_file=f"{name}.in", output_file=f"{name}.out")
    beside = next((ProgramSpec.of_file(path) for path in files if path.stem in JUDGES), None)
    checker = (named("checker") or beside) if kind in (None, "testlib") else None
    validators = tuple(filter(None, [named("validator")]))
    return _limited(Judging(rules, validators, checker, named("interactor")), settings)


def _limited(judging: Judging, entry: dict[Any, Any]) -> Judging:
    seconds = _amount(entry.get("time", entry.get("timeLimit")), SECONDS)
    kilobytes = entry.get("memoryLimit")
    megabytes = _amount(f"{kilobytes}k" if kilobytes else entry.get("memory"), MEGABYTES)
    stated = {"time_limit": seconds, "memory_limit": megabytes and round(megabytes)}
    return replace(judging, rules=judging.rules.overridden(stated))


def _amount(value: object, units: dict[str, float]) -> float | None:
    if value is None:
        return None
    found = re.fullmatch(r"(\d+(?:\.\d+)?) ?([a-z]*?)(?:i?b)?", str(value).lower())
    if not found or found[2] not in units:
        raise DuipaiError(f"{value!r} is not a limit such as 1s, 500ms or 256m")
    return float(found[1]) * units[found[2]]


def _tests(data: Path, settings: dict[Any, Any], judging: Judging) -> Iterator[StoredTest]:
    subtasks = settings.get("subtasks") or [{"cases": settings.get("cases")}]
    if not any(subtask.get("cases") for subtask in subtasks):
        for test in _numbered(data):
            own = settings.get(test.input.name, {})
            group = f"subtask {own['subtaskId']}" if "subtaskId" in own else "tests"
            yield replace(test, group=group, name=test.input.stem, judging=_limited(judging, own))
    for number, subtask in enumerate(subtasks, 1):
        group = f"subtask {subtask.get('id', number)}" if "subtasks" in settings else "tests"
        for case in subtask.get("cases") or []:
            given, answer = data / case["input"], data / case.get("output", "")
            limited = _limited(_limited(judging, subtask), case)
            yield StoredTest(
                group, given, answer if answer.is_file() else None, name=given.stem, judging=limited
            )
