"""What every ordinary input of a generator has, and a statement could have promised."""

from collections.abc import Callable, Sequence
from functools import cached_property

from harness.inputs.infer.examples import affordable
from harness.inputs.infer.inference import guess_layouts
from harness.inputs.infer.layout import Case
from harness.inputs.infer.profile import Profile, numbers
from harness.inputs.infer.rules import Rule, propose_rules
from harness.inputs.infer.tokens import Lines

# Rules are proposed from the first examples. The rest are read only once some input breaks a rule.
STUDIED = 40
STUDIED_BYTES = 10_000
MOST_BYTES = 300_000
LAYOUT_EXAMPLES = 8


def _has_no_equal_values(lines: Case) -> bool:
    return all(len(set(row)) == len(row) for row in lines[0])


# For inputs that no layout fits, which are read as one case of one block.
TOKEN_RULES: dict[str, Rule] = {
    "has equal values": _has_no_equal_values,
    "has a zero": lambda lines: all(0 not in row for row in lines[0]),
    "has a negative value": lambda lines: all(value >= 0 for row in lines[0] for value in numbers(row)),
}


class Traits:
    """Learns from the first 300 kB of the examples, and from none over 100 kB."""

    def __init__(self, examples: Sequence[bytes]) -> None:
        self._examples = affordable(examples, MOST_BYTES)
        studied = [Lines(text) for text in affordable(self._examples[:STUDIED], STUDIED_BYTES)]
        self._profile = _study(studied)
        self._by_token = [
            _Trait(rule, breach, lambda: [[lines.rows] for lines in self._lines])
            for breach, rule in TOKEN_RULES.items()
            if self._examples
        ]
        self._by_layout: list[_Trait] = []
        if self._profile:
            self._by_layout = [
                _Trait(rule, breach, lambda: self._cases)
                for rule, breach in propose_rules(self._profile)
                if breach and all(map(rule, self._profile.samples))
            ]

    def broken(self, text: bytes) -> list[str]:
        """Phrases that complete "the input ...", for what no example does."""
        traits, cases = self._read(Lines(text))
        return list(dict.fromkeys(trait.breach for trait in traits if trait.is_broken_by(cases)))

    def keeper(self, original: bytes) -> Callable[[bytes], bool]:
        """A test of whether a candidate has every trait that `original` has."""
        lines = Lines(original)
        kept = {trait for trait in self._by_token if not trait.is_broken_by([[lines.rows]])}
        if cases := self._parse(lines):
            kept |= {trait for trait in self._by_layout if not trait.is_broken_by(cases)}

        def keeps(candidate: bytes) -> bool:
            traits, cases = self._read(Lines(candidate))
            return not any(trait in kept and trait.is_broken_by(cases) for trait in traits)

        return keeps

    def _read(self, lines: Lines) -> tuple[list["_Trait"], list[Case]]:
        cases = self._parse(lines)
        return (self._by_layout, cases) if cases else (self._by_token, [[lines.rows]])

    def _parse(self, lines: Lines) -> list[Case]:
        """The cases of an input, or none if the layout does not fit it."""
        if not self._profile or not (document := self._profile.layout.parse(lines)):
            return []
        return document.cases if all(map(self._profile.fits, document.cases)) else []

    @cached_property
    def _lines(self) -> list[Lines]:
        return list(map(Lines, self._examples))

    @cached_property
    def _cases(self) -> list[Case]:
        return [case for lines in self._lines for case in self._parse(lines)]


class _Trait:
    def __init__(self, rule: Rule, breach: str, ordinary: Callable[[], list[Case]]) -> None:
        self.breach = breach
        self._rule = rule
        self._ordinary = ordinary

    def is_broken_by(self, cases: list[Case]) -> bool:
        return not all(map(self._rule, cases)) and self._always_holds

    @cached_property
    def _always_holds(self) -> bool:
        return all(map(self._rule, self._ordinary()))


def _study(examples: list[Lines]) -> Profile | None:
    if not examples:
        return None
    # The longest example has the fewest lengths that match by chance.
    *others, longest = sorted(examples[:LAYOUT_EXAMPLES], key=lambda lines: sum(lines.widths))
    for guess in guess_layouts(longest, others, lambda: None):
        documents = [document for lines in examples if (document := guess.layout.parse(lines))]
        if len(documents) == len(examples):
            return Profile(guess.layout, [case for document in documents for case in document.cases])
    return None
