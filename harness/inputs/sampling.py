"""From a family, a seed and a level to the text of an input."""

from collections.abc import Mapping
from zlib import crc32

from harness.inputs.dice import Dice
from harness.inputs.editing import Draw
from harness.inputs.families import BadFamily, Family
from harness.inputs.faults import Rejected
from harness.inputs.format import Declaration
from harness.inputs.modes.generating import TRIES_PER_EDIT, EditingGenerator, Generator, relax
from harness.inputs.modes.parsing import Parser
from harness.inputs.modes.surveying import Survey
from harness.inputs.reader import Reader
from harness.model.errors import InvalidInput

MOST_TRIES = 2000
MOST_WASTED_PIECES = 5_000_000  # of text, in inputs that were then rejected

# How many different values the fields with no cap may take in one input; None is the whole range.
SMALL_SPANS = (2, 3, 3, 4, 5, 6, 8, 10, 20, 100, 1000, None, None, None)
LARGE_SPANS = (3, 10, 1000, None, None, None)
SHAPE_SPANS = {"dense": (2, 2, 3, 4), "sparse": (None,), "boundary": (None,), "extreme": (None,)}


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
    ) -> None:
        self._declaration = declaration
        self._survey = survey
        self._family = family
        self._bounds = caps
        self._hashed = small and family.edit is None
        # A position such as l <= n is never narrowed to make ties: a cap of its own limit says so.
        self._caps: dict[str, int | None] = {
            name: caps.get(name, 2 * trait.most if trait.dependent else None)
            for name, trait in survey.measured.items()
        }
        usual = (None,) if full else SMALL_SPANS if small else LARGE_SPANS
        self._spans: tuple[int | None, ...] = SHAPE_SPANS.get(family.shape, usual)
        self._slack = 0.0 if full else None
        self._strict = strict
        self._salt = crc32(repr((family.name, sorted(caps.items()))).encode())

    def __call__(self, seed: int, most_tries: int = MOST_TRIES) -> bytes:
        family, survey, spans = self._family, self._survey, self._spans
        edit, source = family.edit, seed << 32 | self._salt
        dice = Dice(
            source if self._hashed else Draw(source), family.shape, spans[0], self._slack, survey.roles
        )
        tries = wasted = refusals = oversize = 0
        while True:
            if len(spans) > 1:
                dice.span = spans[int(dice.random() * len(spans))]
            if tries:
                dice.shape, dice.slack = family.shape, self._slack
                relax(dice, tries)
            if edit and refusals < TRIES_PER_EDIT:
                generator: Generator = EditingGenerator(survey, dice, self._caps, family)
            else:
                generator = Generator(survey, dice, self._caps)
            try:
                self._declaration(generator)
                text = generator.text()
                if generator.doubtful:
                    self._check(text, generator)
                return text
            except Exception as error:
                # After a broken constraint the declaration runs on with stand-ins, and may trip on them.
                if not (isinstance(error, Rejected) or generator.fault):
                    raise
                tries += 1
                wasted += len(generator._out)
                if isinstance(generator, EditingGenerator) and (generator.oversize or generator.declined):
                    refusals += 1
                    oversize += not generator.declined
                    if oversize == TRIES_PER_EDIT and self._strict and generator.oversize:
                        raise self._ignores_level(generator.oversize) from None
                if tries >= most_tries or wasted > MOST_WASTED_PIECES:
                    reason = generator.fault or error
                    message = f"{tries} tries gave no valid input; the last one failed on: {reason}"
                    raise Rejected(message).with_traceback(error.__traceback__) from None

    def _check(self, text: bytes, generator: Generator) -> None:
        editor = generator if isinstance(generator, EditingGenerator) else None
        try:
            beyond = Parser(Reader(text), self._bounds).run(self._declaration).beyond
        except InvalidInput as error:
            if editor and editor.edited:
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
