"""From a family, a seed and a level to the text of an input."""

from collections.abc import Collection, Mapping
from typing import Any
from zlib import crc32

from harness.inputs.editing import Draw
from harness.inputs.families import BadFamily, Family
from harness.inputs.faults import Rejected
from harness.inputs.format import Declaration
from harness.inputs.modes.generating import (
    TRIES_ON_LINEAR_SCALE,
    TRIES_PER_EDIT,
    EditingFormat,
    GeneratingFormat,
    Rewound,
    relax,
)
from harness.inputs.modes.parsing import ParsingFormat
from harness.inputs.modes.surveying import Survey
from harness.inputs.randomness import Randomness
from harness.inputs.reader import LineReader
from harness.model.errors import InvalidInput

MOST_TRIES = 2000
MOST_WASTED_PIECES = 5_000_000  # of text, in inputs that were then rejected
TRIES_PER_REPLAYED_TURN = 40
MOST_REPLAYED_VALUES = 100_000  # replaying is quadratic, so past this a smaller input is tried

# How many different values the fields with no cap may take in one input; None is the whole range.
SMALL_SPANS = (2, 3, 3, 4, 5, 6, 8, 10, 20, 100, 1000, None, None, None)
LARGE_SPANS = (3, 10, 1000, None, None, None)
SHAPE_SPANS: dict[str, tuple[int | None, ...]] = {
    "dense": (2, 2, 3, 4),
    "sparse": (None,),
    "boundary": (None,),
    "extreme": (None,),
    "special": (None,),
    "winding": (None,),
    "anti-unordered-map": (None,),
    "anti-dict": (None,),
}


class _TooLongToReplay(Rejected):
    pass


class Sampler:
    """One family within one set of caps. A `strict` one holds it against a function that never fits them."""

    def __init__(
        self,
        declaration: Declaration,
        survey: Survey,
        family: Family,
        caps: Mapping[str, int],
        *,
        small: bool = True,
        full: bool = False,
        strict: bool = False,
        leading: str | None = None,
        pinned: Collection[str] = (),
        constants: tuple[int, ...] = (),
    ) -> None:
        self._declaration = declaration
        self._survey = survey
        self._family = family
        self._bounds = caps
        self._hashed = small and family.edit is None
        # A position such as l <= n is never narrowed to make ties: a cap of its own limit says so.
        self._caps: dict[str, int | None] = {
            name: caps.get(name, 2 * summary.most if summary.dependent else None)
            for name, summary in survey.measured.items()
        }
        usual = (None,) if full else SMALL_SPANS if small else LARGE_SPANS
        self._spans: tuple[int | None, ...] = SHAPE_SPANS.get(family.shape, usual)
        self._slack = 0.0 if full else None
        self._strict = strict
        self._pinned, self._constants = pinned, constants
        self._may_be_short: list[str] = []
        if family.shape == "lopsided":  # at full size the leading length is what is measured, so it stays
            self._may_be_short = [name for name in survey.lengths if not (full and name == leading)]
            self._slack = 0.0 if full else 0.5
        self._salt = crc32(repr((family.name, sorted(caps.items()))).encode())

    def __call__(self, seed: int, most_tries: int = MOST_TRIES) -> bytes:
        family, survey, spans = self._family, self._survey, self._spans
        edit, source = family.edit, seed << 32 | self._salt
        rand = Randomness(
            source if self._hashed else Draw(source),
            family.shape,
            spans[0],
            slack=self._slack,
            roles=survey.roles,
        )
        rand.pinned, rand.constants = self._pinned, self._constants
        if self._may_be_short:
            rand.short = rand.one_of(self._may_be_short)
            if rand.random() < 0.5:  # an answer is often largest when the values are extreme as well
                rand.shape, spans = "extreme", SHAPE_SPANS["extreme"]
                rand.span = None
        tries = wasted = refusals = oversize = 0
        replay = False
        while True:
            if len(spans) > 1:
                rand.span = spans[int(rand.random() * len(spans))]
            if tries:
                rand.shape, rand.slack = family.shape, self._slack
                if replay:  # the sizes may not have been at fault
                    rand.depth = 0.0
                relax(rand, tries)
            edits = edit is not None and refusals < TRIES_PER_EDIT
            generator = self._generator(rand, edits)
            try:
                if replay:
                    generator = self._run_with_replays(rand, edits)
                else:
                    self._declaration(generator)
                text = generator.text()
                if generator.doubtful:
                    self._check(text, generator)
                return text
            except Exception as error:
                # A lost turn leaves the declaration with values that it may trip on, then or later.
                if not (isinstance(error, Rejected) or generator.lost_a_turn):
                    raise
                replay = generator.lost_a_turn and not replay
                tries += TRIES_ON_LINEAR_SCALE if isinstance(error, _TooLongToReplay) else 1
                wasted += len(generator._out)
                if isinstance(generator, EditingFormat) and (generator.oversize or generator.declined):
                    refusals += 1
                    if not generator.declined:
                        oversize += 1
                    if oversize == TRIES_PER_EDIT and self._strict and generator.oversize:
                        raise self._ignores_level(generator.oversize) from None
                if tries >= most_tries or wasted > MOST_WASTED_PIECES:
                    reason = generator.fault or error
                    message = f"{tries} tries gave no valid input; the last one failed on: {reason}"
                    raise Rejected(message).with_traceback(error.__traceback__) from None

    def _generator(self, rand: Randomness, edits: bool) -> GeneratingFormat:
        if edits:
            return EditingFormat(self._survey, rand, self._caps, self._family)
        return GeneratingFormat(self._survey, rand, self._caps)

    def _run_with_replays(self, rand: Randomness, edits: bool) -> GeneratingFormat:
        """Run the declaration from its start after each broken constraint, so that it sees no lost turn."""
        script: list[Any] = []
        replayed = stuck = furthest = 0
        shape, span, slack = rand.shape, rand.span, rand.slack
        while True:
            rand.shape, rand.span, rand.slack = shape, span, slack
            relax(rand, stuck)
            generator = self._generator(rand, edits)
            generator.script = script
            try:
                self._declaration(generator)
                return generator
            except Rewound as error:
                stuck = 0 if len(script) > furthest else stuck + 1
                furthest = max(furthest, len(script))
                replayed += len(script)
                if replayed > MOST_REPLAYED_VALUES:
                    raise _TooLongToReplay(*error.args) from None
                if stuck > TRIES_PER_REPLAYED_TURN:
                    raise

    def _check(self, text: bytes, generator: GeneratingFormat) -> None:
        editor = generator if isinstance(generator, EditingFormat) else None
        try:
            beyond = ParsingFormat(LineReader(text), self._bounds).run(self._declaration).beyond
        except InvalidInput as error:
            if editor and editor.edited and not editor.lost_a_turn:
                raise self._family.invalid(error) from None
            raise Rejected(str(error)) from None
        if beyond:
            if editor:
                editor.oversize = beyond
            raise Rejected(f"{beyond} is too large for the level")
        if self._strict and editor and editor.oversize and not (editor.edited or editor.declined):
            raise self._ignores_level(editor.oversize)

    def _ignores_level(self, name: str) -> BadFamily:
        return self._family.fault(
            f"always makes {name} larger than the level allows; "
            f"build on the case that it is given, or stay within draw.most({name!r})"
        )
