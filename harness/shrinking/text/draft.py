"""The best input under one reading, through which the structural passes offer their edits."""

from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple, TypeVar

from harness.inputs.infer.fields import Field
from harness.inputs.infer.layout import Case, Document
from harness.inputs.infer.profile import Profile
from harness.inputs.infer.rules import Rule
from harness.inputs.infer.tokens import Lines
from harness.shrinking.loop import Shrink

T = TypeVar("T")
# New contents for some cases, by their position.
Edit = dict[int, Case]


class Reading(NamedTuple):
    profile: Profile
    rules: Sequence[Rule]  # none when a validator has the last word

    def allows(self, cases: Iterable[Case]) -> bool:
        return all(rule(case) for case in cases for rule in self.rules)

    def parse(self, lines: Lines) -> Document | None:
        document = self.profile.layout.parse(lines)
        return document if document and all(map(self.profile.fits, document.cases)) else None

    def allows_text(self, lines: Lines) -> bool:
        document = self.parse(lines)
        return document is not None and self.allows(document.cases)


class Draft:
    def __init__(
        self, shrink: Shrink, reading: Reading, document: Document, rivals: Sequence[Reading], bold: bool
    ) -> None:
        """`rivals` are other readings that may be the true one, so candidates must suit them too."""
        self.shrink = shrink
        self.profile = reading.profile
        self.cases = document.cases
        self.bold = bold
        self.text = shrink.best
        self._reading = reading
        self._frame = document.frame
        self._rivals = rivals
        self._printed = list(map(self.profile.layout.print_case, self.cases))

    def cells(self, field: Field, most: int) -> list[tuple[int, int]]:
        """The case and position of each value of a field; none if there are too many to edit singly."""
        if len(self.cases) > most:
            return []
        lengths = [len(field.values(case)) for case in self.cases]
        if sum(lengths) > most:
            return []
        return [(index, position) for index, length in enumerate(lengths) for position in range(length)]

    def attempt(self, edits: Iterable[Edit]) -> bool:
        def printed(edit: Edit) -> list[bytes]:
            parts = self._printed.copy()
            for index, case in edit.items():
                parts[index] = self.profile.layout.print_case(case)
            return parts

        allowed = (edit for edit in edits if self._allows(edit))
        adopted = self._offer((printed(edit), edit) for edit in allowed)
        if adopted is not None:
            self.cases = [adopted.get(index, case) for index, case in enumerate(self.cases)]
        return adopted is not None

    def attempt_case(self, index: int, cases: Iterable[Case]) -> bool:
        return self.attempt({index: case} for case in cases)

    def attempt_orders(self, orders: Iterable[list[int]]) -> bool:
        """Offer to keep only the cases at these positions."""
        adopted = self._offer(([self._printed[index] for index in order], order) for order in orders if order)
        if adopted is not None:
            self.cases = [self.cases[index] for index in adopted]
        return adopted is not None

    def _allows(self, edit: Edit) -> bool:
        self.shrink.check_time()
        return self._reading.allows(edit.values())

    def _offer(self, candidates: Iterable[tuple[list[bytes], T]]) -> T | None:
        assemble = self.profile.layout.assemble
        texts = ((assemble(parts, self._frame), parts, change) for parts, change in candidates)
        adopted = self.shrink.attempt((c for c in texts if self._suits_rivals(c[0])), itemgetter(0))
        if adopted is None:
            return None
        self.text, self._printed, change = adopted
        return change

    def _suits_rivals(self, text: bytes) -> bool:
        if not self._rivals:
            return True
        lines = Lines(text)
        return all(rival.allows_text(lines) for rival in self._rivals)


# A pass works on at most `effort` pieces of anything, so that large inputs get only coarse edits.
Pass = Callable[[Draft, int], None]
