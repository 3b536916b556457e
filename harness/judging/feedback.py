"""The folder in which a Kattis checker or interactor leaves a message, a score, or the next pass's input."""

import math
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from harness.model.errors import DuipaiError
from harness.model.run import OUTPUT_LIMIT

MESSAGES = ("judgeerror.txt", "judgemessage.txt", "teammessage.txt")
SCORES = ("score.txt", "score_multiplier.txt")
NEXT_INPUT = "nextpass.in"


@dataclass(frozen=True)
class Feedback:
    path: Path

    def clear(self) -> None:
        """Before each case. The passes of one case share what is in it."""
        for entry in os.scandir(self.path):
            if entry.is_dir(follow_symlinks=False):
                shutil.rmtree(entry)
            else:
                os.unlink(entry)

    def message(self) -> bytes:
        return next(filter(None, map(self._read, MESSAGES)), b"")

    def score(self) -> float | None:
        for name in SCORES:
            if text := self._read(name):
                score = number(text)
                if score is None:
                    raise DuipaiError(f"the {name} that the judge wrote is not a number: {text[:40]!r}")
                return score
        return None

    def take_next_input(self) -> bytes | None:
        if (text := self._read(NEXT_INPUT)) is not None:
            (self.path / NEXT_INPUT).unlink()
        return text

    def _read(self, name: str) -> bytes | None:
        try:
            with open(f"{self.path}/{name}", "rb") as file:
                return file.read(OUTPUT_LIMIT)
        except FileNotFoundError:
            return None


def number(text: bytes) -> float | None:
    try:
        value = float(text)
    except ValueError:
        return None
    return value if math.isfinite(value) else None
