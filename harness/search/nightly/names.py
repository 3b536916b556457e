"""Tells apart problems of one name, such as round1/A and round2/A. Other commands call both A."""

from pathlib import Path

from harness.model.target import Target
from harness.search import findings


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
    homes = [source.home for source in (*target.solvers, target.reference) if source]
    return [home.resolve() for home in ([target.folder] if target.folder else homes)]
