"""The catalogue through the real command: its bugs are caught and shrunk, and its pairs agree."""

import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness.cli.pytest_checks import example_of, is_too_slow

ROOT = Path(__file__).parent.parent
DUIPAI = str(Path(sys.executable).with_name("duipai"))
SEEDS = (1, 2, 3)
CATCH_SECONDS = 3
Row = tuple[str, str, str, bool]


def run(folder: Path, *words: object, verb: str = "run") -> dict:
    command = [DUIPAI, verb, *map(str, words), "--json"]
    return json.loads(subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout)


def listed(names: list[str]) -> str:
    return f" (not {', '.join(dict.fromkeys(names))})" if names else ""


def bugs() -> list[Row]:
    survivors, larger, slowest, runs = [], [], 0.0, 0
    for bug in sorted(ROOT.glob("solvers/*/bugs/[!_]*.*")):
        if is_too_slow(bug):
            continue
        problem = bug.parent.parent.name
        for seed in SEEDS:
            runs += 1
            # A new folder each time, or the last seed's finding would be tried first.
            with tempfile.TemporaryDirectory() as folder:
                result = run(Path(folder), problem, "--fast", bug, "--time", CATCH_SECONDS, "--seed", seed)
                shrunk = [Path(folder, finding["input"]).read_bytes() for finding in result["findings"]]
            slowest = max(slowest, result["seconds"])
            if not shrunk or result["seconds"] > CATCH_SECONDS:
                survivors.append(f"{problem}/{bug.stem}")
            if not shrunk or len(shrunk[0].split()) > len((example_of(bug) or b"").split()):
                larger.append(f"{problem}/{bug.stem}")
    return [
        (
            f"Catalogue bugs caught, {len(SEEDS)} seeds each",
            f"all, within {CATCH_SECONDS} s",
            f"{runs - len(survivors)} of {runs}{listed(survivors)}; slowest {slowest:.2f} s",
            not survivors,
        ),
        (
            "Catalogue bugs shrunk to no more tokens than their example",
            "all",
            f"{runs - len(larger)} of {runs}{listed(larger)}",
            not larger,
        ),
    ]


def commonest_share(problem: dict) -> float:
    """The share of a problem's cases that gave its commonest answer."""
    counts: dict[str, int] = {}
    for family in problem["families"].values():
        for answer, times in family["answers"].items():
            counts[answer] = counts.get(answer, 0) + times
    counts.pop("(other)", None)
    return max(counts.values(), default=0) / max(1, problem["cases"])


def pairs() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        run(Path(folder), ROOT, "--cases", 1)  # so that compiling is not timed
        started = time.monotonic()
        result = run(Path(folder), ROOT, "--time", "24s", "--seed", 1)
        seconds = time.monotonic() - started
    problems = result["problems"]
    others = [problem["name"] for problem in problems if problem["status"] != "agreed"]
    share, name = max((commonest_share(problem), problem["name"]) for problem in problems)
    agreed = f"{len(problems) - len(others)} of {len(problems)}{listed(others)}"
    return [
        (
            "Whole catalogue, as `make stress` runs it",
            "all agree, in about 30 s",
            f"{agreed}; {result['cases']:,} cases in {seconds:.1f} s",
            not others and seconds <= 35,
        ),
        ("Commonest answer in a problem's default mix", "at most 90%", f"{share:.0%} ({name})", share <= 0.9),
    ]


def official_maximum() -> list[Row]:
    """`duipai limits` holds each problem to its declared time and memory."""
    seconds, megabytes, others = {}, {}, []
    names = sorted(path.stem for path in ROOT.glob("generators/[!_]*.py"))
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            result = run(Path(folder), name, "--seed", 1, verb="limits")
        if result["status"] != "agreed" or not result["complete"]:
            others.append(name)
            continue
        fast = next(each for each in result["limits"][0]["solvers"] if each["name"] == "fast.py")
        seconds[name], megabytes[name] = fast["slowest"]["seconds"], fast["megabytes"]
    slowest, largest = max(seconds, key=seconds.get), max(megabytes, key=megabytes.get)
    return [
        (
            "`fast.py` at the official maximum, in every family",
            "under 10 s, and within the memory limit",
            f"{len(seconds)} of {len(names)}{listed(others)}; at most {seconds[slowest]:.1f} s ({slowest}) "
            f"and {megabytes[largest]:.0f} MB ({largest})",
            not others and seconds[slowest] < 10,
        )
    ]


def walkthrough() -> tuple[list[list[str]], dict[str, str], str]:
    """The commands, the files and the shrunk input of the manual's first section."""
    page = (ROOT / "docs" / "adding-a-pair.md").read_text(encoding="utf-8").split("\n## ")[1]
    commands = [line.split() for line in re.findall(r"```sh\n(.*)\n```", page)]
    files = dict(re.findall(r"^`(\S+\.py)`.*?```python\n(.*?)```", page, re.MULTILINE | re.DOTALL))
    return commands, files, re.findall(r"```text\n(.*?)```", page, re.DOTALL)[0]


def first_pair() -> list[Row]:
    (new, search, *_), files, shown = walkthrough()
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([DUIPAI, *new[1:]], cwd=folder, capture_output=True, check=True)
        for name, text in files.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        sources = [path for path in Path(folder).rglob("*") if path.is_file()]
        lines = sum(len(path.read_bytes().splitlines()) for path in sources)
        shrunk = [
            Path(folder, each["input"]).read_text() for each in run(Path(folder), *search[2:])["findings"]
        ]
    return [
        (
            "From `duipai new` to a shrunk planted bug",
            "2 commands, 3 files, about 30 lines",
            f"2 commands, {len(sources)} files, {lines} lines" if shrunk == [shown] else f"gave {shrunk}",
            shrunk == [shown] and len(sources) <= 3 and lines <= 35,
        )
    ]


def measure() -> list[Row]:
    return [*bugs(), *pairs(), *official_maximum(), *first_pair()]


if __name__ == "__main__":
    for part in (bugs, pairs, official_maximum, first_pair):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            for name, target, figure, met in part():
                print(f"{name}: {figure} (target: {target}; {'met' if met else 'MISSED'})", flush=True)
