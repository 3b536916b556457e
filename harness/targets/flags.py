"""What the user has stated about a target, on the command line or in duipai.toml."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from harness.model.rules import RULE_NAMES, Rules
from harness.model.spec import ProgramSpec, parse_spec
from harness.model.target import PLURAL_ROLES, SINGLE_ROLES, Target

ROLE_FLAGS = {
    "generators": "gen",
    "reference": "brute",
    "solvers": "fast",
    "checker": "checker",
    "validators": "validator",
    "interactor": "interactor",
}


@dataclass(frozen=True)
class Flags:
    """What the user set, to replace those parts of any target."""

    programs: dict[str, Any] = field(default_factory=dict)  # by Target's field names
    rules: dict[str, Any] = field(default_factory=dict)  # by Rules' field names
    command: str = "duipai run"  # as it was typed, for a message that offers it with one more flag

    @classmethod
    def of(cls, given: Mapping[str, Any], here: Path) -> "Flags":
        """From programs by role, each as it would be typed, and rules by name.

        None means not given, and False that a role stays empty.
        """
        programs: dict[str, Any] = {r: parse_spec(str(given[r]), here) for r in SINGLE_ROLES if given.get(r)}
        for role in filter(given.get, PLURAL_ROLES):
            programs[role] = tuple(parse_spec(str(text), here) for text in given[role])
        programs |= {role: as_field(role, []) for role in ROLE_FLAGS if given.get(role) is False}
        if given.get("tests") is False:
            programs["tests"] = ()
        rules = {name: given[name] for name in RULE_NAMES if given.get(name) is not None}
        Rules().overridden(rules)  # refuse a bad rule once, before any target is read
        return cls(programs, rules)

    def over(self, weaker: "Flags") -> "Flags":
        return replace(self, programs=weaker.programs | self.programs, rules=weaker.rules | self.rules)

    def specs(self, role: str) -> list[ProgramSpec]:
        given = self.programs.get(role)
        return [given] if isinstance(given, ProgramSpec) else list(given or ())

    def apply(self, target: Target) -> Target:
        target = replace(target, rules=target.rules.overridden(self.rules), **self.programs)
        solvers, generators = _named_apart(target.solvers, target.reference), _named_apart(target.generators)
        return replace(target, solvers=solvers, generators=generators)


def as_field(role: str, specs: list[ProgramSpec]) -> tuple[ProgramSpec, ...] | ProgramSpec | None:
    """A role's programs, as a Target holds them."""
    return tuple(specs) if role in PLURAL_ROLES else next(iter(specs), None)


def _named_apart(
    solvers: tuple[ProgramSpec, ...], reference: ProgramSpec | None = None
) -> tuple[ProgramSpec, ...]:
    """Findings and results go by name, so a/sol.cpp and b/sol.cpp need their folders."""
    solvers = tuple(dict.fromkeys(solvers))
    taken = Counter(spec.name for spec in (*solvers, reference) if spec)
    named: list[ProgramSpec] = []
    for spec in solvers:
        name = f"{spec.path.parent.name}/{spec.name}" if spec.path and taken[spec.name] > 1 else spec.name
        if any(other.name == name for other in named):
            name = f"{name} ({len(named) + 1})"
        named.append(replace(spec, name=name))
    return tuple(named)
