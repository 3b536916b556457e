"""What to ask of our own generator, in a form that can be sent to another process."""

import json
from collections.abc import Sequence
from typing import NamedTuple


class Request(NamedTuple):
    family: str
    level: int | None
    full: bool = False  # with the sizes at the level's caps
    bounds: dict[str, int] | None = None
    constants: Sequence[int] = ()  # from the solvers' sources
    declaration: str = ""  # the text of an inferred one, in place of the target's own
    # For a mutation: the parent, and then any other examples of the format. Each byte is one character.
    examples: Sequence[str] = ()
    validated: bool = False  # a validator will see the mutants, so they may be bold

    def encode(self) -> bytes:
        return json.dumps(self).encode()

    @classmethod
    def decode(cls, text: bytes) -> "Request":
        return cls(*json.loads(text))
