"""Tells apart problems of one name, such as round1/A and round2/A. Other commands call both A."""

from pathlib import Path

from harness.findings import folder as findings
from harness.model.target import Target


def short_name(name: str) -> str:
    return name.rpartition("/")[2]


def long_names(target: Target, here: Path) -> list[str]:
    """One for each folder that may be the problem's own, the likeliest first."""
    name = short_name(target.name)
    places = (findings.portable(home, here) for home in _homes(target))
    return [place if place.endswith(f"/{name}") else f"{place}/{name}" for place in places]


def is_same_problem(one: Target, other: Target) -> bool:
    """For two targets with the same short name."""
    return not set(_homes(one)).isdisjoint(_homes(other))


def _homes(target: Target) -> list[Path]:
    homes = [spec.home for spec in (*target.solvers, target.reference) if spec]
    return [home.resolve() for home in ([target.folder] if target.folder else homes)]
