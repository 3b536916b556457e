"""What a worker notes of the cases that passed."""

from collections import Counter
from collections.abc import Sequence

from harness.judging.built import BuiltTarget
from harness.judging.checked import Checked
from harness.search.distinct import fingerprints
from harness.sources.batch import OTHER_ANSWERS, BatchResult

COUNTED_ANSWERS = 16
ANSWER_WIDTH = 40


def count(built: BuiltTarget, inputs: Sequence[bytes], checked: Checked, result: BatchResult) -> None:
    result.cases += len(inputs)
    result.fingerprints += fingerprints(inputs)
    result.saw_input = result.saw_input or any(map(bytes.strip, inputs))
    if built.interactor:
        result.saw_output = result.saw_reading = True
        return
    result.saw_reading = any(each and each.reads_input for each in (built.reference, *built.solvers.values()))
    answers = (checked.answers or next(iter(checked.outputs.values())))[: len(inputs)]
    result.saw_output = result.saw_output or any(map(bytes.strip, answers))
    if built.problem:  # of several cases in one input, the first stands for all
        answers = [answer.partition(b"\n")[0] for answer in answers]
    common = Counter(answers).most_common(COUNTED_ANSWERS)
    for answer, times in common:
        result.answers[_label(answer)] += times
    result.answers[OTHER_ANSWERS] += len(inputs) - sum(times for _, times in common)


def _label(answer: bytes) -> str:
    text = " ".join(answer[: 8 * ANSWER_WIDTH].decode(errors="replace").split())
    if len(text) <= ANSWER_WIDTH and len(answer) <= 8 * ANSWER_WIDTH:
        return text
    return f"{text[:ANSWER_WIDTH]}… #{fingerprints([answer])[:3].hex()}"
