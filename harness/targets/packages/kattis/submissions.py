"""The solutions under submissions/, each held to its folder and to submissions.yaml."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from harness.model.spec import ProgramSpec
from harness.model.target import Demand, StoredTest
from harness.model.verdict import Verdict
from harness.programs.assembling import files_in
from harness.programs.languages import language_of
from harness.targets.packages.common import CRASHES, REJECTED, SLOW, WRONG, read_yaml, unsupported
from harness.targets.packages.kattis.problem import KattisProblem, entries

VERDICTS = {"AC": (), "WA": WRONG, "RTE": CRASHES, "TLE": SLOW}
ANY = ["RTE", "TLE", "WA"]
FOLDERS: dict[str, dict[str, Any]] = {
    "accepted": {"permitted": []},
    "partially_accepted": {"required": ANY},
    "wrong_answer": {"permitted": ["WA"], "required": ["WA"]},
    "time_limit_exceeded": {"permitted": ["TLE"], "required": ["TLE"]},
    "run_time_error": {"permitted": ["RTE"], "required": ["RTE"]},
    "brute_force": {"permitted": ["RTE", "TLE"], "required": ["RTE", "TLE"]},
    "rejected": {"required": ANY},
}
KEYS = ("permitted", "required", "language", "entrypoint", "authors", "model_solution", "use_for_time_limit")
INCLUDE_FOLDERS = {"python": "python3"}  # where the format's name for a language is not ours
Rule = dict[str, Any]


def matches(pattern: str, name: str) -> bool:
    """Whether a glob, with * and {a,b}, fits a path or a folder above it."""
    expression = re.escape(pattern).replace(r"\*", "[^/]*").replace(r"\{", "(?:").replace(r"\}", ")")
    return bool(re.fullmatch(f"{expression.replace(',', '|')}(/.*)?", name))


class Submissions:
    def __init__(self, problem: KattisProblem, tests: Sequence[StoredTest]) -> None:
        self._problem, self._tests = problem, tests
        self._place = problem.folder / "submissions" / "submissions.yaml"
        self._rules = {str(pattern): rule or {} for pattern, rule in read_yaml(self._place).items()}
        self.demands: list[Demand] = []
        paths = [path for folder in entries(self._place.parent) for path in entries(folder)]
        ranked = sorted(self._ranked(paths), key=lambda item: item[0])
        self.solvers = tuple(spec for _, spec in ranked)

    def _ranked(self, paths: Iterable[Path]) -> Iterator[tuple[tuple[bool, ...], ProgramSpec]]:
        """The first will be the reference, so it should be the model solution, and quick."""
        for path in paths:
            kind, name = path.parent.name, f"{path.parent.name}/{path.name}"
            rules = [
                rule for pattern, rule in self._rules.items() if pattern != kind and matches(pattern, name)
            ]
            rules.insert(0, FOLDERS.get(kind, {}) | self._rules.get(kind, {}))
            files = sorted(path.rglob("*")) if path.is_dir() else [path]
            language = next(
                filter(None, (language_of(file, self._problem.overrides) for file in files)), None
            )
            if language is None:
                self._problem.unchecked.append(f"{name}, whose language is not known")
                continue
            if not (demands := [demand for rule in rules for demand in self._demands(name, rule)]):
                self._problem.unchecked.append(f"{name}, which is filed under no verdict")
                continue
            spec = self._filed(self._program(path, language.name, rules), name, demands)
            is_model = any(rule.get("model_solution") for rule in rules)
            yield (not spec.is_accepted, not is_model, language.host != "native"), spec

    def _filed(self, spec: ProgramSpec, name: str, demands: list[Demand]) -> ProgramSpec:
        """One demand on all the tests is the usual filing. Any more are checked besides."""
        whole = [demand for demand in demands if demand.tests is None]
        expected = next((demand.required for demand in (*whole, *demands) if demand.required), ())
        allowed = [verdict for verdict in REJECTED if all(verdict in each.permitted for each in whole)]
        if len(demands) > 1 or not whole:
            self.demands += demands[1:] if demands[0].tests is None else demands
        if expected and self._problem.is_legacy:  # it may handle one subtask, and fail the rest in any way
            allowed = list(REJECTED)
        return replace(spec, name=name, expected=expected, allowed=tuple(allowed))

    def _demands(self, solver: str, rule: Rule, tests: tuple[str, ...] | None = None) -> Iterator[Demand]:
        if rule.keys() & {"permitted", "required"}:
            required = rule.get("required", ["AC"])
            failures = () if "AC" in required else self._verdicts(required)
            yield Demand(solver, tests, self._verdicts(rule.get("permitted", ANY)), failures)
        for key, value in rule.items():
            if key in KEYS:
                continue
            among = tuple(test.label for test in self._tests if matches(key, test.label))
            if among and isinstance(value, dict):
                yield from self._demands(solver, value, among)
            else:
                self._problem.unchecked.append(f"the `{key}` of {solver}")

    def _verdicts(self, names: list[str]) -> tuple[Verdict, ...]:
        for unknown in set(names) - VERDICTS.keys():
            raise unsupported(self._place, f"the verdict {unknown}")
        return tuple(dict.fromkeys(verdict for name in names for verdict in VERDICTS[name]))

    def _program(self, path: Path, language: str, rules: list[Rule]) -> ProgramSpec:
        stated = {key: value for rule in rules for key, value in rule.items()}
        names = stated.get("language") or INCLUDE_FOLDERS.get(language, language), "default"
        folders = filter(Path.is_dir, (self._problem.folder / "include" / name for name in names))
        spec = self._problem.program(path, next(map(files_in, folders), None))
        if stated.get("language") == "python2":
            spec = replace(spec, interpreter="python2")
        if spec.path and "entrypoint" in stated and (spec.path / stated["entrypoint"]).is_file():
            spec = replace(spec, path=spec.path / stated["entrypoint"])
        return spec
