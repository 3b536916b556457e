"""What a formula would have come to at one draw of a recording."""

from bisect import bisect
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from harness.shrinking.tape.format import Kind, Site
from harness.steering.rules import HERE, Formula, FormulaTerm, Quantity, Remainder
from harness.steering.runs import Recording

RELATED_SITES = 4


class DrawPlace(NamedTuple):
    recording: Recording
    site: Site
    turn: int  # which of the site's draws


def related_terms(place: DrawPlace) -> Iterator[FormulaTerm]:
    """What a limit may follow: the sites that drew first, such as sizes, and those that drew just before."""
    now, tape = place.site.times[place.turn], place.recording.tape
    earlier = [site.name for site in tape.sites.values() if site.times[0] < now]
    recent = tape.names[max(0, now - RELATED_SITES) : now]
    for name in dict.fromkeys([*earlier[:RELATED_SITES], *recent]):
        if name != place.site.name:
            yield FormulaTerm(Quantity.VALUE, name)
            yield FormulaTerm(Quantity.TURNS, name)
    yield FormulaTerm(Quantity.TURNS, HERE)


def evaluate(formula: Formula, place: DrawPlace, remainders: Mapping[int, Remainder]) -> int | None:
    result = formula.constant
    for term in formula.terms:
        value = read(term, place, remainders)
        if value is None:
            return None
        result += term.factor * value
    return result


def read(term: FormulaTerm, place: DrawPlace, remainders: Mapping[int, Remainder]) -> int | None:
    """The reading of one of the related terms, or None if it is unknown."""
    recording, site, turn = place
    if term.site == HERE:
        return turn
    other = recording.tape.sites.get(term.site)
    if other is None or other.times[0] > site.times[turn]:
        return None
    latest = bisect(other.times, site.times[turn]) - 1
    if term.reading is Quantity.TURNS:
        return turn - bisect(site.times, other.times[latest])
    value = other.lo(latest) + other.offsets[latest]
    if other.kind is not Kind.RAW:
        return value
    if other.name not in remainders:
        return None
    there = DrawPlace(recording, other, latest)
    lo = evaluate(remainders[other.name].lo, there, remainders)
    modulus = evaluate(remainders[other.name].modulus, there, remainders)
    return lo + value % modulus if lo is not None and modulus else None
