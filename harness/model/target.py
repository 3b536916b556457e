"""What to test: the programs, their roles, and the rules by which they are judged."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from harness.model.run import Limits
from harness.model.spec import ProgramSpec

DEFAULT_SECONDS = 2.0
DEFAULT_MEGABYTES = 1024
COMPARISONS = ("tokens", "ignore-case", "lines", "exact")
PROTOCOLS = ("testlib", "kattis")
SINGLE_ROLES = ("generator", "reference", "checker", "validator", "interactor")


@dataclass(frozen=True)
class Rules:
    compare: str = "tokens"
    tolerance: float | None = None
    protocol: str = "testlib"
    time_limit: float = DEFAULT_SECONDS
    memory_limit: int = DEFAULT_MEGABYTES
    sanitize: bool = False
    input_file: str | None = None
    output_file: str | None = None

    @property
    def limits(self) -> Limits:
        return Limits(self.time_limit, self.memory_limit)

    @property
    def lenient_limits(self) -> Limits:
        """For the programs that are not on trial: generator, reference, checker and validator."""
        return Limits(max(10.0, 2 * self.time_limit), max(2048, self.memory_limit))


@dataclass(frozen=True)
class Target:
    name: str
    solvers: tuple[ProgramSpec, ...]
    reference: ProgramSpec | None = None
    generator: ProgramSpec | None = None
    checker: ProgramSpec | None = None
    validator: ProgramSpec | None = None
    interactor: ProgramSpec | None = None
    declaration: Path | None = None  # generators/<problem>.py
    folder: Path | None = None  # solvers/<problem>, which holds the samples and regressions
    rules: Rules = field(default_factory=Rules)
    languages: dict[str, dict[str, Any]] = field(default_factory=dict)  # the user's overrides

    def only(self, solver: str) -> "Target":
        return replace(self, solvers=tuple(s for s in self.solvers if s.name == solver))

    def to_json(self, write_path: Callable[[Path], str]) -> dict[str, Any]:
        def plain(items: list[tuple[str, Any]]) -> dict[str, Any]:
            return {key: write_path(value) if isinstance(value, Path) else value for key, value in items}

        return asdict(self, dict_factory=plain)

    @classmethod
    def from_json(cls, saved: dict[str, Any], read_path: Callable[[str], Path]) -> "Target":
        def path(text: str | None) -> Path | None:
            return None if text is None else read_path(text)

        def spec(item: dict[str, Any]) -> ProgramSpec:
            arguments = tuple(item["arguments"])
            home = read_path(item["home"])
            return ProgramSpec(
                item["name"], home, path(item["path"]), arguments, item["interpreter"], item["command"]
            )

        return cls(
            name=saved["name"],
            solvers=tuple(map(spec, saved["solvers"])),
            declaration=path(saved["declaration"]),
            folder=path(saved["folder"]),
            rules=Rules(**saved["rules"]),
            languages=saved["languages"],
            **{role: saved[role] and spec(saved[role]) for role in SINGLE_ROLES},
        )
