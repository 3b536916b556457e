"""Learns the `lo` and `k` of `lo + rand() % k` from the output, also where they follow earlier draws.

A few draws of each site are measured: one is set to 0 and then to some large numbers, and the output shows
what is left of each. Then a formula is sought that explains all the measurements. A wrong formula costs only
aim, since the generator is still handed a number that it could have drawn.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product
from math import gcd
from random import Random
from typing import NamedTuple

from harness.shrinking.tape.format import Kind, Padding, Script, Site
from harness.shrinking.tape.residues import differences
from harness.steering.rules import HERE, Formula, Reading, Remainder, Term
from harness.steering.runs import Recording, Replay, printed

MEASUREMENTS = 6
PROBES = 4
GUESSES_PER_PROBE = 3
MOST_CANDIDATES = 8
MOST_RELATED_SITES = 8
MOST_REPLAYED_DRAWS = 1_000_000
DRAWS_PER_RUN = 40  # what starting a run costs, counted in draws
RUNS_PER_MEASUREMENT = 8


class Place(NamedTuple):
    """One draw of a recording."""

    recording: Recording
    site: Site
    turn: int


class Measurement(NamedTuple):
    place: Place
    lo: int
    modulus: int


class Remainders:
    def __init__(self, replay: Replay, limit: int) -> None:
        self.known: dict[int, Remainder] = {}
        self.ranges: dict[int, tuple[int, int]] = {}  # the least and greatest values that were possible
        self._replay, self._limit = replay, limit
        self._draws_left = MOST_REPLAYED_DRAWS

    def learn(self, name: int, recordings: Sequence[Recording]) -> None:
        """Sites must come in the order of their first draws, since one's modulus may follow another's value."""
        measurements: list[Measurement] = []
        for place in _places(name, recordings):
            self._draws_left -= RUNS_PER_MEASUREMENT * (len(place.recording.tape) + DRAWS_PER_RUN)
            if self._draws_left < 0:
                break
            if measurement := self._measure(place):
                measurements.append(measurement)
        places = [measurement.place for measurement in measurements]
        modulus = self._fit(places, [measurement.modulus for measurement in measurements])
        if modulus is None:
            return
        lo = self._fit(places, [measurement.lo for measurement in measurements])
        self.known[name] = Remainder(lo or Formula(), modulus)
        ranges = [(0 if lo is None else found.lo, found.modulus) for found in measurements]
        self.ranges[name] = min(ranges)[0], max(map(sum, ranges)) - 1

    def _measure(self, place: Place) -> Measurement | None:
        last = place.site.last(place.turn)
        dice = Random(place.recording.seed << 32 | place.turn)
        probes = [dice.randint(0, last) for _ in range(PROBES)]
        zeroed, *texts = self._print(place, [0, *probes])
        if zeroed is None or all(text == zeroed for text in texts):
            return None
        guesses = [
            _guesses(probe, text, zeroed)
            for probe, text in zip(probes, texts, strict=True)
            if text is not None
        ]
        if len(guesses) < PROBES - 1:
            return None
        candidates = _candidates(guesses, last)
        moduli = [modulus for modulus in candidates if modulus <= last]
        repeats = [k for k, text in zip(moduli, self._print(place, moduli), strict=True) if text == zeroed]
        modulus = repeats[0] if repeats else last + 1
        if modulus not in candidates:
            return None
        return Measurement(place, candidates[modulus] - place.site.lo(place.turn), modulus)

    def _print(self, place: Place, offsets: Sequence[int]) -> list[bytes | None]:
        """The outputs with each of these offsets in the place of one draw."""
        recording, site, turn = place
        requests = []
        for offset in offsets:
            edited = site.offsets[:]
            edited[turn] = offset
            script = Script(
                recording.seed, recording.tape.queues | {site.name: edited}, self._limit, {}, Padding()
            )
            requests.append((recording.seed, script.encode(record=False)))
        return list(map(printed, self._replay(requests))) if requests else []

    def _fit(self, places: Sequence[Place], wanted: Sequence[int]) -> Formula | None:
        """The simplest formula that gives the wanted number at each place, with a measurement to spare."""
        if len(wanted) < 2:
            return None
        if len(set(wanted)) == 1:
            return Formula(wanted[0])
        columns: dict[Term, list[int]] = {}
        for term in _terms(places[0]):
            column = [value for place in places if (value := self._read(term, place)) is not None]
            if len(column) == len(places):
                columns[term] = column
                columns[term._replace(factor=-1)] = [-value for value in column]
        for count in (1, 2):
            for terms in combinations(columns, count):
                rests = {total - sum(columns[term][i] for term in terms) for i, total in enumerate(wanted)}
                if len(rests) == 1 and len(wanted) > count + 1:
                    return Formula(rests.pop(), terms)
        return None

    def _read(self, term: Term, place: Place) -> int | None:
        """What the hook would read for a term at that place."""
        recording, site, turn = place
        if term.site == HERE:
            return turn
        other = recording.tape.sites.get(term.site)
        latest = bisect(other.times, site.times[turn]) - 1 if other else -1
        if other is None or latest < 0:
            return None
        if term.reading is Reading.TURNS:
            return turn - bisect(site.times, other.times[latest])
        value = other.lo(latest) + other.offsets[latest]
        if other.kind is not Kind.RAW:
            return value
        if other.name not in self.known:
            return None
        lo, modulus = (
            self._evaluate(part, Place(recording, other, latest)) for part in self.known[other.name]
        )
        return lo + value % modulus if lo is not None and modulus else None

    def _evaluate(self, formula: Formula, place: Place) -> int | None:
        result = formula.constant
        for term in formula.terms:
            value = self._read(term, place)
            if value is None:
                return None
            result += term.factor * value
        return result


def _places(name: int, recordings: Sequence[Recording]) -> Iterator[Place]:
    """Draws from different runs and from different parts of a run, so that whatever can vary does."""
    having = [recording for recording in recordings if name in recording.tape.sites]
    seen = set()
    for count in range(MEASUREMENTS):
        recording = having[count % len(having)]
        site = recording.tape.sites[name]
        turn = len(site) * (MEASUREMENTS - count) // (MEASUREMENTS + 1)
        if (recording.seed, turn) not in seen:
            seen.add((recording.seed, turn))
            yield Place(recording, site, turn)


def _terms(place: Place) -> Iterator[Term]:
    """What a limit may depend on: the sites that drew first, such as sizes, and those that drew just before."""
    now = place.site.times[place.turn]
    tape = place.recording.tape
    earlier = [site.name for site in tape.sites.values() if site.times[0] < now]
    recent = tape.names[max(0, now - MOST_RELATED_SITES // 2) : now]
    for name in dict.fromkeys([*earlier[: MOST_RELATED_SITES // 2], *recent]):
        if name != place.site.name:
            yield Term(Reading.VALUE, name)
            yield Term(Reading.TURNS, name)
    yield Term(Reading.TURNS, HERE)


class Guess(NamedTuple):
    """A probe may have left this remainder, and a remainder of 0 may be printed as `lo`."""

    probe: int
    remainder: int
    lo: int | None


def _guesses(probe: int, text: bytes, zeroed: bytes) -> list[Guess]:
    if text == zeroed:
        return [Guess(probe, 0, None)]
    los: dict[int, int | None] = {}
    for remainder, lo in differences(text, zeroed):
        if remainder:
            los.setdefault(remainder, lo)
    return [Guess(probe, *guess) for guess in islice(los.items(), GUESSES_PER_PROBE)]


def _candidates(guesses: Sequence[Sequence[Guess]], last: int) -> dict[int, int]:
    """Likely moduli, smallest first, each with its `lo`. A modulus divides every probe less its remainder."""
    found: dict[int, int] = {}
    for chosen in product(*guesses):
        multiple = gcd(*(guess.probe - guess.remainder for guess in chosen))
        moduli = [multiple // factor for factor in range(1, 7) if multiple % factor == 0]
        for modulus in moduli if multiple else [last + 1]:
            if all(abs(guess.remainder) < modulus for guess in chosen):
                los = Counter(guess.lo for guess in chosen if guess.lo is not None)
                found.setdefault(modulus, los.most_common(1)[0][0] if los else 0)
    return dict(sorted(found.items())[:MOST_CANDIDATES])
