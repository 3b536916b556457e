"""problem.yaml, and how it shapes the package's programs."""

import re
import shlex
from dataclasses import replace
from pathlib import Path
from typing import Any

from harness.model.rules import Rules
from harness.model.spec import ProgramSpec
from harness.programs.assembling import files_in, staged
from harness.programs.languages import Overrides
from harness.targets.packages.common import read_yaml, unsupported

SETTINGS = "problem.yaml"
LEGACY_VERSIONS, LATER_VERSIONS = ("legacy", "legacy-icpc"), ("2023-07", "2025-09", "draft")
TYPES = {"pass-fail", "scoring", "interactive", "multi-pass", "default", "custom", "score"}
KEYS = """problem_format_version type limits validation validator_flags grading scoring constants
    name uuid version author credits source source_url license rights_owner embargo_until keywords languages
    allow_file_writing"""
# Those for the judge's own programs are the least that it must give, not limits to enforce.
LIMITS = """time_limit time_multiplier time_multipliers time_safety_margin time_resolution memory
    validation_passes validation_time validation_memory validation_output compilation_time
    compilation_memory"""
UNCHECKED_FOLDERS = """data/invalid_input data/invalid_answer data/invalid_output data/valid_output
    answer_validators graders"""
USUAL_MEGABYTES = 2048
CONSTANT = re.compile(rb"\{\{(\w+)(?:\.(\w+))?\}\}")


def words(value: Any) -> list[str]:
    """The legacy version writes a list as one string."""
    return shlex.split(value) if isinstance(value, str) else [str(word) for word in value or []]


def entries(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.-]*"))


class KattisProblem:
    def __init__(self, folder: Path, overrides: Overrides) -> None:
        self.folder, self.overrides, place = folder, overrides, folder / SETTINGS
        self.settings = settings = read_yaml(place)
        version = str(settings.get("problem_format_version", "legacy"))
        self.is_legacy = version in LEGACY_VERSIONS
        if not self.is_legacy and version.removesuffix("-draft") not in LATER_VERSIONS:
            raise unsupported(place, f"problem_format_version {version}")
        self.types = {*words(settings.get("type")), *words(settings.get("validation"))}
        for unknown in self.types - TYPES:
            raise unsupported(place, f"the type {unknown}")
        if (folder / "static_validator").exists():
            raise unsupported(folder, "a static_validator")
        self._limits = settings.get("limits") or {}
        self.unchecked = [f"`{key}` in {SETTINGS}" for key in settings if key not in KEYS.split()]
        self.unchecked += [f"the limit on `{key}`" for key in self._limits if key not in LIMITS.split()]
        self.unchecked += [f"{name}/" for name in UNCHECKED_FOLDERS.split() if entries(folder / name)]
        if "scoring" in self.types:
            self.unchecked.append("the total scores of groups and solutions")

    @property
    def time_multiplier(self) -> float:
        if self.is_legacy:
            return float(self._limits.get("time_multiplier", 5))
        return float((self._limits.get("time_multipliers") or {}).get("ac_to_time_limit", 2))

    @property
    def rules(self) -> Rules:
        scoring = self.settings.get("grading") or self.settings.get("scoring") or {}
        rules = Rules(
            protocol="kattis",
            memory_limit=self._limits.get("memory", USUAL_MEGABYTES),
            most_passes=self._limits.get("validation_passes", 2),
            lowest_score_wins=scoring.get("objective") == "min",
        )
        return rules.overridden({"time_limit": self._limits.get("time_limit") or self._domjudge_limit()})

    def _domjudge_limit(self) -> float | None:
        for name, pattern in (
            (".timelimit", rb"([\d.]+)"),
            ("domjudge-problem.ini", rb"timelimit\W+([\d.]+)"),
        ):
            if (self.folder / name).is_file() and (
                found := re.search(pattern, (self.folder / name).read_bytes())
            ):
                return float(found[1])
        return None

    def with_constants(self, text: bytes) -> bytes:
        def value(found: re.Match[bytes]) -> bytes:
            constant = (self.settings.get("constants") or {}).get(found[1].decode())
            variants = constant if isinstance(constant, dict) else {"value": constant}
            chosen = variants.get((found[2] or b"value").decode())
            return found[0] if chosen is None else str(chosen).encode()

        return CONSTANT.sub(value, text)

    def program(self, path: Path, included: dict[str, bytes] | None = None) -> ProgramSpec:
        """It runs from where it is, unless constants or included files call for a copy."""
        spec = ProgramSpec.of_file(path)
        if not (included or self.settings.get("constants")):
            return spec
        own = files_in(path) if path.is_dir() else {path.name: path.read_bytes()}
        files = {name: self.with_constants(text) for name, text in (own | (included or {})).items()}
        if files == own:
            return spec
        copy = staged(files)
        has_driver = any(Path(name).stem.lower() in ("main", "__main__") for name in included or {})
        is_alone = path.is_file() and not has_driver and (len(files) == 1 or path.suffix == ".py")
        return replace(spec, home=copy, path=copy / path.name if is_alone else copy)
