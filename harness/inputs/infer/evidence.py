"""Asks the reference program which layout it reads, and what it can take."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from harness.inputs.infer.examples import Example
from harness.inputs.infer.fields import FoundField
from harness.inputs.infer.layout import Layout, Repeat
from harness.inputs.infer.readings import LOOSE, WIDE, Inference, Reading
from harness.inputs.infer.writing.claims import Claim
from harness.inputs.infer.writing.limits import TELLING

# Runs the reference on inputs. Each result is its output, or None if it crashed or took too long.
Reference = Callable[[Sequence[bytes]], Sequence[bytes | None]]

LAYOUT_PROBES = 8
CLAIM_PROBES = 24
MOST_LARGE_PROBES = 6
# A program that has read a whole input takes no notice of this.
JUNK = b"1 1 1 1 1 1 1 1\n" * 8
# A failure is not blamed on a claim believed less than this.
LEAST_SUSPECTED = 0.03
BORNE_OUT = 0.95


def layout_of_cases(
    layouts: list[Layout], examples: Sequence[Example], reference: Reference
) -> Layout | None:
    """A count and as many lines are separate cases, not a table, if each line gets an answer of its own."""
    counted = [layout for layout in layouts if layout.repeat is Repeat.COUNTED and len(layout.sections) == 1]
    if not counted or counted[0] is layouts[0]:
        return None
    layout = counted[0]
    document = max(
        filter(None, (example.parse(layout) for example in examples)), key=lambda each: len(each.cases)
    )
    cases = list(map(layout.print_case, document.cases[:3]))
    together, *apart = reference(
        [layout.assemble(part, document.frame) for part in (cases, *([case] for case in cases))]
    )
    if len(cases) > 1 and together and together.split() == b" ".join(filter(None, apart)).split():
        return layout
    return None


def share_read(inference: Inference, reading: Reading, reference: Reference) -> float:
    """How surely the reference reads exactly the whole of a reading's inputs, from 0 to 1."""
    texts = [inference.shortest.text, *reading.small_inputs(LAYOUT_PROBES)]
    results = reference([edit for text in texts for edit in (text, _with_junk(text), _cut_short(text))])
    known, *probed = (_Response(*results[at : at + 3]) for at in range(0, len(results), 3))
    if known.plain is None:
        return 1.0  # it cannot even run an example, so it is no judge of layouts
    if inference.layout.repeat is Repeat.TO_THE_END and not _reads_more_cases(inference, known, reference):
        return 0.0

    def score(response: _Response) -> float:
        if response.plain is None or (response.wants_more and not known.wants_more):
            return 0.0
        # The last token may well be read and make no difference, so this counts for less.
        return 0.7 if known.needs_all and not response.needs_all else 1.0

    return sum(map(score, probed)) / max(1, len(probed))


def _reads_more_cases(inference: Inference, known: "_Response", reference: Reference) -> bool:
    (twice,) = reference([(inference.shortest.text.rstrip() + b"\n") * 2])
    return twice != known.plain


class _Response(NamedTuple):
    plain: bytes | None
    with_junk: bytes | None
    cut_short: bytes | None

    @property
    def wants_more(self) -> bool:
        return self.with_junk != self.plain

    @property
    def needs_all(self) -> bool:
        return self.cut_short != self.plain


def _with_junk(text: bytes) -> bytes:
    return text.rstrip() + b"\n" + JUNK


def _cut_short(text: bytes) -> bytes:
    return text.rstrip().removesuffix(text.split()[-1]) + b"\n"


def try_dropped_claims(inference: Inference, reference: Reference) -> None:
    """Believe the claims without which the reference fails."""
    if not (loose := inference.reading(LOOSE)):
        return
    texts, claims = loose.small_inputs(CLAIM_PROBES), inference.study.claims
    failed, passed = [], Counter[Claim]()
    for text, result in zip(texts, reference(texts), strict=True):
        broken = {claim for claim in inference.broken_claims(text) if claim.belief >= LEAST_SUSPECTED}
        if result is None:
            failed.append(broken)
        else:
            passed.update(broken)
    while True:
        blame = Counter(claim for broken in failed for claim in broken)
        suspects = [key for key, claim in claims.items() if blame[claim] > 2 * passed[claim]]
        if not suspects:
            return
        key = max(suspects, key=lambda key: (blame[claims[key]], claims[key].belief))
        failed = [broken for broken in failed if claims[key] not in broken]
        claims[key] = claims[key]._replace(belief=BORNE_OUT)


def slow_fields(inference: Inference, reference: Reference | None) -> set[FoundField]:
    """The fields whose largest values the reference cannot take. Without one, all single numbers."""
    study, layout = inference.study, inference.layout
    inference.write(WIDE)
    large = [field for field, limit in study.limits.items() if limit > TELLING]
    if reference is None:
        return set(filter(study.profile.is_scalar, large))
    document = inference.shortest.parse(layout)
    assert document
    case, probed = document.cases[0], large[:MOST_LARGE_PROBES]
    edits = [
        field.replaced(case, [study.limits[field] - at for at, _ in enumerate(field.values(case))])
        for field in probed
    ]
    texts = [layout.assemble([layout.print_case(edit)], document.frame) for edit in edits]
    return set(large) - {
        field for field, result in zip(probed, reference(texts), strict=True) if result is not None
    }
