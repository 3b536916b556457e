"""Run a declaration on random draws."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from copy import copy
from math import prod
from typing import Any

from harness.inputs.editing import Draw, follow_lengths
from harness.inputs.families import Family
from harness.inputs.faults import Rejected
from harness.inputs.fields.base import Field, FieldGroup, factors_of
from harness.inputs.fields.scalars import CaseCount, Integer
from harness.inputs.fields.text import Word
from harness.inputs.format import Format
from harness.inputs.modes.surveying import Survey
from harness.inputs.randomness import SCALE, Randomness
from harness.inputs.record import Record, render, walk, write

TRIES_PER_TURN = 200
TRIES_IN_SHAPE = 8  # after these, the shape and the full size give way to the constraints
TRIES_PER_EDIT = 24
TRIES_ON_LINEAR_SCALE = 48
STEPS_DOWN = 100
NARROW_SPAN = 100
FEW_CASES = 4


class Rewound(Rejected):
    """A turn broke a constraint, and its values have been taken off the script."""


def relax(rand: Randomness, tries: int) -> None:
    if tries >= TRIES_IN_SHAPE:
        if rand.slack is not None:
            rand.slack = min(1.0, 1.25 ** min(tries - TRIES_IN_SHAPE, 40) / 50)
        if tries >= 3 * TRIES_IN_SHAPE:
            rand.shape, rand.span = "random", None
        if tries > TRIES_ON_LINEAR_SCALE:
            # A bound on n * m wants far smaller sizes. Going down by steps stops just inside it.
            rand.depth = min(1.0, (tries - TRIES_ON_LINEAR_SCALE) / STEPS_DOWN)
            if tries % 2:  # values that must each exceed the one before last only if they are close
                rand.span = NARROW_SPAN


class GeneratingFormat(Format):
    """A broken constraint redraws only the innermost row or case, so long inputs can have constraints.

    The declaration's own variables then keep what the lost turn put in them. Where that matters, it is
    given a `script`, of the values drawn so far, and a broken constraint ends the run. The script loses
    that turn's values, and the next run starts with the rest.
    """

    fault: str | None = None  # why the current turn is lost
    doubtful = False  # the text needs validating: a repair ran, or the declaration saw a lost turn
    lost_a_turn = False
    script: list[Any] | None = None
    _scripted = 0  # how many of the script's values this run has taken
    _turn: "_Turn | None" = None

    def __init__(self, survey: Survey, rand: Randomness, caps: Mapping[str, int | None]) -> None:
        self._survey = survey
        self._rand = rand
        self._caps = caps
        self._out = []

    text = Format._text

    def _take(self, field: Field) -> Any:
        if self._turn is None and self.script is None:
            value = field.draw(self._rand, self._caps.get(field.name, field.brute))
        else:
            value = self._value(field)
        if self._record is not None:
            return self._keep(field, value)
        write(self._out, field, value)
        return value

    def _value(self, field: Field) -> Any:
        cap = self._caps.get(field.name, field.brute)
        turn = self._turn
        if turn and turn.rooms:
            cap = self._within_totals(turn, field.name, cap)
        if self.fault is None:
            try:
                if self.script is None:
                    return field.draw(self._rand, cap)
                if self._scripted == len(self.script):
                    self.script.append(field.draw(self._rand, cap))
                self._scripted += 1
                return copy(self.script[self._scripted - 1])
            except Rejected as rejection:
                self._violated(str(rejection))
        return field.placeholder()

    def _take_repaired(self, field: Field, repair: Callable[[Any], Any]) -> Any:
        self.doubtful = True
        value = self._value(field)
        return self._keep(field, value if self.fault else repair(value))

    def _violated(self, message: str) -> None:
        if self._turn is None:
            raise Rejected(message)
        if self.script is not None:
            del self.script[self._turn.script_mark :]
            raise Rewound(message)
        self.fault = self.fault or message
        self.lost_a_turn = True

    def _budget(self, key: str, official: int) -> int:
        """The share of a bound on a total that goes with the caps, so that totals grow with the level."""
        summaries = [self._survey.summaries[name] for name in factors_of(key)]
        one = prod(self._caps.get(summary.field.name) or summary.most for summary in summaries)
        if (cases := self._survey.case_count) and cases in self._rand.pinned:
            return min(official, one * (self._caps[cases] or 1))
        one_at_most = min(official, prod(summary.most for summary in summaries))
        scaled = max(one, one * official // max(one_at_most, 1))
        return min(official, scaled if self._rand.slack is not None else max(scaled, FEW_CASES * one))

    def _smallest(self, key: str) -> int:
        return prod(self._survey.summaries[name].least for name in factors_of(key))

    def _cases(self, count: CaseCount, total: Mapping[str, int] | None) -> Iterator[int]:
        if total:
            most = min(count.hi, self._caps.get(count.name) or count.hi)
            for key, official in total.items():
                most = min(most, self._budget(key, official) // max(self._smallest(key), 1))
            most = max(most, count.lo)
            if self._rand.slack is not None and count.name not in self._rand.pinned:
                # A few huge cases, or very many small ones, or between.
                key, official = next(iter(total.items()))
                one = prod(self._caps.get(name) or official for name in factors_of(key))
                fewest = min(most, max(count.lo, self._budget(key, official) // one))
                wanted = self._rand.rng.choice((fewest, fewest, most, round((fewest * most) ** 0.5)))
                count.lo = most = fewest if self._rand.pinned else wanted
            count.hi = most
        return super()._cases(count, total)

    def _within_totals(self, turn: "_Turn", name: str, cap: int | None) -> int | None:
        for key, room in turn.rooms:
            if name in (names := factors_of(key)):
                at, summaries, sums = names.index(name), self._survey.summaries, self._sums or {}
                others = prod([sums.get(earlier, 1) for earlier in names[:at]])
                for later in names[at + 1 :]:
                    others *= (
                        (self._caps[later] or 1) if later in self._rand.pinned else summaries[later].least
                    )
                fits = max(room // max(others, 1), summaries[name].least)
                cap = turn.caps[name] = fits if cap is None else min(cap, fits)
        return cap

    def _repeat(self, group: FieldGroup) -> Iterator[int]:
        outer, rand = self._turn, self._rand
        self._turn = turn = _Turn(rand, self.fault)
        if outer and outer.rooms:
            sums = turn.outer_sums = {} if self._sums is None else self._sums
            summaries = self._survey.summaries
            turn.outer_rooms = [
                (key, room) for key, room in outer.rooms if key in summaries and key not in sums
            ]
        if self.fault:
            group.count = min(group.count, 1)
        yield from super()._repeat(group)
        self._turn, self.fault = outer, turn.inherited
        rand.slack = turn.slack

    def _begin_turn(self, group: FieldGroup, index: int, used: dict[str, int]) -> None:
        turn, rand = self._turn, self._rand
        assert turn
        turn.mark, turn.script_mark = len(self._out), self._scripted
        if group.total or turn.outer_rooms:
            left = int(group.count) - index
            unused = [(key, self._budget(key, official) - used[key]) for key, official in group.total.items()]
            # The total of an enclosing loop may be over a field of this one.
            unused += [(key, room - turn.outer_sums.get(key, 0)) for key, room in turn.outer_rooms]
            turn.rooms = []
            for key, remaining in unused:
                share = remaining // left if rand.slack is not None else FEW_CASES * remaining // left
                turn.rooms.append((key, min(share, remaining - (left - 1) * self._smallest(key))))
        elif index and turn.slack == 0 and not turn.tries and self._only_scales():
            rand.slack = 0.5  # else every case would be the same

    def _only_scales(self) -> bool:
        summaries = self._survey.measured.values()
        return all(
            summary.role in (SCALE, None) or isinstance(summary.field, CaseCount) for summary in summaries
        )

    def _accept(self, group: FieldGroup, used: dict[str, int]) -> bool:
        turn, rand = self._turn, self._rand
        assert turn
        if turn.inherited:
            return True
        before = used.copy() if used else used
        if self.fault is None and group.is_cases:
            self._finish_case(turn)
        if self.fault is None and used:
            super()._accept(group, used)
        if self.fault is None:
            if turn.tries:
                rand.shape, rand.span, rand.slack, rand.depth = turn.shape, turn.span, turn.slack, turn.depth
                turn.tries = turn.refusals = 0
            return True
        turn.tries += 1
        if turn.tries > TRIES_PER_TURN:
            raise Rejected(self.fault)
        used.update(before)
        del self._out[turn.mark :]
        if self.script is not None:  # a family's function has refused the case
            del self.script[turn.script_mark :]
            self._scripted = turn.script_mark
        self.fault, self.doubtful = None, True
        relax(rand, turn.tries)
        return False

    def _finish_case(self, turn: "_Turn") -> None:
        pass


class EditingFormat(GeneratingFormat):
    """Hands each random case to a family's function. A case that it cannot use stays as drawn."""

    edited = False  # the function has had a case and left it within the level
    oversize: str | None = None  # a field that the function made too large for the level
    declined = False

    def __init__(
        self, survey: Survey, rand: Randomness, caps: Mapping[str, int | None], family: Family
    ) -> None:
        super().__init__(survey, rand, caps)
        self._record = self._root = Record()
        self._family = family
        self._whole = family.whole or not survey.has_cases
        self.doubtful = True

    def text(self) -> bytes:
        if self._whole and not self._apply(self._root, self._caps):
            raise Rejected("the family's function gave up")
        try:
            return render(self._root)
        except TypeError as error:
            raise self._family.invalid(error) from None

    def _finish_case(self, turn: "_Turn") -> None:
        if self._whole or turn.refusals >= TRIES_PER_EDIT:
            return
        assert self._record
        # Where a total leaves this case less room, the function may be unable to use it.
        cramped = any(cap < (self._caps.get(name) or 0) // 2 for name, cap in turn.caps.items())
        self.declined |= cramped
        if not self._apply(self._record, {**self._caps, **turn.caps} if turn.caps else self._caps):
            self.fault = "the family's function gave up"
            turn.refusals += TRIES_PER_EDIT // 3 if cramped else 1

    def _apply(self, record: Record, caps: Mapping[str, int | None]) -> bool:
        draw = self._rand.rng
        assert isinstance(draw, Draw) and self._family.edit
        draw.caps, draw.limits = caps, self._survey.limits
        try:
            returned = self._family.edit(record, draw)
        except Rejected:
            self.declined = True
            return False
        if isinstance(returned, str | bytes | list | tuple | dict):
            raise self._family.fault("returns a value, but should assign to the fields of its case")
        try:
            follow_lengths(record)
            fits = self._measure(record, caps)
        except (TypeError, IndexError) as error:  # a field was given the wrong kind of value
            raise self._family.invalid(error) from None
        self.edited |= fits
        return fits

    def _measure(self, record: Record, caps: Mapping[str, int | None]) -> bool:
        """Whether an edited record is within the caps. Totals are to count its new values."""
        limits, sums = self._survey.limits, Counter[str]()
        for entry in walk(record):
            field = entry.field
            cap = caps.get(field.name)
            # Past the official limit it is the function's error, which validation will report.
            if cap is not None and cap < field.magnitude(entry.value) <= limits.get(field.name, 0):
                self.oversize = field.name
                return False
            if self._sums is not None and (type(field) is Integer or isinstance(field, Word)):
                sums[field.name] += len(entry.value) if isinstance(field, Word) else entry.value
        if self._sums is not None:
            self._sums = sums
        return True


class _Turn:
    """The state of one loop over rows or cases."""

    def __init__(self, rand: Randomness, inherited: str | None) -> None:
        self.shape, self.span, self.slack, self.depth = rand.shape, rand.span, rand.slack, rand.depth
        self.inherited = inherited  # the fault of an enclosing turn, which makes this loop moot
        self.mark = self.script_mark = 0  # where the current turn starts in the text and in the script
        self.tries = 0
        self.refusals = 0  # tries that a family's function could not use
        self.rooms: list[tuple[str, int]] = []  # per total: what this turn may use
        self.outer_rooms: list[tuple[str, int]] = []  # of the enclosing turn, for fields that it lacks so far
        self.outer_sums: dict[str, int] = {}
        self.caps: dict[str, int] = {}
