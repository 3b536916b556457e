"""From example inputs to declarations: a ladder of readings, from the safest to the boldest."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from math import prod
from typing import NamedTuple

from harness.inputs.faults import Rejected
from harness.inputs.infer.examples import Example
from harness.inputs.infer.layout import Case, Document, Layout
from harness.inputs.infer.profile import MANY_SAMPLES
from harness.inputs.infer.promises import propose_promises
from harness.inputs.infer.rules import propose_rules
from harness.inputs.infer.writing.claims import Boldness, Claim, ExampleStudy, Stance
from harness.inputs.infer.writing.page import Inexpressible
from harness.inputs.infer.writing.sections import write_declaration
from harness.inputs.loading import problem_from_text
from harness.inputs.problem import Problem
from harness.model.errors import DuipaiError

CLOSE = Stance("close", 0.05, Boldness.SEEN)
LIKELY = Stance("likely", 0.25, Boldness.ROUND)
WIDE = Stance("wide", 0.25, Boldness.WIDE)
LOOSE = Stance("loose", 0.56, Boldness.ROUND)
LADDER = (CLOSE, LIKELY, WIDE, LOOSE)
TO_EDIT = Stance("to edit", 0.4, Boldness.USUAL)
MOST_CASES = 150
# Claims believed less than this are coincidences: they are not told, and shrinking may break them.
NOTABLE = 0.08
SEVERAL_CASES = "there may be several cases"
OTHER_LAYOUT = "the layout may be another"

# Rules that no declaration is written for, by their breach, and the belief in each after a few samples.
UNDECLARED = {
    "has unbalanced brackets": 0.6,
    "is not symmetric": 0.6,
    "has a different diagonal": 0.4,
    "has a different border": 0.2,
    "misstates a sum": 0.7,
    "misstates a length": 0.8,
    "has words of unequal lengths": 0.3,
    "has lists that are not rearrangements of each other": 0.3,
    "has a cycle of parents": 0.2,
    "has an item that points to itself": 0.15,
    "has a vertex that the first cannot reach": 0.05,
}


def _with_fewer_cases(
    layout: Layout, examples: Sequence[Example], documents: list[Document]
) -> Iterator[Example]:
    """A generator may print thousands of cases, and the first show as much as all would."""
    room = MOST_CASES
    for example, (cases, frame) in zip(examples, documents, strict=True):
        if example.is_sample or len(cases) <= room:
            yield example
        elif room > 0:
            yield Example(layout.assemble(list(map(layout.print_case, cases[:room])), frame))
        room -= len(cases)


class Reading(NamedTuple):
    """One declaration, under which every example is valid."""

    name: str
    source: str
    problem: Problem  # as `load_problem` would give it

    def small_inputs(self, count: int, first_seed: int = 0) -> list[bytes]:
        """With small sizes and values, so that even a brute force is quick."""
        problem, found = self.problem, []
        family = "dense" if "dense" in problem.families else "random"
        for seed in range(first_seed, first_seed + count):
            with suppress(DuipaiError):
                found.append(problem.generate(family, seed, min(problem.brute_level, seed % 4)))
        return [text for text in dict.fromkeys(found) if text.strip()]


class Inference:
    """What the examples suggest under one layout."""

    def __init__(self, layout: Layout, examples: Sequence[Example]) -> None:
        self.layout = layout
        self._documents = [document for example in examples if (document := example.parse(layout))]
        self._examples = list(_with_fewer_cases(layout, examples, self._documents))
        self.shortest = min(self._examples, key=lambda example: len(example.text))
        parsed = [(example, document) for example in self._examples if (document := example.parse(layout))]
        cases = [(example, case) for example, document in parsed for case in document.cases]
        self.study = ExampleStudy(
            layout, [case for _, case in cases], [case for e, case in cases if e.is_sample]
        )
        self._problems: dict[str, Problem | None] = {}

    @cached_property
    def readings(self) -> list[Reading]:
        """The ladder, without the readings that add nothing."""
        by_source: dict[str, Reading] = {}
        for reading in filter(None, map(self.reading, LADDER)):
            by_source.setdefault(reading.source, reading)
        return list(by_source.values())

    @property
    def declaration(self) -> str:
        """The text for a user to correct, with the limits that statements usually have."""
        return (self.reading(TO_EDIT) or self.readings[0]).source

    def write(self, stance: Stance) -> str:
        return write_declaration(self.study, stance, self._documents)

    def reading(self, stance: Stance) -> Reading | None:
        """None if no declaration can be written that accepts the examples and generates inputs."""
        try:
            source = self.write(stance)
        except Inexpressible:
            return None
        if source not in self._problems:
            self._problems[source] = self._load(source)
        problem = self._problems[source]
        return Reading(stance.name, source, problem) if problem else None

    @property
    def failed_loads(self) -> int:
        return list(self._problems.values()).count(None)

    def _load(self, source: str) -> Problem | None:
        try:
            problem = problem_from_text(source)
            for example in self._examples:
                problem.validate(example.text)
        except (DuipaiError, Rejected, UnicodeError):
            return None
        return problem

    def assumptions(self, text: bytes) -> list[str]:
        """The guesses that an input rests on. Empty if the examples show all that it does."""
        broken = sorted(self.broken_claims(text), key=lambda claim: -claim.belief)
        words = [claim.assumption for claim in broken if claim.belief >= NOTABLE and not claim.is_limit]
        document = self.parse(text)
        return list(dict.fromkeys([*words, *self._beyond_spans(document.cases if document else [])]))

    def _beyond_spans(self, cases: list[Case]) -> Iterator[str]:
        for name, values_of, least, most in self.study.spans.values():
            values = [value for case in cases for value in values_of(case)]
            if values and min(values) < least:
                yield f"{name} may be {min(values)}; {self.study.source} have at least {least}"
            if values and max(values) > most:
                yield f"{name} may be {max(values)}; {self.study.source} have at most {most}"

    def doubt(self, text: bytes) -> float:
        """A rough chance, from 0 to 1, that the statement forbids something that an input assumes."""
        return 1 - prod(1 - claim.belief for claim in self.broken_claims(text) if claim.belief >= NOTABLE)

    def is_bold(self, text: bytes) -> bool:
        """Whether an input breaks a claim that the likely reading stands on."""
        return any(claim.belief >= LIKELY.least_belief for claim in self.broken_claims(text))

    def keeper(self, original: bytes) -> Callable[[bytes], bool]:
        """A test of whether a shrunk input makes no notable assumption that `original` does not."""
        allowed = set(self.broken_claims(original))
        return lambda text: all(
            claim in allowed or claim.belief < NOTABLE for claim in self.broken_claims(text)
        )

    def broken_claims(self, text: bytes) -> Iterator[Claim]:
        document = self.parse(text)
        if document is None:
            yield Claim(OTHER_LAYOUT, bool, 1.0)
            return
        if len(document.cases) > 1 and all(len(known.cases) == 1 for known in self._documents):
            yield Claim(SEVERAL_CASES, bool, 0.1)
        for claim in (*self.study.claims.values(), *self._undeclared):
            if not all(map(claim.holds, document.cases)):
                yield claim

    def single_cases(self, text: bytes) -> list[bytes]:
        """Each case of an input as an input of its own. Empty unless it has several."""
        document, layout = Example(text).parse(self.layout), self.layout
        if document is None or len(document.cases) < 2:
            return []
        return [layout.assemble([layout.print_case(case)], document.frame) for case in document.cases]

    def parse(self, text: bytes) -> Document | None:
        document = Example(text).parse(self.layout)
        return document if document and all(map(self.study.profile.fits, document.cases)) else None

    @cached_property
    def _undeclared(self) -> list[Claim]:
        cases, profile = self.study.cases, self.study.profile
        promises = [
            (f"it is allowed that the input {breach}", rule, UNDECLARED[breach])
            for rule, breach in propose_rules(profile)
            if breach in UNDECLARED
        ]
        return [
            Claim(assumption, rule, 0.9 if len(cases) >= 3 * MANY_SAMPLES else belief)
            for assumption, rule, belief in (*promises, *propose_promises(profile))
            if all(map(rule, cases))
        ]
