"""The samples in a folder, in the layouts that downloaders and editors leave."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from harness.model.target import StoredTest, cph_tests
from harness.targets.conduct import source_of
from harness.targets.names import key

GROUP = "samples"
FOLDERS = ("samples", "sample", "examples", "test", "tests", "testcases", "testdata", "data")
# An input's name, and those that its answer may have. `label` is what is left of the name.
LAYOUTS = (
    (re.compile(r"(?P<label>.+)\.inp?"), (r"\1.ans", r"\1.out", r"\1.ok")),
    (
        re.compile(r"(?P<label>(.+[-_.])?)in(?:put)?([-_.]?\d+)(\.txt|)"),
        (r"\1ans\3\4", r"\1out\3\4", r"\1output\3\4", r"\1answer\3\4"),
    ),
)
CPH_NAME = re.compile(r"\.(.+)\.\w+_[0-9a-f]{32}\.prob")
NUMBERING = re.compile(r"[-_. ]*(samples?|examples?|tests?|ex)?[-_. ]*\d*", re.IGNORECASE)
SAMPLE_NAME = re.compile(r"\d|sample|example", re.IGNORECASE)
SCRIPT_SUFFIXES = (".bat", ".cmd", ".ps1")


@dataclass(frozen=True)
class Sample:
    test: StoredTest
    problem: str  # the key of the program that it is named after, if any
    is_numbered_only: bool  # its name, such as sample-1, points to no problem at all


def find_samples(folder: Path, programs: Collection[Path], problems: Collection[str]) -> list[Sample]:
    """`problems` are the keys that a sample may be named after."""

    @cache
    def mentioned() -> set[str]:
        scripts = [
            path for path in folder.glob("*") if path.suffix.lower() in SCRIPT_SUFFIXES and path.is_file()
        ]
        sources = b"\n".join(map(source_of, [*programs, *scripts])).decode(errors="replace")
        return set(re.findall(r"[\w.-]+/?", sources.replace("\\", "/")))

    def is_leftover(label: str, test: StoredTest) -> bool:
        """Runs leave pairs such as data.in and data.out, whose answer is only some program's output."""
        if test.input.parent != folder:
            return test.input.parent.name == "data" and "data/" in mentioned()
        if test.answer is None or not SAMPLE_NAME.search(label):
            return True
        return (key(label) in problems and test.answer.suffix != ".ans") or test.answer.name in mentioned()

    samples = []
    for place, owner in _places(folder, problems):
        for label, test in _pairs(place):
            if not is_leftover(label, test):
                named = replace(test, name=test.input.relative_to(folder).with_suffix("").as_posix())
                problem = owner or _named_after(label, problems)
                samples.append(Sample(named, problem, bool(NUMBERING.fullmatch(label))))
    return [*samples, *_cph_samples(folder, problems)]


def _cph_samples(folder: Path, problems: Collection[str]) -> Iterator[Sample]:
    # cph names its file after the source's whole path, so a folder that has moved holds stale ones too.
    latest = {}
    for path in sorted(folder.glob(".cph/*.prob"), key=lambda path: path.stat().st_mtime):
        if (found := CPH_NAME.fullmatch(path.name)) and key(found[1]) in problems:
            latest[key(found[1])] = path
    for problem, path in latest.items():
        for index, (text, answer) in enumerate(cph_tests(path)):
            if text.strip():
                test = StoredTest(GROUP, path, path if answer else None, f"cph/{index + 1}", index=index)
                yield Sample(test, problem, is_numbered_only=False)


def _places(folder: Path, problems: Collection[str]) -> Iterator[tuple[Path, str]]:
    """The folders that may hold samples, each with the problem that it is named after."""

    def inside(parent: Path) -> list[Path]:
        return sorted(path for path in parent.iterdir() if path.is_dir())

    yield folder, ""
    for child in inside(folder):
        if child.name.lower() in FOLDERS:
            yield child, ""
            yield from ((each, key(each.name)) for each in inside(child) if key(each.name) in problems)
        elif key(child.name) in problems:
            yield child, key(child.name)
            yield from ((each, key(child.name)) for each in inside(child) if each.name.lower() in FOLDERS)


def _pairs(place: Path) -> Iterator[tuple[str, StoredTest]]:
    """Each input that is not empty, with its label."""
    names = {path.name for path in place.glob("[!.]*") if path.is_file() and path.stat().st_size}
    for name in sorted(names, key=lambda name: (len(name), name)):
        for pattern, templates in LAYOUTS:
            if found := pattern.fullmatch(name):
                answer = next((place / each for each in map(found.expand, templates) if each in names), None)
                number = found[3] if pattern.groups > 1 else ""
                yield found["label"] + number, StoredTest(GROUP, place / name, answer)


def _named_after(label: str, problems: Collection[str]) -> str:
    """A1 is a sample of A, and E1_2 one of E1, but 12 is none of 1."""
    if NUMBERING.fullmatch(label):
        return ""
    for cut in [*range(len(label) - 1, 0, -1), len(label)]:
        head, rest = label[:cut], label[cut:]
        splits_number = head[-1].isdigit() and rest[:1].isdigit()
        if key(head) in problems and NUMBERING.fullmatch(rest) and not splits_number:
            return key(head)
    return ""
