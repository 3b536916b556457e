"""LeetCode's notation: JSON values, each of which may follow its name, as in `nums = [2,7], k = 1`."""

import json
import re
from typing import Any

from harness.model.errors import InvalidInput

BEFORE_VALUE = re.compile(r"[\s,]*(?:(?:Input|Output)\b:?\s*)?(?:[A-Za-z_]\w*\s*=\s*)?")
MOST_DEPTH = 50
_DECODER = json.JSONDecoder()
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


def written(value: Any) -> str:
    return _ENCODER.encode(value)


def next_value(text: str, start: int = 0) -> tuple[Any, int]:
    """A value, and where it ends. Raises InvalidInput."""
    before = BEFORE_VALUE.match(text, start)
    assert before
    try:
        if text.startswith("[" * MOST_DEPTH, before.end()):
            raise RecursionError
        return _DECODER.raw_decode(text, before.end())
    except RecursionError:
        raise InvalidInput(f"lists are nested over {MOST_DEPTH} deep") from None
    except ValueError as error:
        found = text[getattr(error, "pos", before.end()) :].partition("\n")[0][:20]
        where = repr(found) if found else "the end of the line"
        raise InvalidInput(f'expected a value such as 3, "ab" or [1,2], but found {where}') from None


def values_in(text: str) -> list[Any]:
    values, at, end = [], 0, len(text.rstrip())
    while at < end:
        value, at = next_value(text, at)
        values.append(value)
    return values
