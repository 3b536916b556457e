"""The tests under data/, and the validators' flags that each group sets."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from harness.model.errors import DuipaiError
from harness.model.rules import Rules
from harness.model.spec import ProgramSpec
from harness.model.target import Judging, StoredTest
from harness.programs.assembling import staged
from harness.programs.languages import language_of
from harness.targets.packages.common import read_yaml, unsupported
from harness.targets.packages.kattis.problem import KattisProblem, entries, words

TOP_GROUPS = ("sample", "secret")
GROUP_FILES = ("testdata.yaml", "test_group.yaml")
DEEPEST = 16
TOLERANCES = {
    "float_tolerance": ("absolute_tolerance", "relative_tolerance"),
    "float_absolute_tolerance": ("absolute_tolerance",),
    "float_relative_tolerance": ("relative_tolerance",),
}
Settings = dict[Any, Any]


class Judgings:
    def __init__(self, problem: KattisProblem) -> None:
        self._problem, self._rules = problem, problem.rules
        self._validators, self._judge = self._input_validators(), self._output_validator()
        self.can_validate = bool(self._validators)

    def of(self, settings: Settings, place: Path) -> Judging:
        """From the settings that a test has or inherits."""
        if settings.get("args"):
            raise unsupported(place, "`args` for the submissions")
        given = self._setting(settings, "input_validator")
        validators = tuple(replace(spec, arguments=self._flags(given, spec)) for spec in self._validators)
        flags = words(self._problem.settings.get("validator_flags"))
        flags += self._flags(self._setting(settings, "output_validator"), self._judge)
        if self._judge is None:
            return Judging(_comparing(self._rules, flags, place), validators)
        judge = replace(self._judge, arguments=tuple(flags))
        if "interactive" in self._problem.types:
            return Judging(self._rules, validators, interactor=judge)
        return Judging(self._rules, validators, checker=judge)

    @staticmethod
    def _setting(settings: Settings, role: str) -> Any:
        return settings.get(f"{role}_args") or settings.get(f"{role}_flags")

    def _flags(self, given: Any, spec: ProgramSpec | None) -> tuple[str, ...]:
        if spec and spec.name.endswith(".ctd"):
            return ()
        if isinstance(given, dict):
            by_name = {given["name"]: given["flags"]} if given.keys() == {"name", "flags"} else given
            names = (spec.name, Path(spec.name).stem) if spec else by_name
            given = next((by_name[name] for name in names if name in by_name), None)
        return tuple(self._problem.with_constants(word.encode()).decode() for word in words(given))

    def _input_validators(self) -> list[ProgramSpec]:
        problem = self._problem
        paths = entries(problem.folder / "input_validators") + entries(
            problem.folder / "input_format_validators"
        )
        if viva := [path.name for path in paths if path.suffix == ".viva"]:
            problem.unchecked.append(f"whether inputs are valid, as {viva[0]} is in VIVA")
            return []
        return [
            self._checktestdata(path) if path.suffix == ".ctd" else problem.program(path)
            for path in paths
            if path.is_dir()
            or path.suffix == ".ctd"
            or language_of(path, problem.overrides)
            or self._skip(path)
        ]

    def _skip(self, path: Path) -> bool:
        if path.suffix not in (".h", ".hpp", ".md", ".txt", ".yaml"):
            raise unsupported(self._problem.folder, f"the language of the validator {path.name}")
        return False

    def _checktestdata(self, path: Path) -> ProgramSpec:
        def convert(folder: Path) -> None:
            from checktestdata.parser import parse
            from checktestdata.tokenizer import tokenize

            try:
                code = parse(tokenize((folder / path.name).read_bytes())).python_code(standalone=True)
            except Exception as error:  # its tokenizer and its parser have no error in common
                raise DuipaiError(f"{path} cannot be read: {error}") from None
            (folder / "validator.py").write_text(code, encoding="utf-8")

        folder = staged({path.name: self._problem.with_constants(path.read_bytes())}, convert)
        return ProgramSpec(path.name, folder, folder / "validator.py")

    def _output_validator(self) -> ProgramSpec | None:
        problem = self._problem
        if problem.is_legacy and "custom" not in problem.types:
            return None
        if entries(problem.folder / "output_validator"):
            return problem.program(problem.folder / "output_validator")
        paths = entries(problem.folder / "output_validators")
        paths = [path for path in paths if path.is_dir() or language_of(path, problem.overrides)]
        if len(paths) > 1:
            raise unsupported(
                problem.folder, f"several output validators ({', '.join(p.name for p in paths)})"
            )
        if not paths and (needing := problem.types & {"custom", "interactive", "multi-pass"}):
            raise DuipaiError(f"{problem.folder} is {min(needing)}, but has no output validator that can run")
        return problem.program(paths[0]) if paths else None


def _comparing(rules: Rules, flags: list[str], place: Path) -> Rules:
    """As the default output validator does under these flags."""
    changes: dict[str, Any] = {"compare": "ignore-case"}
    rest = iter(flags)
    for flag in rest:
        if flag == "case_sensitive":
            changes["compare"] = "tokens"
        elif flag == "space_change_sensitive":
            changes["same_spacing"] = True
        elif flag in TOLERANCES:
            changes |= dict.fromkeys(TOLERANCES[flag], float(next(rest, "")))
        else:
            raise unsupported(place, f"the flag {flag} of the default output validator")
    return replace(rules, **changes)


def group_settings(folder: Path) -> Settings:
    return {key: value for name in GROUP_FILES for key, value in read_yaml(folder / name).items()}


def stored_tests(problem: KattisProblem, judgings: Judgings) -> list[StoredTest]:
    data = problem.folder / "data"

    def walk(folder: Path, inherited: Settings) -> Iterator[StoredTest]:
        group, settings = folder.relative_to(data).as_posix(), inherited | group_settings(folder)
        if group.count("/") > DEEPEST:
            raise DuipaiError(f"{data} has folders over {DEEPEST} deep; do its links make a loop?")
        usual = judgings.of(settings, folder)
        for path in entries(folder):
            if path.suffix == ".files":
                raise unsupported(path, "files beside the submission (.files)")
            if path.is_dir():
                yield from walk(path, settings)
            elif path.suffix == ".in":
                own, answer = read_yaml(path.with_suffix(".yaml")), path.with_suffix(".ans")
                judging = judgings.of(settings | own, path) if own else usual
                yield StoredTest(group, path, answer if answer.is_file() else None, judging=judging)

    return [test for name in TOP_GROUPS for test in walk(data / name, group_settings(data))]
