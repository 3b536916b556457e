"""Learns a generator's sites from a few recorded runs, and then gives a script for any seed."""

from collections.abc import Sequence
from random import Random

from harness.shrinking.tape.format import Kind, Site
from harness.steering import habits
from harness.steering.habits import Profile
from harness.steering.remainders import Remainders
from harness.steering.rules import ANYWHERE, Remainder, encode_head, encode_rule
from harness.steering.runs import Recording, Replay, printed, record

MOST_RECORDINGS = 12
MOST_RECORDED_DRAWS = 30_000
MOST_SITES = 48  # any others share one rule
MOST_SEED_DRAWS = 4
RULES_PER_SITE = 2048
MASK = 2**64 - 1


class Steering:
    """Everything is learnt from fixed seeds, so a seed gives the same script in every worker."""

    def __init__(self, replay: Replay, constants: Sequence[int] = ()) -> None:
        self._constants = tuple(dict.fromkeys(constants))
        self._profiles = {ANYWHERE: Profile(ANYWHERE, hi=habits.LARGEST, constants=self._constants)}
        self._pools: list[tuple[Profile, dict[int, bytes]]] = []
        self._heads = (b"", b"")
        self.steerable = self._learn(replay)

    def script(self, seed: int, record: bool = False) -> bytes:
        """The script to run with this seed. Recording the tape does not change the input.

        In half of the cases the sites share a habit, though in half of those the sizes go their own way.
        """
        bits = _mix(seed)
        style, shared = bits % 4, bits // 4 % RULES_PER_SITE
        parts = [self._heads[record]]
        for profile, pool in self._pools:
            number = shared
            if style >= 2 or (style == 1 and profile.name in self._sizes):
                bits = (bits * 6364136223846793005 + 1442695040888963407) & MASK
                number = (bits >> 32) % RULES_PER_SITE
            if number not in pool:
                pool[number] = _rule(profile, number)
            parts.append(pool[number])
        return b"".join(parts)

    def _learn(self, replay: Replay) -> bool:
        natural = record(replay, [(1, b""), (2, b"")])
        if not natural:
            return False
        count = min(MOST_RECORDINGS, MOST_RECORDED_DRAWS // max(len(run.tape) for run in natural))
        natural += record(replay, [(seed, b"") for seed in range(3, count + 1)])

        # Sizes at their largest make several times the draws that were seen. More than that is a retry loop.
        most_draws = max(len(site) for run in natural for site in run.tape.sites.values())
        self._patience = 4 * most_draws + 32
        self._limit = 8 * max(len(run.tape) for run in natural) + 400
        remainders = Remainders(replay, self._limit)
        self._add_sites(natural, remainders)
        if self._only_seeds(natural):
            return False

        # Steering opens branches that natural draws seldom take.
        steered = record(replay, [(seed, self.script(seed, record=True)) for seed in range(2 * count + 2)])
        if (
            not steered
            or printed(replay([(steered[0].seed, self.script(steered[0].seed))])[0]) != steered[0].text
        ):
            return False  # a failure could not be repeated
        self._add_sites(steered, remainders)
        return True

    def _add_sites(self, recordings: Sequence[Recording], remainders: Remainders) -> None:
        met: dict[int, list[Site]] = {}
        for recording in recordings:
            for name, site in recording.tape.sites.items():
                if name not in self._profiles:
                    met.setdefault(name, []).append(site)
        for name, sites in list(met.items())[: MOST_SITES + 1 - len(self._profiles)]:
            if sites[0].kind is Kind.RAW:
                remainders.learn(name, recordings)
            lo, hi = remainders.ranges.get(name) or _widest_range(sites)
            self._profiles[name] = Profile(
                name,
                lo,
                hi,
                most_draws=max(map(len, sites)),
                is_shuffle=sites[0].kind is Kind.KEY,
                is_opaque=sites[0].kind is Kind.RAW and name not in remainders.known,
                remainder=remainders.known.get(name, Remainder()),
                earlier=tuple(self._profiles)[1:],
                constants=self._constants,
            )
        profiles = self._profiles.values()
        most_draws = max(profile.most_draws for profile in profiles)
        self._sizes = {profile.name for profile in profiles if 2 * profile.most_draws <= most_draws}
        self._pools = [(profile, {}) for profile in profiles]
        self._heads = (
            encode_head(False, self._limit, self._patience, len(profiles)),
            encode_head(True, self._limit, self._patience, len(profiles)),
        )

    def _only_seeds(self, recordings: Sequence[Recording]) -> bool:
        """Whether the draws merely seed a home-made generator, which a seed such as 0 may break."""
        return (
            all(profile.is_opaque for name, profile in self._profiles.items() if name != ANYWHERE)
            and all(len(run.tape) <= MOST_SEED_DRAWS for run in recordings)
            and any(len(run.text.split()) > 2 * len(run.tape) for run in recordings)
        )


def _rule(profile: Profile, number: int) -> bytes:
    """Rules of one number have the same habit at every site, and as far as can be the same details."""
    dice = Random(number)
    [habit] = dice.choices(list(habits.WEIGHTS), list(habits.WEIGHTS.values()))
    if profile.is_shuffle and habit not in habits.SHUFFLE_HABITS:
        habit = dice.choice(habits.SHUFFLE_HABITS)
    return encode_rule(profile.name, profile.remainder, habit(profile, dice))


def _widest_range(sites: Sequence[Site]) -> tuple[int, int]:
    ranges = [(site.lo(turn), site.last(turn)) for site in sites for turn in (0, len(site) - 1)]
    return min(lo for lo, _ in ranges), max(lo + last for lo, last in ranges)


def _mix(seed: int) -> int:
    bits = (seed + 1) * 0x9E3779B97F4A7C15 & MASK
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & MASK
    return bits ^ bits >> 31
