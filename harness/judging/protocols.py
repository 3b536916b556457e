"""How checkers, validators and interactors are called, in testlib's, Kattis's and CMS's protocols."""

import re
from dataclasses import dataclass

from harness.judging.feedback import Feedback
from harness.model.run import Run
from harness.model.verdict import Verdict

KATTIS_ACCEPTED, KATTIS_REJECTED = 42, 43
TESTLIB_POINTS = 7
POINTS = re.compile(rb"points\s+(-?\d+(?:\.\d+)?)")
# testlib's _pc(n) exits with n, so _pc(0) would look accepted.
PARTIAL = re.compile(rb"partially correct \((\d+)\)")
# What a checker that always exits with 0 may print instead.
BARE_SCORE = re.compile(rb"\s*(\d+(?:\.\d+)?)[ \t\r]*(?:\n|$)")
BAD_WORD = re.compile(rb"\s*(wa|wrong|incorrect|rejected)\b", re.IGNORECASE)
FEEDBACK = "{feedback}"
JUNK = b"?! 7 x -3.5e junk\n" * 2


@dataclass(frozen=True)
class Protocol:
    accepted: int
    rejected: frozenset[int]
    # Each program's files are its stdin, then the input and the answer. A checker's stdin is the output.
    checker_arguments: tuple[str, ...]
    interactor_arguments: tuple[str, ...]
    full_score: float | None = None  # if the checker always exits with 0, and prints a score

    @property
    def has_feedback(self) -> bool:
        return FEEDBACK in self.checker_arguments

    def is_rejection(self, run: Run) -> bool:
        """A script that dies of an exception exits with 1 as well, and that is no rejection."""
        plain = run.verdict is Verdict.RUNTIME_ERROR and run.cause == f"exit code {run.status}"
        return plain and (run.status in self.rejected or points(run) is not None)


PROTOCOLS = {
    # 4 and 8 are testlib's codes for extra and missing output.
    "testlib": Protocol(
        0,
        frozenset({1, 2, 4, TESTLIB_POINTS, 8}),
        ("{input1}", "{input0}", "{input2}"),
        ("{input1}", "{output1}", "{input2}"),
    ),
    "kattis": Protocol(
        KATTIS_ACCEPTED,
        frozenset({KATTIS_REJECTED}),
        ("{input1}", "{input2}", FEEDBACK),
        ("{input1}", "{input2}", FEEDBACK),
    ),
    "cms": Protocol(0, frozenset(), ("{input1}", "{input2}", "{input0}"), (), full_score=1),
}


def message(run: Run, feedback: Feedback | None = None) -> str:
    """What a checker or interactor said."""
    said = (feedback and feedback.message()) or run.stderr or run.output
    return said[-4096:].decode(errors="replace").strip()


def points(run: Run) -> float | None:
    found = POINTS.search(run.stderr) if run.status == TESTLIB_POINTS else PARTIAL.search(run.stderr)
    return float(found[1]) if found else None


def wrong_protocol(run: Run, protocol: Protocol) -> str:
    if protocol.accepted == 0 and run.status in (KATTIS_ACCEPTED, KATTIS_REJECTED):
        return "That is one of Kattis's exit codes: pass --protocol kattis."
    return ""
