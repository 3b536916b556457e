"""Learns a generator's sites from a few recorded runs, and then gives a script for any seed."""

from collections.abc import Sequence
from random import Random

from harness.steering import habits
from harness.steering.habits import SiteProfile
from harness.steering.rules import WORD, encode_head, encode_rule
from harness.steering.runs import Replay, printed, record
from harness.steering.survey import SiteSurvey

MOST_RECORDINGS = 12
MOST_RECORDED_DRAWS = 30_000

# Making a rule takes far longer than reusing one, so a block of neighbouring seeds shares a pool of them.
SEEDS_PER_POOL = 1 << 16
RULES_PER_POOL = 2048
MOST_KEPT_RULES = 2 * RULES_PER_POOL


class Steering:
    """Everything is learnt from fixed seeds, so a seed gives the same script in every worker.

    `replay` is not kept. `constants` are the numbers that the solvers' sources spell out.
    """

    def __init__(self, replay: Replay, constants: Sequence[int] = ()) -> None:
        self._scripts = _learn(replay, constants)

    @property
    def steerable(self) -> bool:
        return self._scripts is not None

    def script(self, seed: int, record: bool = False) -> bytes:
        """The script to run with this seed. Recording the tape does not change the input."""
        assert self._scripts, "the generator is not steerable"
        return self._scripts.script(seed, record)


class _Rules:
    """One site's rules, made as they are needed."""

    def __init__(self, profile: SiteProfile, is_size: bool) -> None:
        self.is_size = is_size
        self._profile = profile
        self._kept: dict[int, bytes] = {}

    def rule(self, number: int) -> bytes:
        """Rules of one number have the same habit at every site, and as far as can be the same details."""
        rule = self._kept.get(number)
        if rule is None:
            if len(self._kept) >= MOST_KEPT_RULES:
                self._kept.clear()
            profile = self._profile
            moves = habits.choose(profile, Random(number))
            rule = self._kept[number] = encode_rule(profile.name, profile.remainder, moves)
        return rule


class _Scripts:
    def __init__(self, survey: SiteSurvey) -> None:
        most_draws = max(profile.most_draws for profile in survey.profiles.values())
        profiles = [survey.unknown_site, *survey.profiles.values()]
        self._sites = [_Rules(profile, is_size=2 * profile.most_draws <= most_draws) for profile in profiles]
        self._heads = {
            record: encode_head(record, survey.limit, survey.patience, len(profiles))
            for record in (False, True)
        }

    def script(self, seed: int, record: bool) -> bytes:
        """In half of the cases the sites share a habit. In half of those, the sizes go their own way."""
        bits = _scramble(seed)
        values_share, sizes_share = bits % 4 < 2, bits % 4 == 0
        first = seed // SEEDS_PER_POOL * RULES_PER_POOL
        shared = first + bits // 4 % RULES_PER_POOL
        parts = [self._heads[record]]
        for site in self._sites:
            if sizes_share if site.is_size else values_share:
                parts.append(site.rule(shared))
            else:
                bits = _scramble(bits)
                parts.append(site.rule(first + bits % RULES_PER_POOL))
        return b"".join(parts)


def _learn(replay: Replay, constants: Sequence[int]) -> _Scripts | None:
    natural = record(replay, [(1, b""), (2, b"")])
    longest = max((len(run.tape) for run in natural), default=1)
    count = max(2, min(MOST_RECORDINGS, MOST_RECORDED_DRAWS // longest))
    natural += record(replay, [(seed, b"") for seed in range(3, count + 1)])
    if not natural:
        return None
    survey = SiteSurvey(replay, natural, constants)
    if survey.only_seeds:
        return None

    # Steering opens branches that natural draws seldom take.
    scripts = _Scripts(survey)
    steered = record(replay, [(seed, scripts.script(seed, record=True)) for seed in range(2 * count)])
    if not steered:
        return None
    longest_run = max(steered, key=lambda run: len(run.text))
    [again] = replay([(longest_run.seed, scripts.script(longest_run.seed, record=False))])
    if printed(again) != longest_run.text:
        return None  # it has another source of randomness, so a failure could not be repeated
    survey.add_sites(steered)
    return _Scripts(survey)


def _scramble(bits: int) -> int:
    bits = (bits + 1) * 0x9E3779B97F4A7C15 & WORD
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & WORD
    return bits ^ bits >> 31
