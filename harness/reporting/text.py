"""Programs' output as text that is safe and short enough to show."""

import re

# Control characters, direction overrides and what XML cannot hold.
UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
INVISIBLE = str.maketrans({" ": "·", "\t": "→", "\n": "↵\n"})


def printable(text: bytes | str) -> str:
    """With each character that a terminal or a parser would act on spelt out, as in \\x1b."""
    if isinstance(text, bytes):
        text = text.decode(errors="replace")
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def count_of(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def size_of(text: bytes) -> str:
    return count_of(len(text.replace(b",", b" ").split()), "token")


def excerpt(
    text: bytes, span: tuple[int, int] = (0, 0), lines: int = 20, width: int = 400
) -> tuple[str, str, str]:
    """The part of a text around a span: what comes before it, the span itself, and what follows."""
    start, end = span
    marked = printable(text[start : min(end, start + width)])
    earlier = text[max(0, start - width) : start].split(b"\n")[-lines // 2 :]
    before = b"\n".join(earlier)
    later = text[end : end + lines * width].split(b"\n")[: lines - len(earlier) + 1]
    kept = [line if len(line) <= width else line[:width] + "…".encode() for line in later]
    cut_after = text[end + len(b"\n".join(later)) :].strip()
    rest = count_of(cut_after.count(b"\n") + 1, "more line")
    return (
        ("…" if len(before) < start else "") + printable(before),
        marked,
        printable(b"\n".join(kept)) + (f"\n… {rest}" if cut_after else ""),
    )
