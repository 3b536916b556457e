"""Chooses the layout under which examples become declarations."""

from collections.abc import Sequence
from math import inf

from harness.inputs.infer import evidence
from harness.inputs.infer.evidence import Reference
from harness.inputs.infer.examples import fitting_layouts, read_examples
from harness.inputs.infer.readings import CLOSE, LIKELY, Inference

MOST_TRIED = 14
# A declaration that can generate nothing takes a second or so to say so.
MOST_FAILURES = 2
# A layout scores the share of its probes that the reference reads, less this much of its cost.
COST_WEIGHT = 0.05
CLEARLY_BETTER = 0.08


def infer(
    samples: Sequence[bytes], outputs: Sequence[bytes] = (), reference: Reference | None = None
) -> Inference | None:
    """From a statement's samples, a generator's outputs, or both. None if no declaration fits them."""
    examples = read_examples(samples, outputs)
    costs = dict(fitting_layouts(examples)[:MOST_TRIED])
    if reference and (layout := evidence.layout_of_cases(list(costs), examples, reference)):
        costs[layout] = min(costs.values()) - 1
    best, best_score, failures = None, -inf, 0
    for layout in sorted(costs, key=costs.__getitem__):
        if 1 - COST_WEIGHT * costs[layout] < best_score + CLEARLY_BETTER or failures >= MOST_FAILURES:
            break
        inference = Inference(layout, examples)
        # A count that the examples never vary must vary here, to show whether it is one.
        if not (reading := inference.reading(LIKELY) or inference.reading(CLOSE)):
            failures += inference.failed_loads
            continue
        share = evidence.share_read(inference, reading, reference) if reference else 1.0
        if share and (score := share - COST_WEIGHT * costs[layout]) > best_score + CLEARLY_BETTER:
            best, best_score = inference, score
    if best is None:
        return None
    if reference:
        evidence.try_dropped_claims(best, reference)
    best.study.slow = evidence.slow_fields(best, reference)
    return best if best.readings else None
