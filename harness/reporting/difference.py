"""Where two outputs first differ, cut so that the place is in view on a screen or a page."""

from dataclasses import dataclass

from harness.judging import compare
from harness.model.finding import Finding
from harness.model.verdict import Verdict
from harness.reporting.text import INVISIBLE, excerpt

WIDTH = 120  # characters shown on each side of the difference
LONG_PREFIX = 20  # tokens that share more than this are marked at one character, not as wholes
ESCAPED = str.maketrans({"\n": "\\n", "\t": "\\t"})


@dataclass(frozen=True)
class Difference:
    excerpts: list[list[str]]  # of the expected output and the solver's: before, at and after the place
    sentence: str


def first_difference(finding: Finding) -> Difference | None:
    """None unless the solver failed by printing something other than the expected output."""
    failure, target, rules = finding.failure, finding.target, finding.target.rules
    is_compared = failure.verdict in (Verdict.WRONG_ANSWER, Verdict.FLAKY)
    if failure.expected is None or target.checker or target.interactor or not is_compared:
        return None
    texts = failure.expected, failure.run.output
    spans = compare.difference(*texts, rules)
    tokens = [text[start:end] for text, (start, end) in zip(texts, spans, strict=True)]
    shared = _shared_length(*(each.lower() if rules.compare == "ignore-case" else each for each in tokens))
    spaces = INVISIBLE if rules.compare in ("exact", "lines") else {}
    excerpts, quotes = [], []
    for text, (start, end), token in zip(texts, spans, tokens, strict=True):
        if shared > LONG_PREFIX:
            before, at, after = excerpt(text, (start + shared, min(start + shared + 1, end)), width=WIDTH)
            quotes.append(f"'{at}'" if shared < len(token) else "the end of the token")
        else:
            before, at, after = excerpt(text, (start, end), width=WIDTH)
            quotes.append(f"'{at.translate(ESCAPED)}'" if token else "the end of the output")
        excerpts.append([part.translate(spaces) for part in (before, at, after)])
    place = _place(texts[1], spans[1][0], shared)
    sentence = f"First difference, on {place}: expected {quotes[0]}, got {quotes[1]}"
    return Difference(excerpts, sentence if quotes[0] != quotes[1] else "")


def _shared_length(left: bytes, right: bytes) -> int:
    unequal = (at for at, (a, b) in enumerate(zip(left, right, strict=False)) if a != b)
    return next(unequal, min(len(left), len(right)))


def _place(output: bytes, start: int, shared: int) -> str:
    """Of the token at `start`, whose first `shared` bytes are right."""
    line = output.count(b"\n", 0, start) + 1
    parts = [f"line {line:,}"]
    if earlier := output[output.rfind(b"\n", 0, start) + 1 : start].replace(b",", b" ").split():
        parts.append(f"token {len(earlier) + 1:,}")
    if shared > LONG_PREFIX:
        right = output[start : start + shared].decode(errors="ignore")
        parts.append(f"character {len(right) + 1:,}")
    return ", ".join(parts)
