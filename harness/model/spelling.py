"""Messages about a name that may be misspelt."""

from collections.abc import Iterable


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """A message for a name that does not exist, with the nearest that does."""
    from difflib import get_close_matches

    names = list(known)
    hint = "".join(f"; did you mean {near!r}?" for near in get_close_matches(name, names, 1, 0.4))
    return f"no {what} named {name!r}{hint} (known: {', '.join(names) or 'none'})"
