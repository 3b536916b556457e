"""Whether two outputs are the same answer, and where they first differ."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, compress, count, zip_longest
from operator import ne

from harness.model.defaults import BY_VALUE
from harness.model.rules import Rules

CHUNK_BYTES = 1 << 18
SPACE = re.compile(rb"\s")
TOKEN = re.compile(rb"\S+")
LIST_TOKEN = re.compile(rb"[^\s,\[\]]+|[\[\]]")
INTEGER = re.compile(rb"[-+]?\d+")
REAL = re.compile(rb"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?")
ROUNDING = 1e-15  # as in testlib, so that the bound is inclusive
Same = Callable[[bytes, bytes], bool]


def _tokens(text: bytes) -> Iterator[bytes]:
    """Split a piece at a time: a list of all the tokens of a large output takes twenty times its size."""

    def pieces() -> Iterator[list[bytes]]:
        start = 0
        while start < len(text):
            space = SPACE.search(text, start + CHUNK_BYTES)
            end = space.start() if space else len(text)
            yield text[start:end].split()
            start = end

    return chain.from_iterable(pieces())


def _same_tokens(answer: bytes, output: bytes) -> bool:
    if len(answer) + len(output) < CHUNK_BYTES:
        return answer.split() == output.split()
    return not any(map(ne, chain(_tokens(answer), [None]), chain(_tokens(output), [None])))


def _lines(text: bytes) -> list[bytes]:
    return [line.rstrip() for line in text.rstrip().split(b"\n")]


def _close(answer: bytes, output: bytes, rules: Rules) -> bool:
    if not (rules.tolerances and REAL.fullmatch(answer) and REAL.fullmatch(output)):
        return False
    size, error = abs(float(answer)), abs(float(answer) - float(output))
    are_integers = INTEGER.fullmatch(answer) and INTEGER.fullmatch(output)
    scales = [(rules.absolute_tolerance, 1.0), (rules.relative_tolerance, size)]
    if are_integers and answer.lstrip(b"+-0") == output.lstrip(b"+-0") == b"":  # 0 and -0
        return True
    if not are_integers:
        scales.append((rules.tolerance, max(1.0, size)))
    bounds = ((tolerance + ROUNDING) * scale for tolerance, scale in scales if tolerance is not None)
    return error < float("inf") and any(error <= bound for bound in bounds)


def _same_token(rules: Rules) -> Same:
    def same(answer: bytes, output: bytes) -> bool:
        if rules.compare == "ignore-case":
            answer, output = answer.lower(), output.lower()
        return answer == output or _close(answer, output, rules)

    return same


def comparison(rules: Rules) -> Same:
    if rules.compare in BY_VALUE:
        from harness.judging.values import same_values

        return partial(same_values, rules)
    if rules.compare == "exact":
        return bytes.__eq__
    if rules.compare == "lines":
        return lambda answer, output: _lines(answer) == _lines(output)
    if rules.same_spacing:
        spaced_freely = comparison(replace(rules, same_spacing=False))
        return lambda a, b: TOKEN.sub(b"x", a) == TOKEN.sub(b"x", b) and spaced_freely(a, b)
    if rules.tolerances:
        same = _same_token(rules)
        return lambda a, b: all(same(*pair) for pair in zip_longest(_tokens(a), _tokens(b), fillvalue=b""))
    if rules.compare == "ignore-case":
        return lambda answer, output: _same_tokens(answer.lower(), output.lower())
    return _same_tokens


def first_different(answers: Sequence[bytes], outputs: Sequence[bytes], same: Same) -> int | None:
    """The first case, among those that both have, on which they differ."""
    unequal = compress(count(), map(ne, answers, outputs))
    return next((case for case in unequal if not same(answers[case], outputs[case])), None)


def difference(answer: bytes, output: bytes, rules: Rules) -> tuple[tuple[int, int], tuple[int, int]]:
    """The span of the first difference in each. An empty span is the end of one that stops short."""
    if rules.compare in ("exact", "lines") and _same_tokens(answer, output):
        at = next(compress(count(), map(ne, answer, output)), min(len(answer), len(output)))
        return (at, min(at + 1, len(answer))), (at, min(at + 1, len(output)))
    same = _same_token(rules)
    ends = (len(answer.rstrip()),) * 2, (len(output.rstrip()),) * 2
    token = LIST_TOKEN if answer.startswith(b"[") and b"," in answer + output else TOKEN
    for left, right in zip_longest(token.finditer(answer), token.finditer(output)):
        if not (left and right and same(left[0], right[0])):
            return left.span() if left else ends[0], right.span() if right else ends[1]
    return ends


def hint(answer: bytes, output: bytes, rules: Rules) -> str:
    """The flag under which the two would agree, if they differ only in form."""
    if rules.same_spacing or rules.absolute_tolerance is not None or rules.relative_tolerance is not None:
        return ""
    if rules.compare in BY_VALUE:
        from harness.judging.values import order_hint

        return order_hint(answer, output, rules)
    if _same_tokens(answer, output):
        return "They differ only in white space. If that is allowed, pass --compare tokens."
    if comparison(Rules("ignore-case", rules.tolerance))(answer, output):
        return "They differ only in letter case. If that is allowed, pass --compare ignore-case."
    for exponent in (9, 6, 5, 4, 3, 2):
        if comparison(Rules(tolerance=10.0**-exponent))(answer, output):
            flag = f"--tolerance 1e-{exponent}"
            return f"They differ only in the last digits of a real. If that is allowed, pass {flag}."
    return ""
