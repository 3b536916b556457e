"""What to test: the programs, their roles, and the rules by which they are judged."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from harness.model.rules import Rules
from harness.model.spec import ProgramSpec

SINGLE_ROLES = ("generator", "reference", "checker", "validator", "interactor")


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
            # A finding that does not say was held to its time limit, and stays so.
            rules=Rules(**{"time_limit_stated": True} | saved["rules"]),
            languages=saved["languages"],
            **{role: saved[role] and spec(saved[role]) for role in SINGLE_ROLES},
        )
