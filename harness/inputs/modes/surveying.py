"""Run a declaration a few times to learn its fields, their limits, and which of them are sizes."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from random import Random
from typing import Any

from harness.inputs.faults import Rejected
from harness.inputs.fields.base import Field, FieldGroup, factors_of, simplest
from harness.inputs.fields.graphs import Graph
from harness.inputs.fields.scalars import CaseCount, Choice, Integer
from harness.inputs.fields.text import Word
from harness.inputs.format import Declaration, Format
from harness.inputs.linked import Linked, origin_of, origins_of
from harness.inputs.modes.base import UNFINISHED_LOOP
from harness.inputs.randomness import EDGES, LENGTH, SCALE, Randomness
from harness.inputs.record import Record, entries
from harness.model.errors import DuipaiError
from harness.model.spelling import unknown

SMALL_RUNS = 16
LARGE_RUNS = 4
TURNS = 3  # of each loop
MOST_FIELDS = 500


class FieldSummary:
    """What all sightings of one field have in common."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.brute: int | None = None
        self.least = abs(simplest(int(field.lo), int(field.hi)))  # magnitudes
        self.most = 0
        self.lo, self.hi = int(field.lo), int(field.hi)  # the widest limits
        self.in_rows = False
        self.shapes: set[str] = set()
        self.role: str | None = None
        self.dependent = False  # its upper limit comes from other fields
        self.follows: str | None = None  # a field that it never exceeds


class Survey:
    def __init__(self, declaration: Declaration) -> None:
        self.summaries: dict[str, FieldSummary] = {}
        self.has_cases = False
        self.enumerable = True
        self.totalled: set[str] = set()  # the fields that totals name
        self.summed: set[str] = set()  # the fields that they could name
        self.misnamed: set[str] = set()
        self._probe(declaration)
        if not self.summaries:
            raise DuipaiError("the format declares no fields")
        self.misnamed = self.totalled - self.summed
        if self.misnamed:
            self._probe(declaration)  # again, to fail at the loop's own line
        self.measured = {name: summary for name, summary in self.summaries.items() if summary.field.measured}
        self.limits = {name: summary.most for name, summary in self.measured.items()}
        self.roles = {name: summary.role for name, summary in self.summaries.items() if summary.role}
        # Families shape values; an integer that is a size is the levels' business.
        shaped = [t for t in self.summaries.values() if not (t.role and isinstance(t.field, Integer))]
        self.shapes = {shape for summary in shaped for shape in summary.shapes}
        self.case_count = next((n for n, s in self.measured.items() if isinstance(s.field, CaseCount)), None)
        self.lengths = [
            name for name, role in self.roles.items() if role == LENGTH and name != self.case_count
        ]
        if len(self.lengths) > 1:
            self.shapes.add("lopsided")
        if SCALE in self.roles.values():
            self.shapes.add("special")

    def _probe(self, declaration: Declaration) -> None:
        for run in range(SMALL_RUNS + LARGE_RUNS):
            probe = _Probe(self, run)
            try:
                probe.run(declaration)
            except Exception as error:
                # Code that has been handed stand-ins, or values that break its constraints, may well fail.
                if probe.faithful or isinstance(error, DuipaiError):
                    raise

    def note_totals(self, group: FieldGroup) -> None:
        for name in chain.from_iterable(map(factors_of, group.total)):
            if name in self.misnamed:
                raise DuipaiError(f"total: {unknown('integer or word', name, sorted(self.summed))}")
            self.totalled.add(name)

    def note(self, field: Field, in_rows: bool) -> None:
        summary = self.summaries.setdefault(field.name, FieldSummary(field))
        if len(self.summaries) > MOST_FIELDS:
            raise DuipaiError(f"there are over {MOST_FIELDS} fields; to repeat fields, loop over `rows`")
        if field.brute is not None and (summary.brute is None or field.brute < summary.brute):
            summary.brute = field.brute
        summary.shapes.update(field.shapes())
        self.enumerable &= field.enumerable
        lo, hi = int(field.lo), int(field.hi)
        summary.least = min(summary.least, abs(simplest(lo, hi)))
        summary.most = max(summary.most, hi, -lo)
        summary.lo, summary.hi = min(summary.lo, lo), max(summary.hi, hi)
        summary.in_rows |= in_rows
        if isinstance(field.hi, Linked):
            summary.dependent = True
            if (origin := origin_of(field.hi)) and field.hi.scale == 1 and field.hi.offset <= 0 <= lo:
                summary.follows = origin.field.name
        if isinstance(field, Word) or field.is_length:
            summary.role = LENGTH
        elif isinstance(field, Integer) and field.brute is not None and not in_rows:
            summary.role = summary.role or SCALE
        for axis, size in enumerate(field.sizes()):
            counts_edges = isinstance(field, Graph) and axis == 1 and not field.is_tree
            for entry in origins_of(size):
                sized = self.summaries[entry.field.name]
                if sized.role not in (LENGTH, EDGES):
                    sized.role = EDGES if counts_edges else LENGTH


class _Probe(Format):
    """Small runs see every branch with real values; large runs see the limits, with stand-ins for bulk."""

    def __init__(self, survey: Survey, run: int) -> None:
        self._survey = survey
        self._rand = Randomness(Random(run), "random", 6 if run else 1)  # the first sees the lower limits
        self._large = run >= SMALL_RUNS
        self._record = Record()
        self._out = []
        self._in_rows = False
        self._open_loops = 0
        self.faithful = not self._large

    def run(self, declaration: Declaration) -> None:
        declaration(self)
        if self._open_loops:
            raise DuipaiError(UNFINISHED_LOOP)

    def _loop(self, turns: Iterator[int]) -> Iterator[int]:
        def watched() -> Iterator[int]:
            yield from turns
            self._open_loops -= 1

        self._open_loops += 1
        return watched()

    def _note(self, field: Field) -> None:
        if not (isinstance(field.name, str) and field.name.isidentifier()) or field.name.startswith("_"):
            raise DuipaiError(
                f"a field's name must be an identifier that starts with a letter, not {field.name!r}"
            )
        if self._record and any(entry.field.name == field.name for entry in entries(self._record)):
            raise DuipaiError(f"{field.name} is declared twice; to repeat fields, loop over `rows`")
        field.vet()
        self._survey.note(field, self._in_rows)

    def _value(self, field: Field) -> Any:
        if not field.name:
            return None
        self._note(field)
        if self._sums is not None and isinstance(field, Integer | Word):
            self._survey.summed.add(field.name)
        if isinstance(field, CaseCount) and self._in_rows:
            raise DuipaiError("cases cannot be declared inside rows")
        with suppress(Rejected):
            # A narrow range that is no size may select a branch, so it stays random.
            wide = field.hi - field.lo > 8 or self._survey.summaries[field.name].role
            if self._large and wide and isinstance(field, Integer):
                return field.fit(field.hi)
            if isinstance(field, Integer | Choice) or not self._large:
                return field.draw(self._rand, None)
        self.faithful = False
        return field.placeholder()

    def _violated(self, message: str) -> None:
        self.faithful = False

    def _repeat(self, group: FieldGroup) -> Iterator[int]:
        self._note(group)
        self._survey.note_totals(group)
        self._survey.has_cases |= group.is_cases
        outer = self._in_rows
        self._in_rows = outer or not group.is_cases
        yield from super()._repeat(group)
        self._in_rows = outer

    def _turns(self, group: FieldGroup) -> Iterator[int]:
        if group.count > TURNS and (self._large or group.count > 50):
            self.faithful = False
            return islice(range(group.count), TURNS)
        return super()._turns(group)
