"""The format does not say how generators run, so these are the habits of its tools.

BAPCtools has generators/generators.yaml, and testdata_tools a shell script in data/.
"""

import hashlib
import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from harness.model.arguments import SEED
from harness.model.errors import DuipaiError
from harness.model.spec import ProgramSpec
from harness.model.target import StoredTest
from harness.programs.assembling import MAIN_FUNCTION, files_in, staged
from harness.programs.languages import language_of
from harness.targets.packages import common
from harness.targets.packages.kattis.data import GROUP_FILES, TOP_GROUPS, Judgings, Settings, group_settings
from harness.targets.packages.kattis.problem import KattisProblem, entries

SEED_WORD = re.compile(r"\{seed(:\d+)?\}")
MOST_TESTS = 10_000
SCRIPT_LINE = re.compile(r"^[ \t]*tc[ \t]+\S+[ \t]+([\w.-]+)([^$`#\n]*)(?:#.*)?$", re.MULTILINE)


@dataclass(frozen=True)
class Recipe:
    """One test of generators.yaml."""

    name: str
    entry: dict[str, Any]
    settings: Settings  # those of its group
    salt: str


class Generators:
    def __init__(self, problem: KattisProblem) -> None:
        self._problem, self._folder = problem, problem.folder / "generators"
        self._place = self._folder / "generators.yaml"
        self._yaml = common.read_yaml(self._place)
        self._recipes: list[Recipe] = []
        self._walk("", self._yaml, group_settings(problem.folder / "data"), "")

    @cached_property
    def _copy(self) -> Path:
        """They run from a copy, for many write their tests beside themselves."""
        paths = [path for path in entries(self._folder) if self._is_code(path)]
        files = {path.name: path.read_bytes() for path in paths if path.is_file()}
        for folder in filter(Path.is_dir, paths):
            files |= {f"{folder.name}/{name}": text for name, text in files_in(folder).items()}
        return (
            staged({f"generators/{n}": self._problem.with_constants(t) for n, t in files.items()})
            / "generators"
        )

    def _is_code(self, path: Path) -> bool:
        if path.is_dir():
            return any(map(self._is_code, entries(path)))
        return path.suffix not in (".in", ".ans", ".out", ".yaml", ".png", ".pdf", ".interaction")

    def _walk(self, name: str, node: Any, settings: Settings, salt: str) -> None:
        entry: dict[str, Any] = {"generate": node} if isinstance(node, str) else node or {}
        salt = entry.get("random_salt", salt)
        if "data" not in entry and "include" not in entry:
            self._recipes += [Recipe(name + end, each, settings, salt) for end, each in _counted(entry)]
        if len(self._recipes) > MOST_TESTS:
            raise DuipaiError(f"{self._place} lists more than {MOST_TESTS:,} tests")
        if "include" in entry and not any((self._problem.folder / "data" / name).rglob("*.in")):
            self._problem.unchecked.append(f"the tests that {name} includes from other groups")
        for file in GROUP_FILES:
            settings = settings | (entry.get(file) or {})
        data = entry.get("data") or {}
        if isinstance(data, list):  # these are numbered
            children = [pair for item in data for pair in item.items()]
            width = len(str(len(children)))
            data = {f"{at:0{width}}-{key}".rstrip("-"): child for at, (key, child) in enumerate(children, 1)}
        for key, child in data.items():
            if name or key in TOP_GROUPS:
                self._walk(f"{name}/{key}".lstrip("/"), child, settings, salt)

    def _command(self, line: str) -> ProgramSpec:
        name, *arguments = shlex.split(self._problem.with_constants(line.encode()).decode())
        files = (self._yaml.get("generators") or {}).get(name, [name])
        path = self._problem.folder / name[1:] if name.startswith("/") else self._copy / files[0]
        return common.program(path, self._problem.folder, arguments=tuple(arguments))

    def missing_tests(self, stored: Sequence[StoredTest], judgings: Judgings) -> list[StoredTest]:
        """Those of `sample` or `secret`, where that has not been generated yet."""
        made = {test.group.partition("/")[0] for test in stored}
        recipes = [recipe for recipe in self._recipes if recipe.name.partition("/")[0] not in made]
        return [test for recipe in recipes if (test := self._test(recipe, judgings))]

    def _test(self, recipe: Recipe, judgings: Judgings) -> StoredTest | None:
        entry, group = recipe.entry, recipe.name.rpartition("/")[0]
        texts = {end: f"{entry[end]}".rstrip("\n").encode() + b"\n" for end in ("in", "ans") if end in entry}
        base = staged({f"test.{end}": text for end, text in texts.items()}) / "test" if texts else None
        if copy := entry.get("copy"):
            base = self._problem.folder / copy[1:] if copy.startswith("/") else self._folder / copy
        given, answer = (Path(f"{base or self._folder / 'test'}.{end}") for end in ("in", "ans"))
        judging = judgings.of(recipe.settings | (entry.get("yaml") or {}), self._place)
        test = StoredTest(
            group, given, answer if answer.is_file() else None, name=recipe.name, judging=judging
        )
        if base and given.is_file():
            return test
        if not (line := entry.get("generate")):
            return None
        seed = int(hashlib.sha512((recipe.salt + line.strip()).encode()).hexdigest(), 16) % 2**31
        return replace(
            test, made_by=self._command(SEED_WORD.sub(str(seed), line).replace("{name}", "testcase"))
        )

    def for_search(self, can_validate: bool) -> tuple[ProgramSpec, ...]:
        lines = dict.fromkeys(recipe.entry.get("generate", "") for recipe in self._recipes)
        commands = [
            self._command(SEED_WORD.sub(SEED, line).replace("{name}", "testcase")) for line in lines if line
        ]
        commands = commands or list(self._scripted()) or (list(self._guessed()) if can_validate else [])
        return common.searching_with(commands, can_validate)

    def _scripted(self) -> Iterator[ProgramSpec]:
        """Lines such as `tc big gen_random n=100`, to which the script adds a seed."""
        for script in [*(self._problem.folder / "data").glob("*.sh"), *self._folder.glob("*.sh")]:
            sources = {path.stem: path for path in entries(script.parent) if self._is_source(path)}
            for name, rest in SCRIPT_LINE.findall(script.read_text("utf-8", "replace")):
                if name in sources:
                    with suppress(ValueError):  # only a shell could read it
                        yield replace(ProgramSpec.of_file(sources[name]), arguments=tuple(shlex.split(rest)))

    def _guessed(self) -> Iterator[ProgramSpec]:
        """With no word on their arguments, they get a seed alone."""
        for path in filter(self._is_source, entries(self._folder)):
            if path.suffix == ".py" or MAIN_FUNCTION.search(path.read_bytes()):
                yield ProgramSpec.of_file(self._copy / path.name)

    def _is_source(self, path: Path) -> bool:
        return path.is_file() and path.suffix != ".sh" and bool(language_of(path, self._problem.overrides))


def _counted(entry: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """A test with a `count` stands for several, each with a seed of its own."""
    count = entry.get("count", 1)
    if isinstance(count, str):
        first, last = map(int, count.split("..="))
        count = range(first, last + 1)
    values = (range(1, count + 1) if isinstance(count, int) else count)[: MOST_TESTS + 1]
    for value in values:
        line = entry.get("generate", "").replace("{count}", str(value))
        if len(values) == 1:
            yield "", entry | {"generate": line}
        else:
            yield f"-{value}", entry | {"generate": SEED_WORD.sub(f"{{seed:{abs(value)}}}", line)}
