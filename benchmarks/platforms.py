"""Other systems and languages, each against a plain loop on the same system.

python -m benchmarks.platforms [languages] [portable] [wine] [corpus]
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from benchmarks import loops
from benchmarks.loops import CORES, USUAL_LOOP, Row

WINE = loops.HERE.parent / ".ci" / "wine"
SECONDS, WINE_SECONDS, BATCH_ROUNDS = 5, 20, 20
BATCH_LOOP = """@echo off
for /l %%i in (1,1,{rounds}) do (
    {gen} %%i > in%1
    {brute} < in%1 > a%1
    {fast} < in%1 > b%1
    fc a%1 b%1 > nul
)
"""
TIME_THE_LOOPS = """
import subprocess, sys, time
start = time.perf_counter()
for loop in [subprocess.Popen(["cmd", "/c", "loop.bat", str(core)]) for core in range(int(sys.argv[1]))]:
    loop.wait()
print(time.perf_counter() - start)
"""


def against_bash(name: str, measure: str, target: int) -> Row:
    with loops.scratch(*loops.workload(name)) as folder:
        theirs = loops.bash_rate(USUAL_LOOP.format(**loops.commands(folder)), SECONDS)
        return loops.versus(measure, loops.our_rate(folder, SECONDS), theirs, target)


def languages() -> Iterator[Row]:
    for name, tool in (("javascript", "node"), ("kotlin", "kotlinc")):
        if shutil.which(tool):
            yield against_bash(name, f"Workload `{name}`", 30)
        else:
            yield f"Workload `{name}`", "", f"skipped: {tool} is not installed", True


def portable() -> Iterator[Row]:
    with patch.dict(os.environ, DUIPAI_PORTABLE="1"):
        yield against_bash("cpp", "Workload `cpp` with nothing from Linux", 4)


def under_wine(folder: Path, *command: object) -> str:
    """The command's last line."""
    said = subprocess.run([WINE, *map(str, command)], cwd=folder, capture_output=True, text=True).stdout
    return said.strip().rpartition("\n")[2]


def has_wine() -> bool:
    return subprocess.run([WINE, "cmd", "/c", "exit"]).returncode == 0


def wine() -> Iterator[Row]:
    for name, target in (("python", 50), ("cpp", 2)):
        if not has_wine():
            yield f"Workload `{name}` under Wine", "", "skipped: Wine cannot be set up", True
            continue
        with loops.scratch(*loops.workload(name)) as folder:
            commands = {}
            for source in sorted(folder.glob("*.*")):
                commands[source.stem] = f"python {source.name}"
                if source.suffix == ".cpp":
                    commands[source.stem] = built = f"by-hand-{source.stem}.exe"
                    under_wine(folder, "g++", "-O2", "-std=gnu++14", source.name, "-o", built)
            roles = [f"--{source.stem}={source.name}" for source in loops.workload(name)]
            (folder / "loop.bat").write_text(BATCH_LOOP.format(rounds=BATCH_ROUNDS, **commands))
            theirs = CORES * BATCH_ROUNDS / float(under_wine(folder, "python", "-c", TIME_THE_LOOPS, CORES))
            under_wine(folder, "duipai", "run", *roles, "--cases", 1)
            ours = json.loads(under_wine(folder, "duipai", "run", *roles, "--json", "--time", WINE_SECONDS))
        yield loops.versus(f"Workload `{name}` under Wine", ours["cases"] / ours["seconds"], theirs, target)


def shrunk_tokens(folder: Path, result: dict) -> int | None:
    findings = result["findings"]
    return len((folder / findings[0]["input"].replace("\\", "/")).read_text().split()) if findings else None


def corpus() -> Iterator[Row]:
    measure, worse = "The corpus under Wine: caught, and shrunk as far as on Linux", []
    if not has_wine():
        yield measure, "", "skipped: Wine cannot be set up", True
        return
    cases = [case.parent for case in sorted((loops.HERE / "corpus").glob("*/case.json"))]
    cases = [case for case in cases if not any(case.glob("*.java"))]  # the set-up has no Java
    for case in cases:
        with loops.scratch(*(next(case.glob(f"{role}.*")) for role in ("gen", "brute", "fast"))) as folder:
            here = shrunk_tokens(folder, loops.run(folder, "--seed", 1, "--reports", "linux", code=1))
            there = shrunk_tokens(
                folder, json.loads(under_wine(folder, "duipai", "run", "--json", "--seed", 1))
            )
        if there is None or there > (here or 0):
            worse.append(f"{case.name} ({there} tokens against {here})")
    figure = f"{len(cases) - len(worse)} of {len(cases)}" + "".join(f"; not {name}" for name in worse)
    yield measure, "all", figure, not worse


PARTS = {part.__name__: part for part in (languages, portable, wine, corpus)}


def measure() -> Iterator[Row]:
    for part in PARTS.values():
        yield from part()


if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        for row in PARTS[name]():
            print(*row, sep=" | ", flush=True)
