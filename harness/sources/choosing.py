"""The sources of one search, each with its share of the time. The ordinary inputs have 100 between them."""

from collections.abc import Iterator

from harness.judging.built import INPUT_MAKER
from harness.sources.declared import FamilySource, TinySource
from harness.sources.generated import GeneratorSource, PlainLoopSource
from harness.sources.larger import LargerSource
from harness.sources.largest import LargestSource
from harness.sources.sanitized import SanitizedSource
from harness.sources.source import SearchSetup, Source
from harness.sources.steered import SteeredSource
from harness.sources.stored import StoredSource

ENOUGH_FOR_A_BUILD = 1000  # cases


def sources_for(setup: SearchSetup) -> list[Source]:
    built, cases = setup.built, setup.budget.cases
    sources = [StoredSource(setup), *_ordinary(setup), *_others(setup)]
    if built.sanitizable and not (built.rules.sanitize or setup.plain):
        if cases is None or cases >= ENOUGH_FOR_A_BUILD or setup.thorough:
            apart = setup.apart("sanitized")
            kinds = (SteeredSource, LargestSource)
            inputs = [*_ordinary(apart), *(source for source in _others(apart) if isinstance(source, kinds))]
            sources.append(SanitizedSource(setup, inputs, 12))
    return sources


def _ordinary(setup: SearchSetup) -> Iterator[Source]:
    built, problem = setup.built, setup.built.problem
    weights = dict.fromkeys(built.generators, 1)
    if problem and INPUT_MAKER in built.generators:
        weights = {name: family.weight for name, family in problem.families.items()}
    for name, weight in weights.items():
        share = 100 * weight / sum(weights.values())
        if problem and name not in built.generators:
            yield FamilySource(setup, problem, name, share)
        else:
            yield GeneratorSource(setup, name, share)


def _others(setup: SearchSetup) -> Iterator[Source]:
    built, problem, is_timed = setup.built, setup.built.problem, setup.budget.cases is None
    hooked = [name for name in built.hand_written if built.generators[name].is_hooked]
    for name in hooked:
        if not setup.plain:
            yield SteeredSource(setup, name, 40 / len(hooked))
        if is_timed:  # unhooked, it may follow the clock
            yield PlainLoopSource(setup, name, 3 / len(hooked))
    if problem and INPUT_MAKER in built.generators:
        if setup.budget.tiny:
            yield TinySource(setup, problem, 100)
        if is_timed:
            yield LargerSource(setup, problem, 60)
        if is_timed and not setup.plain:
            yield LargestSource(setup, problem, 60)
