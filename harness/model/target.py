"""What to test: the programs, their roles, the stored tests, and the rules by which they are judged."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from harness.model.errors import DuipaiError
from harness.model.rules import Rules
from harness.model.spec import ProgramSpec
from harness.model.verdict import Verdict

SINGLE_ROLES = ("reference", "checker", "interactor")
PLURAL_ROLES = ("solvers", "generators", "validators")
ODD_CHARACTERS = {"\ufeff": b"", "\u200b": b"", "\xa0": b" ", "\u3000": b" ", "\u202f": b" "}
Case = tuple[bytes, bytes | None]  # an input, and its answer if known


def as_typed(text: bytes) -> bytes:
    """A text without what editors and web pages add or leave out: a BOM, odd spaces and line ends."""
    for odd, plain in ODD_CHARACTERS.items():
        text = text.replace(odd.encode(), plain)
    text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text if text.endswith(b"\n") or not text else text + b"\n"


def cph_tests(path: Path) -> list[Case]:
    """The tests that the cph editor extension keeps in one JSON file. A blank answer is none."""
    try:
        pairs = [
            (test["input"].encode(), test["output"].encode())
            for test in json.loads(path.read_bytes())["tests"]
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise DuipaiError(f"{path} is not as cph writes it: {error!r}") from None
    return [(as_typed(text), as_typed(answer) if answer.strip() else None) for text, answer in pairs]


@dataclass(frozen=True)
class Judging:
    """The parts of a target that a package may set for each group of tests."""

    rules: Rules
    validators: tuple[ProgramSpec, ...] = ()
    checker: ProgramSpec | None = None
    interactor: ProgramSpec | None = None

    @classmethod
    def of(cls, target: "Target") -> "Judging":
        return cls(target.rules, target.validators, target.checker, target.interactor)


@dataclass(frozen=True)
class Demand:
    """What a package asks of a solver on some tests, besides the verdict that it is filed under."""

    solver: str
    tests: tuple[str, ...] | None  # by label; None for all
    permitted: tuple[Verdict, ...]  # it may always pass
    required: tuple[Verdict, ...]  # if any, one of them must occur

    def covers(self, test: "StoredTest") -> bool:
        return self.tests is None or test.label in self.tests


@dataclass(frozen=True)
class Package:
    """What is known of a problem package, besides its programs and tests."""

    folder: Path
    format: str
    time_multiplier: float = 0  # times the slowest accepted run, if that is how it sets its limit
    unchecked: tuple[str, ...] = ()  # what it asks for that sways no verdict, and that we do not check
    demands: tuple[Demand, ...] = ()


@dataclass(frozen=True)
class StoredTest:
    group: str  # such as "samples"
    input: Path
    answer: Path | None = None
    name: str = ""  # if its group and file do not give it
    made_by: ProgramSpec | None = None  # prints the input, which is not on disk yet
    judging: Judging | None = None  # if it is not the target's
    index: int | None = None  # its place in a cph file, which is then both `input` and `answer`

    @property
    def label(self) -> str:
        place = self.input.stem if self.index is None else self.index + 1
        return self.name or f"{self.group}/{place}"

    def read(self) -> Case:
        if self.index is not None:
            return dict(enumerate(cph_tests(self.input))).get(self.index, (b"", None))  # it may be gone since
        return as_typed(self.input.read_bytes()), as_typed(self.answer.read_bytes()) if self.answer else None


@dataclass(frozen=True)
class Target:
    name: str
    solvers: tuple[ProgramSpec, ...]
    reference: ProgramSpec | None = None
    generators: tuple[ProgramSpec, ...] = ()
    validators: tuple[ProgramSpec, ...] = ()
    checker: ProgramSpec | None = None
    interactor: ProgramSpec | None = None
    tests: tuple[StoredTest, ...] = ()
    declaration: Path | None = None
    folder: Path | None = None  # solvers/<problem>, for a problem of a workspace
    rules: Rules = field(default_factory=Rules)
    languages: dict[str, dict[str, Any]] = field(default_factory=dict)  # the user's overrides
    guesses: tuple[str, ...] = ()  # sentences on how the roles were settled, where the user should check
    package: Package | None = None

    @property
    def programs(self) -> list[ProgramSpec]:
        single = filter(None, (self.reference, self.checker, self.interactor))
        return [*self.solvers, *self.generators, *self.validators, *single]

    def only(self, solver: str) -> "Target":
        return replace(self, solvers=tuple(s for s in self.solvers if s.name == solver))

    def demands_on(self, solver: str) -> list[Demand]:
        return [demand for demand in self.package.demands if demand.solver == solver] if self.package else []

    def under(self, judging: Judging | None) -> "Target":
        return replace(self, **vars(judging)) if judging else self

    def to_json(self, write_path: Callable[[Path], str]) -> dict[str, Any]:
        def plain(value: Any) -> Any:
            if isinstance(value, dict):
                return {key: plain(item) for key, item in value.items()}
            if isinstance(value, tuple):
                return list(map(plain, value))
            return write_path(value) if isinstance(value, Path) else value

        saved: dict[str, Any] = plain(asdict(self))
        return saved

    @classmethod
    def from_json(cls, saved: dict[str, Any], read_path: Callable[[str], Path]) -> "Target":
        def path(text: str | None) -> Path | None:
            return None if text is None else read_path(text)

        def spec(item: dict[str, Any]) -> ProgramSpec:
            return ProgramSpec(
                item["name"],
                read_path(item["home"]),
                path(item["path"]),
                arguments=tuple(item["arguments"]),
                interpreter=item["interpreter"],
                command=item["command"],
                other_files=tuple(map(read_path, item.get("other_files", ()))),
                include_folders=tuple(map(read_path, item.get("include_folders", ()))),
                expected=tuple(map(Verdict, item.get("expected", ()))),
                allowed=tuple(map(Verdict, item.get("allowed", ()))),
            )

        programs: dict[str, Any] = {role: saved[role] and spec(saved[role]) for role in SINGLE_ROLES}
        programs |= {role: tuple(map(spec, saved[role])) for role in PLURAL_ROLES}
        tests = [
            StoredTest(t["group"], read_path(t["input"]), path(t["answer"]), index=t.get("index"))
            for t in saved["tests"]
        ]
        package = saved.get("package")
        return cls(
            package=package and Package(read_path(package["folder"]), package["format"]),
            name=saved["name"],
            tests=tuple(tests),
            declaration=path(saved["declaration"]),
            folder=path(saved["folder"]),
            rules=Rules(**saved["rules"]),
            languages=saved["languages"],
            **programs,
        )
