"""Chooses among the layouts of some examples, and asks the reference program what it can take."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress

from harness.inputs.infer.examples import Example, fitting_layouts, read_examples
from harness.inputs.infer.fields import Field
from harness.inputs.infer.layout import Layout, Repeat
from harness.inputs.infer.readings import CLOSE, LIKELY, LOOSE, WIDE, Inference, Reading
from harness.inputs.infer.writing.claims import Claim
from harness.inputs.infer.writing.limits import TELLING
from harness.model.errors import DuipaiError

# Runs the reference on inputs. Each result is its output, or None if it crashed or took too long.
Reference = Callable[[Sequence[bytes]], Sequence[bytes | None]]

MOST_TRIED = 6
LAYOUT_PROBES = 8
CLAIM_PROBES = 24
# A program that has read a whole input takes no notice of this.
JUNK = b"1 1 1 1 1 1 1 1\n" * 8
MOST_LARGE_PROBES = 6
LEAST_SUSPECTED = 0.03
BORNE_OUT = 0.95


def infer(
    samples: Sequence[bytes], outputs: Sequence[bytes] = (), reference: Reference | None = None
) -> Inference | None:
    """From a statement's samples, a generator's outputs, or both. None if no declaration fits them."""
    examples = read_examples(samples, outputs)
    layouts = fitting_layouts(examples)[:MOST_TRIED]
    if reference:
        layouts = _cases_first(layouts, examples, reference)
    best, best_share = None, -1.0
    for layout in layouts:
        inference = Inference(layout, examples)
        # A count that the examples never vary must vary here, to show whether it is one.
        if not (reading := inference.reading(LIKELY) or inference.reading(CLOSE)):
            continue
        share = _share_read(inference, reading, reference) if reference else 1.0
        if share > best_share + 0.2:
            best, best_share = inference, share
        if share > 0.8:
            break
    if best is None or best_share == 0:
        return None
    if reference:
        _try_dropped_claims(best, reference)
    best.study.slow = _slow_fields(best, reference)
    return best


def _cases_first(layouts: list[Layout], examples: Sequence[Example], reference: Reference) -> list[Layout]:
    """A count and as many lines are separate cases, not a table, if each line gets an answer of its own."""
    counted = [layout for layout in layouts if layout.repeat is Repeat.COUNTED and len(layout.sections) == 1]
    if not counted or counted[0] is layouts[0]:
        return layouts
    layout = counted[0]
    document = max(
        filter(None, (example.parse(layout) for example in examples)), key=lambda each: len(each.cases)
    )
    cases = list(map(layout.print_case, document.cases[:3]))
    together, *apart = reference(
        [layout.assemble(part, document.frame) for part in (cases, *([case] for case in cases))]
    )
    if len(cases) > 1 and together and together.split() == b" ".join(filter(None, apart)).split():
        return list(dict.fromkeys([layout, *layouts]))
    return layouts


def _probes(reading: Reading, count: int) -> list[bytes]:
    """Inputs with small sizes and values, so that even a brute force is quick."""
    problem, found = reading.problem, []
    family = "dense" if "dense" in problem.families else "random"
    for seed in range(count):
        with suppress(DuipaiError):
            found.append(problem.generate(family, seed, min(problem.brute_level, seed % 4)))
    return list(dict.fromkeys(found))


def _share_read(inference: Inference, reading: Reading, reference: Reference) -> float:
    """The share of a reading's inputs that the reference gets through without asking for more."""
    texts = [inference.shortest.text, *_probes(reading, LAYOUT_PROBES)]
    results = reference([*texts, *(text.rstrip() + b"\n" + JUNK for text in texts)])
    (known, known_with_junk), *probed = zip(results[: len(texts)], results[len(texts) :], strict=True)
    if known is None:
        return 1.0  # it cannot even run an example, so it is no judge of layouts
    reads_to_the_end = known != known_with_junk
    read = [plain is not None and (reads_to_the_end or plain == with_junk) for plain, with_junk in probed]
    return sum(read) / max(1, len(read))


def _try_dropped_claims(inference: Inference, reference: Reference) -> None:
    """Believe the claims without which the reference fails."""
    if not (loose := inference.reading(LOOSE)):
        return
    texts, claims = _probes(loose, CLAIM_PROBES), inference.study.claims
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


def _slow_fields(inference: Inference, reference: Reference | None) -> set[Field]:
    """The fields whose largest values the reference cannot take. Unasked, it may loop up to any number."""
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
