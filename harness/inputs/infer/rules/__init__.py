"""The unstated rules of a problem, as far as samples show them.

Each module proposes properties that a case might have to have. Those that every sample has are kept, so
a coincidence costs some shrinking, and never validity.
"""

from collections.abc import Callable, Iterator

from harness.inputs.infer.profile import Profile
from harness.inputs.infer.rules import relations, shapes, values
from harness.inputs.infer.rules.proposal import Proposal, Rule

__all__ = ["Rule", "learn_rules", "propose_rules"]


def propose_rules(profile: Profile) -> Iterator[Proposal]:
    yield from values.about_sizes(profile)
    yield from values.about_ranges(profile)
    yield from values.about_limits(profile)
    yield from values.about_words(profile)
    yield from values.about_sequences(profile)
    yield from values.about_symbols(profile)
    yield from relations.about_columns(profile)
    yield from relations.about_parameters(profile)
    yield from shapes.about_graphs(profile)
    yield from shapes.about_grids(profile)


def learn_rules(profile: Profile, check_time: Callable[[], None]) -> list[Rule]:
    rules = []
    for rule, _ in propose_rules(profile):
        check_time()
        if all(map(rule, profile.samples)):
            rules.append(rule)
    return rules
