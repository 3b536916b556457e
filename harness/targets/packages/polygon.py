"""Polygon's packages, which problem.xml describes."""

import re
import shlex
import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from harness.model.errors import DuipaiError
from harness.model.rules import Rules
from harness.model.spec import ProgramSpec
from harness.model.target import Judging, Package, StoredTest, Target
from harness.model.verdict import Verdict
from harness.programs.languages import Overrides
from harness.targets.packages import common
from harness.targets.packages.common import CRASHES, REJECTED, SLOW, WRONG, unsupported

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

SETTINGS = "problem.xml"
MEMORY = (Verdict.MEMORY_LIMIT,)
# The verdicts of which a solution must get one, and the others that it may get.
TAGS: dict[str, tuple[tuple[Verdict, ...], tuple[Verdict, ...]]] = {
    "main": ((), ()),
    "accepted": ((), ()),
    "wrong-answer": (WRONG, ()),
    "presentation-error": (WRONG, ()),
    "time-limit-exceeded": (SLOW, ()),
    "time-limit-exceeded-or-accepted": ((), SLOW),
    "time-limit-exceeded-or-memory-limit-exceeded": (SLOW + MEMORY, ()),
    "memory-limit-exceeded": (MEMORY, ()),
    "runtime-error": (CRASHES, ()),
    "rejected": (REJECTED, ()),
}
UNRUN_TAGS = ("do-not-run", "failed")  # the second makes the checker fail


def is_at(folder: Path) -> bool:
    return (folder / SETTINGS).is_file()


def read(folder: Path, overrides: Overrides) -> Target:
    from xml.etree import ElementTree

    try:
        root = ElementTree.fromstring(common.settings_text(folder / SETTINGS))
    except ElementTree.ParseError as error:
        raise DuipaiError(f"{folder / SETTINGS} cannot be read: {error}") from None
    return _Reader(folder, root).target()


class _Reader:
    def __init__(self, folder: Path, root: "Element") -> None:
        self._folder, self._root = folder, root
        self._unchecked: list[str] = []
        self._commands: list[ProgramSpec] = []

    def target(self) -> Target:
        root, place = self._root, self._folder / SETTINGS
        judging = root.find("judging")
        if judging is None:
            raise DuipaiError(f"{place} has no <judging>")
        if judging.get("run-count", "1") != "1":
            raise unsupported(place, f"run-count {judging.get('run-count')}")
        for asset in root.iterfind("assets/*"):
            if asset.tag not in ("checker", "interactor", "validators", "validator", "solutions"):
                self._unchecked.append(f"the <{asset.tag}> of {SETTINGS}")
        if root.find("assets/*//testset/tests/test") is not None:
            self._unchecked.append("the tests of the validator and the checker themselves")
        tests = [test for testset in judging.iterfind("testset") for test in self._tests(judging, testset)]
        solutions = dict(self._solutions())
        main = next((spec for spec, tag in solutions.items() if tag == "main"), None)
        target = Target(
            self._folder.name,
            tuple(sorted(solutions, key=lambda spec: spec != main)),
            reference=main,
            generators=common.searching_with(self._commands, bool(self._sources("validator"))),
            tests=tuple(tests),
            package=Package(self._folder, "Polygon", unchecked=tuple(self._unchecked)),
        )
        return common.under_widest_group(target)

    def _program(self, source: "Element") -> ProgramSpec:
        kind, files = source.get("type", ""), self._folder / "files"
        pythons = [name for name in ("pypy3", "python.2") if name in kind and kind.startswith("python")]
        interpreter = {"pypy3": shutil.which("pypy3"), "python.2": "python2"}[pythons[0]] if pythons else None
        path = self._folder / source.attrib["path"]
        included = (files,) if kind.startswith(("c.", "cpp.")) else ()
        return common.program(path, self._folder, include_folders=included, interpreter=interpreter)

    def _sources(self, role: str) -> list[ProgramSpec]:
        return [self._program(source) for source in self._root.iterfind(f"assets//{role}/source")]

    def _solutions(self) -> Iterator[tuple[ProgramSpec, str]]:
        for solution in self._root.iterfind("assets/solutions/solution"):
            tag, spec = solution.attrib["tag"], self._program(solution.findall("source")[0])
            if tag in UNRUN_TAGS:
                self._unchecked.append(f"{spec.name}, which is tagged {tag}")
                continue
            if tag not in TAGS:
                raise unsupported(self._folder / SETTINGS, f"a solution with the tag {tag}")
            expected, allowed = TAGS[tag]
            if solution.find("extra-tags/*") is not None:
                self._unchecked.append(f"the tags that {spec.name} has for single groups")
                allowed = REJECTED
            yield replace(spec, expected=expected, allowed=allowed, other_files=self._graders(spec)), tag

    def _graders(self, solution: ProgramSpec) -> tuple[Path, ...]:
        """The resources that are compiled with every solution of their language."""
        graders = []
        for file in self._root.iterfind("files/resources/file[@for-types]"):
            path = self._folder / file.attrib["path"]
            if file.find("assets/asset[@name='solution']") is None or path.suffix in (".h", ".hpp"):
                continue
            if Path(solution.name).suffix == path.suffix:
                if path.suffix not in (".c", ".cpp"):
                    raise unsupported(self._folder / SETTINGS, f"the grader {path.name}, outside C and C++")
                graders.append(path)
        return tuple(graders)

    def _tests(self, judging: "Element", testset: "Element") -> Iterator[StoredTest]:
        name, folder = testset.get("name", "tests"), self._folder
        files = {f"{end}_file": judging.get(f"{end}-file") for end in ("input", "output")}
        rules = Rules().overridden(
            {
                "time_limit": int(testset.findtext("time-limit", "")) / 1000,
                "memory_limit": int(testset.findtext("memory-limit", "")) >> 20,
                **{key: file for key, file in files.items() if file not in ("", "stdin", "stdout")},
            }
        )
        checker, interactor = (next(iter(self._sources(role)), None) for role in ("checker", "interactor"))
        validators = self._sources("validator")
        for number, test in enumerate(testset.iterfind("tests/test"), 1):
            given = folder / (testset.findtext("input-path-pattern", "") % number)
            answer = folder / (testset.findtext("answer-path-pattern", f"{name}/%02d.a") % number)
            group = test.get("group")
            flags = ("--testset", name, "--group", group) if group else ("--testset", name)
            flagged = tuple(replace(spec, arguments=flags) for spec in validators)
            command = self._command(test)
            if not (command or given.is_file()):
                raise DuipaiError(f"{given} is missing, and no single command makes it: use a full package")
            yield StoredTest(
                f"{name}/{group}" if group else name,
                given,
                answer if answer.is_file() and given.is_file() else None,
                name=f"{name}/{given.name}",
                made_by=None if given.is_file() else command,
                judging=Judging(rules, flagged, checker, interactor),
            )

    def _command(self, test: "Element") -> ProgramSpec | None:
        """None for a test that is written by hand, or is one of several files that a command writes."""
        if "cmd" not in test.attrib or "from-file" in test.attrib:
            return None
        name, *arguments = shlex.split(test.attrib["cmd"])
        for source in self._root.iterfind("files/executables/executable/source"):
            if Path(source.attrib["path"]).stem == re.sub(r"\.(cpp|exe|py)$", "", name):
                self._commands.append(replace(self._program(source), arguments=tuple(arguments)))
                return self._commands[-1]
        return None
