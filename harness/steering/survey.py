"""What recorded runs show of a generator: its sites, their ranges, and how many draws it makes."""

from collections.abc import Sequence

from harness.shrinking.tape.format import Kind
from harness.steering.habits import LARGEST, SiteProfile
from harness.steering.places import DrawPlace
from harness.steering.remainders import Remainders
from harness.steering.rules import ANYWHERE, Remainder
from harness.steering.runs import Recording, Replay

MOST_SITES = 48  # any others share one rule
MOST_SEED_DRAWS = 4


class SiteSurvey:
    def __init__(self, replay: Replay, natural: Sequence[Recording], constants: Sequence[int]) -> None:
        # Sizes at their largest make several times the draws that were seen. More than that is a retry loop.
        self.patience = 4 * max(len(site) for run in natural for site in run.tape.sites.values()) + 32
        self.limit = 8 * max(len(run.tape) for run in natural) + 400
        self.profiles: dict[int, SiteProfile] = {}
        self._constants = tuple(dict.fromkeys(constants))
        self.unknown_site = SiteProfile(ANYWHERE, hi=LARGEST, constants=self._constants)
        self._remainders = Remainders(replay, self.limit)
        self._natural = natural
        self.add_sites(natural)

    def add_sites(self, recordings: Sequence[Recording]) -> None:
        for recording in recordings:
            for name in recording.tape.sites:
                if name not in self.profiles and len(self.profiles) < MOST_SITES:
                    having = [run for run in recordings if name in run.tape.sites]
                    self.profiles[name] = self._profile(name, having)

    @property
    def only_seeds(self) -> bool:
        """Whether the draws merely seed a home-made generator, which a seed such as 0 may break."""
        return (
            all(profile.is_opaque for profile in self.profiles.values())
            and all(len(run.tape) <= MOST_SEED_DRAWS for run in self._natural)
            and any(len(run.text.split()) > 2 * len(run.tape) for run in self._natural)
        )

    def _profile(self, name: int, recordings: Sequence[Recording]) -> SiteProfile:
        sites = [recording.tape.sites[name] for recording in recordings]
        kind = sites[0].kind
        if kind is Kind.RAW:
            self._remainders.learn(name, recordings)
        limits = [
            self._remainders.limits(DrawPlace(recording, site, turn))
            for recording, site in zip(recordings, sites, strict=True)
            for turn in (0, len(site) - 1)
        ]
        return SiteProfile(
            name,
            lo=min(lo for lo, _ in limits),
            hi=max(hi for _, hi in limits),
            most_draws=max(map(len, sites)),
            is_shuffle=kind is Kind.KEY,
            is_opaque=kind is Kind.RAW and name not in self._remainders.known,
            remainder=self._remainders.known.get(name, Remainder()),
            earlier=tuple(self.profiles),
            constants=self._constants,
        )
