"""What a worker notes of the cases that passed."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from harness.judging.built import BuiltTarget
from harness.judging.checked import Checked
from harness.search.distinct import fingerprints
from harness.search.untested.sample import MOST_BYTES, MOST_INPUTS, sample_of, standing_out
from harness.sources.batch import OTHER_ANSWERS, BatchResult

COUNTED_ANSWERS = 16
ANSWER_WIDTH = 40
LARGEST_EXAMPLE = 1000
NUMBER = re.compile(rb"[1-9]\d*")


def count(built: BuiltTarget, inputs: Sequence[bytes], checked: Checked, result: BatchResult) -> None:
    result.cases += len(inputs)
    result.fingerprints += fingerprints(inputs)
    if len(result.sample) < MOST_INPUTS and sum(map(len, result.sample)) < MOST_BYTES:
        result.sample += sample_of(inputs)
    for name, best in standing_out(inputs, built.problem is not None).items():
        result.standing_out[name] = max(best, result.standing_out.get(name, best))
    result.saw_input = result.saw_input or any(map(bytes.strip, inputs))
    if built.interactor:
        result.saw_output = result.saw_reading = True
        return
    result.saw_reading = any(each and each.reads_input for each in (built.reference, *built.solvers.values()))
    answers = (checked.answers or next(iter(checked.outputs.values())))[: len(inputs)]
    result.saw_output = result.saw_output or any(map(bytes.strip, answers))
    if built.problem:  # of several cases in one input, the first stands for all
        answers = [answer.partition(b"\n")[0] for answer in answers]
    counts = Counter(answers)
    common = counts.most_common(COUNTED_ANSWERS)
    for answer in islice(reversed(counts), COUNTED_ANSWERS):  # those met last are the likeliest to be rare
        if len(example := inputs[answers.index(answer)]) <= LARGEST_EXAMPLE:
            result.examples.setdefault(NUMBER.sub(_shape, answer[:ANSWER_WIDTH]), example)
    for answer, times in common:
        result.answers[_label(answer)] += times
    result.answers[OTHER_ANSWERS] += len(inputs) - sum(times for _, times in common)


def _shape(number: re.Match[bytes]) -> bytes:
    """Answers are of one kind if they differ only in numbers of about the same size."""
    return b"1" * (1 + len(number[0]) // 4)


def _label(answer: bytes) -> str:
    text = " ".join(answer[: 8 * ANSWER_WIDTH].decode(errors="replace").split())
    if len(text) <= ANSWER_WIDTH and len(answer) <= 8 * ANSWER_WIDTH:
        return text
    return f"{text[:ANSWER_WIDTH]}… #{fingerprints([answer])[:3].hex()}"
