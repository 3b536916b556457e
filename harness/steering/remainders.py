"""Learns the `lo` and `k` of `lo + rand() % k` from the output, also where they follow earlier draws.

A few draws of each site are measured: one is set to 0 and then to some large numbers, and the output shows
what is left of each. Then a formula is sought that explains all the measurements. Where the output hides the
remainder, as `name[rand() % i]` does, the usual moduli are tried one by one. A wrong formula costs only aim,
since the generator is still handed a number that it could have drawn.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice, product
from math import gcd
from random import Random
from typing import NamedTuple

from harness.shrinking.tape.format import Padding, Script, Site
from harness.shrinking.tape.residues import differences
from harness.steering.places import DrawPlace, evaluate, read, related_terms
from harness.steering.rules import Formula, FormulaTerm, Remainder
from harness.steering.runs import Recording, Replay, printed

MEASUREMENTS = 6
PROBES = 4
GUESSES_PER_PROBE = 3
MOST_CANDIDATES = 8
USUAL_MODULI = (*range(1, 11), 16, 20, 26, 50, 100, 1000)
USUAL_SHIFTS = (0, 1, -1, 2)
MOST_REDUCED_DRAWS = 12
MOST_REPLAYED_DRAWS = 2_000_000
DRAWS_PER_RUN = 40  # what starting a run costs, counted in draws


class MeasuredDraw(NamedTuple):
    place: DrawPlace
    lo: int
    modulus: int


class Remainders:
    def __init__(self, replay: Replay, limit: int) -> None:
        self.known: dict[int, Remainder] = {}
        self._replay, self._limit = replay, limit
        self._draws_left = MOST_REPLAYED_DRAWS

    def learn(self, name: int, recordings: Sequence[Recording]) -> None:
        """Sites must come in the order of their first draws, since a modulus may follow an earlier value."""
        measurements = [found for found in map(self._measure, _places(name, recordings)) if found]
        places = [found.place for found in measurements]
        moduli = [found.modulus for found in measurements]
        modulus = self._fit(places, moduli) or self._try_usual_moduli(name, recordings)
        if modulus is None:
            return
        lo = None
        if moduli == [evaluate(modulus, place, self.known) for place in places]:
            lo = self._fit(places, [found.lo for found in measurements])
        self.known[name] = Remainder(lo or Formula(), modulus)

    def limits(self, place: DrawPlace) -> tuple[int, int]:
        """The least and the greatest value that the generator could have made of a draw."""
        lo, last = place.site.lo(place.turn), place.site.last(place.turn)
        if remainder := self.known.get(place.site.name):
            lo = evaluate(remainder.lo, place, self.known) or 0
            last = max(1, evaluate(remainder.modulus, place, self.known) or 1) - 1
        return lo, lo + last

    def _measure(self, place: DrawPlace) -> MeasuredDraw | None:
        last = place.site.last(place.turn)
        dice = Random(place.recording.seed << 32 | place.turn)
        # One is near the top, so that it passes even a modulus as large as 2 * 10**9.
        probes = [last - dice.randint(0, last // 1000), *(dice.randint(0, last) for _ in range(PROBES - 1))]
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
        return MeasuredDraw(place, candidates[modulus] - place.site.lo(place.turn), modulus)

    def _print(self, place: DrawPlace, offsets: Sequence[int]) -> list[bytes | None]:
        """The outputs with each of these offsets in the place of one draw."""
        return self._print_edited(place.recording, place.site, [{place.turn: offset} for offset in offsets])

    def _print_edited(
        self, recording: Recording, site: Site, edits: Sequence[Mapping[int, int]]
    ) -> list[bytes | None]:
        """The output after each edit, which gives new offsets to some of the site's turns."""
        self._draws_left -= len(edits) * (len(recording.tape) + DRAWS_PER_RUN)
        if not edits or self._draws_left < 0:
            return [None] * len(edits)
        requests = []
        for edit in edits:
            offsets = site.offsets[:]
            for turn, offset in edit.items():
                offsets[turn] = offset
            queues = recording.tape.queues | {site.name: offsets}
            script = Script(recording.seed, queues, self._limit, {}, Padding())
            requests.append((recording.seed, script.encode(record=False)))
        return list(map(printed, self._replay(requests)))

    def _try_usual_moduli(self, name: int, recordings: Sequence[Recording]) -> Formula | None:
        """The first usual modulus by which the site's draws can be reduced with no change to the output."""
        first = recordings[0].tape.sites[name]
        terms = related_terms(DrawPlace(recordings[0], first, len(first) - 1))
        moduli = [Formula(constant, (term,)) for term in terms for constant in USUAL_SHIFTS]
        moduli = [*map(Formula, USUAL_MODULI), *moduli]
        for recording in recordings:
            site = recording.tape.sites[name]
            turns = range(len(site) - 1, -1, -(len(site) // MOST_REDUCED_DRAWS + 1))
            places = [DrawPlace(recording, site, turn) for turn in turns]
            edits = {modulus: edit for modulus in moduli if (edit := self._reduce(modulus, places))}
            texts = self._print_edited(recording, site, list(edits.values()))
            moduli = [modulus for modulus, text in zip(edits, texts, strict=True) if text == recording.text]
        return moduli[0] if moduli and moduli[0] != Formula(1) else None  # with 1, the site has no effect

    def _reduce(self, formula: Formula, places: Sequence[DrawPlace]) -> dict[int, int] | None:
        edit = {}
        for place in places:
            modulus = evaluate(formula, place, self.known)
            if modulus is None or not 1 <= modulus <= place.site.last(place.turn):
                return None
            edit[place.turn] = place.site.offsets[place.turn] % modulus
        return edit

    def _fit(self, places: Sequence[DrawPlace], wanted: Sequence[int]) -> Formula | None:
        """The simplest formula that gives the wanted number at each place, with a measurement to spare."""
        if len(wanted) < 2:
            return None
        if len(set(wanted)) == 1:
            return Formula(wanted[0])
        columns: dict[FormulaTerm, list[int]] = {}
        for term in related_terms(places[0]):
            column = [value for place in places if (value := read(term, place, self.known)) is not None]
            if len(column) == len(places):
                columns[term] = column
                columns[term._replace(factor=-1)] = [-value for value in column]
        for count in (1, 2):
            for terms in combinations(columns, count):
                rests = {total - sum(columns[term][i] for term in terms) for i, total in enumerate(wanted)}
                if len(rests) == 1 and len(wanted) > count + 1:
                    return Formula(rests.pop(), terms)
        return None


def _places(name: int, recordings: Sequence[Recording]) -> Iterator[DrawPlace]:
    """Draws from different runs and from different parts of a run, so that whatever can vary does."""
    seen = set()
    for count in range(MEASUREMENTS):
        recording = recordings[count % len(recordings)]
        site = recording.tape.sites[name]
        turn = len(site) * (MEASUREMENTS - count) // (MEASUREMENTS + 1)
        if (recording.seed, turn) not in seen:
            seen.add((recording.seed, turn))
            yield DrawPlace(recording, site, turn)


class ModulusGuess(NamedTuple):
    """A probe may have left this remainder, and a remainder of 0 may be printed as `lo`."""

    probe: int
    remainder: int
    lo: int | None


def _guesses(probe: int, text: bytes, zeroed: bytes) -> list[ModulusGuess]:
    if text == zeroed:
        return [ModulusGuess(probe, 0, None)]
    los: dict[int, int | None] = {}
    for remainder, lo in differences(text, zeroed):
        if remainder:
            los.setdefault(remainder, lo)
    return [ModulusGuess(probe, *guess) for guess in islice(los.items(), GUESSES_PER_PROBE)]


def _candidates(guesses: Sequence[Sequence[ModulusGuess]], last: int) -> dict[int, int]:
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
