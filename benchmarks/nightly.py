"""The nightly loop: its throughput, kills at random moments, a year's report, and a soak."""

import argparse
import json
import random
import re
import sqlite3
import statistics
import subprocess
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil

from benchmarks import loops
from benchmarks.loops import DUIPAI, Row
from harness.jobs.nightly import store
from harness.targets.workspace import CATALOGUE

SECONDS, ROUNDS = 6, 2
KILLS, SOLVERS_PER_KILL = 50, 2
NIGHTS, PROBLEMS, OPEN_FINDINGS = 365, 200, 6
SAMPLE_SECONDS = 0.5
DOUBLING = {"gen_py": "import random\nprint(random.randint(1, 999))", "brute_py": "print(2 * int(input()))"}
WRONG_DOUBLING = "n = int(input())\nprint(2 * n + (n > 900))"


def duipai(folder: Path, *words: object) -> dict:
    done = subprocess.run([DUIPAI, *map(str, words), "--json"], cwd=folder, capture_output=True)
    return json.loads(done.stdout)


def throughput(workload: str) -> Row:
    """Cases for the same --time, so the sanitizers' share counts against the night."""
    cases = {"run": 0, "nightly": 0}
    with loops.scratch(*loops.workload(workload)) as folder:
        duipai(folder, "nightly", "--cases", 10)  # builds
        for command in [*cases] * ROUNDS:
            result = duipai(folder, command, "--time", SECONDS)
            assert result["status"] == "agreed", result
            cases[command] += result["cases"]
    run, nightly = (total / ROUNDS / SECONDS for total in cases.values())
    figure = f"{nightly / run:.0%} ({nightly:,.0f} against {run:,.0f} a second)"
    return f"`nightly` against `run`, workload `{workload}`", ">= 90%", figure, nightly >= 0.9 * run


def start_on_new_bugs(folder: Path, name: str) -> subprocess.Popen[str]:
    """A problem of its own name keeps the replay of earlier findings from taking up every start."""
    (folder / name).mkdir()
    command = [DUIPAI, "nightly", name, "--gen", "gen.py", "--brute", "brute.py"]
    for number in range(SOLVERS_PER_KILL):
        (folder / name / f"wrong{number}.py").write_text(WRONG_DOUBLING)
        command += ["--fast", f"{name}/wrong{number}.py"]
    return subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True)


def kills() -> list[Row]:
    """Each kill comes at any moment of a whole short night: searching, shrinking, saving or reporting."""
    reported: set[str] = set()
    opened, lost = 0, set()
    with loops.scratch(**DOUBLING) as folder:
        for name in ("cold", "warm"):
            started = time.monotonic()
            start_on_new_bugs(folder, name).communicate()
        whole_night = time.monotonic() - started
        for kill in range(KILLS):
            with start_on_new_bugs(folder, f"problem{kill}") as night:
                time.sleep(random.uniform(0, whole_night))
                night.kill()
                reported.update(re.findall(r"duipai repro (\w+)", night.communicate()[0]))
            result = duipai(folder, "report")
            if "files" in result:
                junit = (folder / result["files"][1]).read_text()
                lost |= {name for name in reported if f"duipai repro {name}" not in junit}
            with closing(sqlite3.connect(folder / "reports" / store.FILE)) as db:
                is_sound = db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            opened += is_sound and "files" in result
    kept = f"{len(reported - lost)} of {len(reported)}"
    return [
        (f"The store opens after each of {KILLS} kills", "always", f"{opened} of {KILLS}", opened == KILLS),
        ("Findings shown before a kill that the report has", "all", kept, bool(reported) and not lost),
    ]


def years_report() -> Row:
    """A real night of a problem with many families, copied to every problem and night."""
    with loops.scratch() as folder:
        duipai(folder, "nightly", "chain", "--time", 7)
        for bug in sorted((CATALOGUE / "solvers/key-maze/bugs").glob("*.py"))[:OPEN_FINDINGS]:
            duipai(folder, "run", "key-maze", "--fast", bug, "--time", 2, "--shrink-time", 1)
        with closing(sqlite3.connect(folder / "reports" / store.FILE)) as db, db:
            (coverage,) = db.execute("SELECT coverage FROM results").fetchone()
            problem = db.execute("SELECT * FROM problems").fetchone()
            names = [f"problem-{number}" for number in range(PROBLEMS)]
            db.executescript("DELETE FROM results; DELETE FROM problems; DELETE FROM nights")
            db.executemany("INSERT INTO problems VALUES (?, ?, ?, ?, ?)", [(n, *problem[1:]) for n in names])
            for night in range(1, NIGHTS + 1):
                started = time.time() - 86400 * (NIGHTS + 1 - night)
                db.execute(
                    "INSERT INTO nights VALUES (?, ?, ?, 1, 'finished', '')", (night, started, started)
                )
                details = coverage if night > NIGHTS - store.DETAILED_NIGHTS else None
                rows = [(name, night, random.randint(10**6, 2 * 10**6), details) for name in names]
                db.executemany("INSERT INTO results VALUES (?, ?, ?, 999999, 144, 0, '', ?, 0)", rows)
        started = time.monotonic()
        page = folder / duipai(folder, "report")["files"][0]
        seconds = time.monotonic() - started
        sizes = [path.stat().st_size / 1e6 for path in (page, page.with_name(store.FILE))]
    figure = f"{seconds:.1f} s (page {sizes[0]:.1f} MB, store {sizes[1]:.1f} MB)"
    return f"Report over {NIGHTS} nights and {PROBLEMS} problems", "< 5 s", figure, seconds < 5


def measure() -> list[Row]:
    return [throughput("cpp"), throughput("python"), *kills(), years_report()]


def soak(minutes: float = 20) -> list[Row]:
    """Flatness goes by medians: the peaks are those of single steps, such as `limits` on a large input."""
    samples = []
    with loops.scratch() as folder, (folder / "result.json").open("w+") as output:
        command = [DUIPAI, "nightly", CATALOGUE, "--time", f"{minutes * 60}", "--json"]
        with psutil.Popen(command, cwd=folder, stdout=output) as night:
            while night.poll() is None:
                with suppress(psutil.Error):
                    processes = len(night.children(recursive=True))
                    samples.append((night.memory_info().rss / 1e6, night.num_fds(), processes))
                time.sleep(SAMPLE_SECONDS)
        output.seek(0)
        result = json.load(output)
    found = f"{len(result['findings'])} in {result['cases']:,} cases; {result.get('message', 'no error')}"
    rows = [(f"Findings in a {minutes:g}-minute soak", "none", found, result["status"] == "agreed")]
    third = len(samples) // 3
    for what, values in zip(
        ("Memory (MB)", "Descriptors", "Processes"), zip(*samples, strict=True), strict=True
    ):
        parts = values[:third], values[third : 2 * third], values[2 * third :]
        medians, peaks = list(map(statistics.median, parts)), list(map(max, parts))
        figure = "median {:.0f}, {:.0f}, {:.0f}; peak {:.0f}, {:.0f}, {:.0f}".format(*medians, *peaks)
        is_flat = medians[2] <= 1.15 * max(medians[:2])
        rows.append((f"{what} in each third of the soak", "flat", figure, is_flat))
    return rows


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--soak", metavar="MINUTES", type=float)
    minutes = parser.parse_args().soak
    for name, target, figure, met in soak(minutes) if minutes else measure():
        print(f"{name:52} {target:8} {figure:52} {'met' if met else 'MISSED'}")
