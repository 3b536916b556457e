"""Example inputs, and the layouts that fit all of them."""

from collections.abc import Sequence
from functools import cached_property

from harness.inputs.infer.inference import shared_layouts
from harness.inputs.infer.layout import Document, Layout, Repeat
from harness.inputs.infer.tokens import Lines

# Examples are read in order while they fit in this many bytes.
MOST_BYTES = 30_000
MOST_OUTPUTS = 100
SEARCHED = 2


class Example:
    def __init__(self, text: bytes, is_sample: bool = False) -> None:
        self.text = text.removeprefix(b"\xef\xbb\xbf")
        self.is_sample = is_sample

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.text.lstrip())

    @cached_property
    def filled_lines(self) -> Lines:
        if all(self.lines.rows):
            return self.lines
        return Lines(b"\n".join(filter(bytes.strip, self.text.split(b"\n"))))

    def parse(self, layout: Layout) -> Document | None:
        """A blank line may be an empty list, or mean nothing."""
        return layout.parse(self.filled_lines) or layout.parse(self.lines)


def read_examples(samples: Sequence[bytes], outputs: Sequence[bytes]) -> list[Example]:
    offered = {text: Example(text) for text in outputs[:MOST_OUTPUTS]}
    ordered = [Example(text, is_sample=True) for text in dict.fromkeys(samples)]
    ordered += [example for text, example in offered.items() if text not in samples]
    room, examples = MOST_BYTES, []
    for example in ordered:
        if example.text.strip() and len(example.text) <= room:
            room -= len(example.text)
            examples.append(example)
    return examples


def fitting_layouts(examples: Sequence[Example]) -> list[tuple[Layout, float]]:
    """With the cost of each, cheapest first."""
    # The longest examples have the fewest lengths that match by chance.
    longest = sorted(examples[:20], key=lambda example: -sum(example.lines.widths))
    compared = longest[:2] + longest[2:][-2:]
    costs: dict[Layout, float] = {}
    tried: set[Layout] = set()
    for lead in longest[:SEARCHED]:
        filled = (lead.filled_lines, *(other.filled_lines for other in compared if other is not lead))
        as_given = (lead.lines, *(other.lines for other in compared if other is not lead))
        for first, *others in dict.fromkeys([filled, as_given]):
            for layout, cost in shared_layouts(first, others):
                if layout not in tried and all(section.arity != 0 for section in layout.sections):
                    tried.add(layout)
                    if all(other.parse(layout) for other in examples):
                        costs[layout] = cost
    return sorted(costs.items(), key=lambda pair: pair[1])


def single_cases(text: bytes, layout: Layout) -> list[bytes]:
    """Each case of an input as an input of its own. Empty unless it has several."""
    document = Example(text).parse(layout)
    if document is None or layout.repeat is Repeat.ONCE or len(document.cases) < 2:
        return []
    return [layout.assemble([layout.print_case(case)], document.frame) for case in document.cases]
