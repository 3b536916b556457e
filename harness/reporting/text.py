"""Programs' output as text that is safe and short enough to show."""

import re

# Control characters, direction overrides and what XML cannot hold.
UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
INVISIBLE = str.maketrans({" ": "·", "\t": "→", "\n": "↵\n"})
CONTINUATION_BYTES = range(0x80, 0xC0)


def printable(text: bytes | str) -> str:
    """With each character that a terminal or a parser would act on spelt out, as in \\x1b."""
    if isinstance(text, bytes):
        text = _decoded(text)
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def count_of(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def size_of(text: bytes) -> str:
    return count_of(len(text.replace(b",", b" ").split()), "token")


def shrunk_size(text: bytes, original: bytes) -> str:
    size, before = len(text.split()), len(original.split())
    if size < before:
        return f"{count_of(size, 'token')}, shrunk from {count_of(before, 'token')}"
    return count_of(size, "token") + ("" if text == original else ", simplified")


def excerpt(
    text: bytes, span: tuple[int, int] = (0, 0), lines: int = 20, width: int = 400
) -> tuple[str, str, str]:
    """The part of a text around a span: what comes before it, the span itself, and what follows.

    The span is in bytes, and grows to whole characters. `width` is in characters. Each cut is marked.
    """
    start, end = _boundary(text, span[0], -1), _boundary(text, span[1], 1)
    head, marked, tail = map(_decoded, (text[:start], text[start:end], text[end:]))
    earlier = head[-width:].split("\n")[-lines // 2 :]
    before = "\n".join(earlier)
    room = lines - len(earlier) + 1
    later = tail.split("\n", room)
    after = "\n".join(cut(line, width) for line in later[:room])
    if rest := "".join(later[room:]).rstrip():
        after += "\n… " + count_of(rest.count("\n") + 1, "more line")
    return (
        printable(before if before == head else "…" + before),
        printable(cut(marked, width)),
        printable(after),
    )


def cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[:longest] + "…"


def _decoded(text: bytes) -> str:
    """Bytes that are not UTF-8 are spelt out, so that different ones do not look alike."""
    return text.decode(errors="backslashreplace")


def _boundary(text: bytes, place: int, step: int) -> int:
    """The nearest place in that direction that is not inside a character, which has at most four bytes."""
    for near in range(place, place + 4 * step, step):
        if not (0 < near < len(text) and text[near] in CONTINUATION_BYTES):
            return near
    return place
