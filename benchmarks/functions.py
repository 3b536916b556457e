"""LeetCode files and `check`: `python -m benchmarks.functions [COLLECTION | PROBLEM | check]...`.

The problems in leetcode/ are model-written. Inference was tuned on `tuned`; `unseen` was written afterwards.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

PROBLEMS = Path(__file__).resolve().parent / "leetcode"
COLLECTIONS = ("tuned", "unseen")
DUIPAI = Path(sys.executable).with_name("duipai")
RUN = ("run", ".", "--time", "3s", "--jobs", "1", "--seed", "1", "--json")

Row = tuple[str, str, str, bool]  # measure, target, figure, met


class Outcome(NamedTuple):
    shrunk: str | None  # of the finding
    lead: str | None
    seconds: float
    cpu_seconds: float


def _cpu_seconds() -> float:
    return os.times().children_user + os.times().children_system


def lay_out(folder: Path, problem: dict[str, Any], solution: str) -> None:
    (folder / "samples").mkdir()
    (folder / "brute.py").write_text(problem["brute"])
    (folder / f"fast.{problem['suffix']}").write_text(solution)
    for number, (given, answer) in enumerate(problem["samples"], 1):
        (folder / f"samples/{number}.in").write_text(given + "\n")
        (folder / f"samples/{number}.ans").write_text(answer + "\n")


def run(problem: dict[str, Any], solution: str) -> Outcome:
    """In a new folder, so the time includes compiling."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        lay_out(folder, problem, solution)
        command, started, cpu = [DUIPAI, *RUN, *problem.get("flags", ())], time.monotonic(), _cpu_seconds()
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        seconds, cpu = time.monotonic() - started, _cpu_seconds() - cpu
        if done.returncode not in (0, 1):
            raise RuntimeError(done.stderr + done.stdout)
        result = json.loads(done.stdout)
        finding, lead = (
            min(
                ((folder / each["input"]).read_text().strip() for each in result[kind]), key=len, default=None
            )
            for kind in ("findings", "leads")
        )
    return Outcome(finding, lead, seconds, cpu)


def _counted(what: str, every: dict[str, Any], missed: list[str]) -> Row:
    figure = f"{len(every) - len(missed)} of {len(every)}" + (f"; not {', '.join(missed)}" if missed else "")
    return what, "all", figure, not missed


def _collection(name: str, problems: dict[str, Any]) -> Iterator[Row]:
    wrong = {key: run(each, each["solution"].replace(*each["bug"])) for key, each in problems.items()}
    shrunk = {key: each.shrunk or each.lead for key, each in wrong.items()}
    yield _counted(f"{name}: caught", wrong, [key for key, text in shrunk.items() if text is None])
    leads = [key for key, each in wrong.items() if each.lead and not each.shrunk]
    yield f"{name}: of those, only as a lead", "", ", ".join(leads) or "none", True
    larger = [
        f"{key} ({text!r})"
        for key, text in shrunk.items()
        if not text or len(text) > len(problems[key]["smallest"])
    ]
    yield _counted(f"{name}: shrunk to the minimum", wrong, larger)
    seconds, cpu = (
        median(each.seconds for each in wrong.values()),
        median(each.cpu_seconds for each in wrong.values()),
    )
    yield f"{name}: median time, with compiling", "2 s", f"{seconds:.2f} s ({cpu:.2f} s of CPU)", seconds < 2
    mended = {key: run(each, each["solution"]) for key, each in problems.items()}
    blamed = [f"{key} ({each.shrunk!r})" for key, each in mended.items() if each.shrunk is not None]
    yield _counted(f"{name}: mended twins not blamed", mended, blamed)
    leads = [key for key, each in mended.items() if each.lead]
    yield f"{name}: mended twins with a lead", "", ", ".join(leads) or "none", True


def measure(names: Sequence[str] = ()) -> Iterator[Row]:
    for collection in COLLECTIONS:
        problems = tomllib.loads((PROBLEMS / f"{collection}.toml").read_text())
        chosen = {key: each for key, each in problems.items() if not names or {collection, key} & set(names)}
        if chosen:
            yield from _collection(collection, chosen)
    if not names or "check" in names:
        from benchmarks import checking

        yield from checking.measure()


if __name__ == "__main__":
    for name, _, figure, _ in measure(sys.argv[1:]):
        print(f"{name}: {figure}", flush=True)
