"""The ways to read an input of unknown format, and what each of them allows."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from harness.inputs.infer.inference import RIVAL_MARGIN, guess_layouts
from harness.inputs.infer.layout import Document
from harness.inputs.infer.profile import Profile
from harness.inputs.infer.rules import Rule, learn_rules
from harness.inputs.infer.tokens import Lines

MOST_READINGS = 3
MOST_EXAMPLES = 300
MOST_EXAMPLE_BYTES = 300_000


class TextReading(NamedTuple):
    profile: Profile
    rules: Sequence[Rule]
    validated: bool  # a validator has the last word, so there are no rules, and edits may be bolder

    def parse(self, lines: Lines) -> Document | None:
        document = self.profile.layout.parse(lines)
        return document if document and all(map(self.profile.fits, document.cases)) else None

    def allows(self, lines: Lines) -> bool:
        document = self.parse(lines)
        return document is not None and all(rule(case) for case in document.cases for rule in self.rules)


def readings_of(
    text: bytes, examples: Sequence[bytes], validated: bool, check_time: Callable[[], None]
) -> list[TextReading]:
    """The likeliest first. `examples` are other valid inputs."""
    lines, shown = Lines(text), _affordable(examples)
    guesses = guess_layouts(lines, shown, check_time)
    layouts = [
        replace(guess.layout, padded=b" \n" in text)
        for guess in guesses
        if guess.misfits == guesses[0].misfits and (validated or guess.cost <= guesses[0].cost + RIVAL_MARGIN)
    ]
    readings = []
    for layout in layouts[:MOST_READINGS]:
        documents = filter(None, map(layout.parse, [lines, *shown]))
        profile = Profile(layout, [case for document in documents for case in document.cases])
        readings.append(
            TextReading(profile, [] if validated else learn_rules(profile, check_time), validated)
        )
    return readings


def _affordable(examples: Sequence[bytes]) -> list[Lines]:
    """The shortest examples, which say the most about lower limits."""
    room, shown = MOST_EXAMPLE_BYTES, []
    for text in sorted(dict.fromkeys(examples), key=len)[:MOST_EXAMPLES]:
        room -= len(text)
        if room >= 0 and text.strip():
            shown.append(Lines(text))
    return shown
