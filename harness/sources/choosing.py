"""The sources of one search, each with its share of the time. The ordinary inputs have 100 between them."""

from collections.abc import Iterator

from harness.judging.built import INPUT_MAKER
from harness.sources.declared import TinySource, family_sources
from harness.sources.generated import GeneratorSource, PlainLoopSource, SecretSource
from harness.sources.inferred import InferredSource
from harness.sources.larger import LargerSource
from harness.sources.largest import LargestSource
from harness.sources.mutated import MutatedSource
from harness.sources.sanitized import SanitizedSource
from harness.sources.source import SearchSetup, Source
from harness.sources.steered import SteeredSource
from harness.sources.stored import StoredSource

ENOUGH_CASES = 1000  # for an extra build, or an inference, to be worth the wait


def sources_for(setup: SearchSetup) -> list[Source]:
    built, cases = setup.built, setup.budget.cases
    if built.rules.interactor_draws:
        return [SecretSource(setup)]
    sources = [StoredSource(setup), *_ordinary(setup), *_plain(setup)]
    if setup.plain:
        return sources
    sources += _bold(setup)
    if (
        built.sanitizable
        and not built.rules.sanitize
        and (cases is None or cases >= ENOUGH_CASES or setup.thorough)
    ):
        apart = setup.apart("sanitized")
        vouched = [source for source in _bold(apart) if isinstance(source, SteeredSource | LargestSource)]
        sources.append(SanitizedSource(setup, [*_ordinary(apart), *vouched], 20))
    return sources


def _ordinary(setup: SearchSetup) -> Iterator[Source]:
    built, problem = setup.built, setup.built.problem
    if problem and INPUT_MAKER in built.generators:
        yield from family_sources(setup, problem, 100)
        whole = sum(family.weight for family in problem.families.values())
        for name in built.hand_written:
            yield GeneratorSource(setup, name, 100 * problem.families[name].weight / whole)
    elif built.generators:
        for name in built.generators:
            yield GeneratorSource(setup, name, 100 / len(built.generators))
    else:
        yield InferredSource(setup, "close", 55)
        yield InferredSource(setup, "likely", 45)


def _plain(setup: SearchSetup) -> Iterator[Source]:
    """The others that `--plain` keeps."""
    built, problem, is_timed = setup.built, setup.built.problem, setup.budget.cases is None
    if is_timed and not built.target.package:  # unhooked, a generator may follow the clock
        for name in built.hooked:
            yield PlainLoopSource(setup, name, 3 / len(built.hooked))
    if problem and INPUT_MAKER in built.generators:
        if setup.budget.tiny:
            yield TinySource(setup, problem, 100)
        if is_timed:
            yield LargerSource(setup, problem, 80)


def _bold(setup: SearchSetup) -> Iterator[Source]:
    built, problem, cases = setup.built, setup.built.problem, setup.budget.cases
    for name in built.hooked:
        yield SteeredSource(setup, name, 100 / len(built.hooked))
    if problem:
        yield MutatedSource(setup, problem, 50)
        if cases is None and INPUT_MAKER in built.generators:
            yield LargestSource(setup, problem, 60)
    elif not built.generators:
        yield InferredSource(setup, "wide", 60)
        yield InferredSource(setup, "loose", 20)
    elif cases is None or cases >= ENOUGH_CASES:
        yield InferredSource(setup, "close", 3)
        yield InferredSource(setup, "likely", 30)
        yield InferredSource(setup, "wide", 50)
    if built.validators and not problem:
        yield MutatedSource(setup, None, 50)
