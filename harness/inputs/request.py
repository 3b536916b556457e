"""What to ask of a declaration, in a form that can be sent to another process."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from harness.inputs.problem import Problem


class Request(NamedTuple):
    family: str
    level: int
    full: bool = False  # with the sizes at the level's caps
    bounds: dict[str, int] | None = None
    constants: Sequence[int] = ()  # from the solvers' sources

    def encode(self) -> bytes:
        return json.dumps(self).encode()

    @classmethod
    def decode(cls, text: bytes) -> "Request":
        return cls(*json.loads(text))

    def make(self, problem: "Problem", seed: int) -> bytes:
        return problem.generate(
            self.family, seed, self.level, full=self.full, bounds=self.bounds, constants=tuple(self.constants)
        )
