"""Messages about a name that may be misspelt."""

from collections.abc import Iterable


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """A message for a name that does not exist, with the nearest that does."""
    from difflib import get_close_matches

    names = list(known)
    hint = "".join(f"; did you mean {near!r}?" for near in get_close_matches(name, names, 1, 0.4))
    return f"no {what} named {name!r}{hint} (known: {', '.join(names) or 'none'})"


def suggestion(name: str, known: Iterable[str]) -> str:
    """The end of a message, if a known name is near."""
    from difflib import get_close_matches

    close = get_close_matches(name, list(known), n=1, cutoff=0.5)
    return f"; did you mean {close[0]}?" if close else ""
