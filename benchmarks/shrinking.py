"""How small, how valid and how quick shrunk failures are: `python benchmarks/shrinking.py [FOLDER...]`.

The command sees only each folder's gen, brute and fast. The other files are for scoring.
"""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
COLLECTIONS = ("corpus", "further")
SEEDS = 5
SHOWN = 300
DUIPAI = Path(sys.executable).with_name("duipai")

Row = tuple[str, str, str, bool]  # measure, target, figure, met


class Outcome(NamedTuple):
    folder: str
    seed: int
    text: str
    sound: bool  # valid, and still failing
    ratio: float  # tokens, against the smallest known
    seconds: float
    timed: bool  # timeouts and Java are slow to judge, whatever the shrinker does


def duipai(*arguments: str, folder: Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([DUIPAI, *arguments], cwd=folder, capture_output=True, text=True, check=False)


def shrink_folder(folder: Path, seeds: Sequence[int]) -> Iterator[Outcome]:
    smallest = len((folder / "smallest.txt").read_text().split())
    verdict = json.loads((folder / "case.json").read_text())["verdict"]
    timed = verdict != "timeout" and not any(folder.glob("*.java"))
    with tempfile.TemporaryDirectory() as temporary:
        copy = Path(temporary)
        for role in ("gen", "brute", "fast"):
            shutil.copy(next(folder.glob(f"{role}.*")), copy)
        for seed in seeds:
            run = duipai("run", ".", "--json", "--seed", str(seed), folder=copy)
            if run.returncode != 1:
                yield Outcome(folder.name, seed, run.stdout + run.stderr, False, float("inf"), 0, False)
                continue
            finding = json.loads(run.stdout)["findings"][0]
            text = (copy / finding["input"]).read_text()
            validity = subprocess.run(
                [sys.executable, folder / "valid.py"], input=text.encode(), capture_output=True, check=False
            )
            still_fails = finding["verdict"] == verdict and duipai("repro", folder=copy).returncode == 1
            sound = validity.returncode == 0 and still_fails
            ratio = len(text.split()) / smallest
            yield Outcome(folder.name, seed, text, sound, ratio, finding["shrink_seconds"], timed)


def summarise(name: str, outcomes: Sequence[Outcome]) -> list[Row]:
    count, sound = len(outcomes), sum(outcome.sound for outcome in outcomes)
    least, worst = sum(outcome.ratio <= 1 for outcome in outcomes), max(outcome.ratio for outcome in outcomes)
    seconds = [outcome.seconds for outcome in outcomes if outcome.timed] or [0]
    median = statistics.median(seconds)
    return [
        (f"{name}: shrunk input valid and still failing", "all", f"{sound} of {count}", sound == count),
        (
            f"{name}: no more tokens than the smallest known",
            "90%; the rest within 2x",
            f"{least} of {count}; worst {worst:.2f}x",
            least >= 0.9 * count and worst <= 2,
        ),
        (
            f"{name}: shrink time, timeouts and Java aside",
            "median under 1 s, worst under 10 s",
            f"median {median:.2f} s, worst {max(seconds):.2f} s",
            median < 1 and max(seconds) < 10,
        ),
    ]


def folders_of(collection: str) -> list[Path]:
    """A collection is a folder beside this file, or one given by its absolute path."""
    return sorted(path.parent for path in (HERE / collection).glob("*/smallest.txt"))


def measure() -> list[Row]:
    rows = []
    for collection in COLLECTIONS:
        seeds = range(1, SEEDS + 1)
        rows += summarise(collection, [o for f in folders_of(collection) for o in shrink_folder(f, seeds)])
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="folders or collections to measure (default: all)")
    parser.add_argument("--seeds", type=int, default=SEEDS)
    parser.add_argument("--collection", type=Path, help="measure the folders in this one instead")
    parser.add_argument("--show", action="store_true", help="print the results that miss a target")
    options = parser.parse_args()
    for collection in [str(options.collection.resolve())] if options.collection else COLLECTIONS:
        outcomes = []
        for folder in folders_of(collection):
            if not options.names or {collection, folder.name} & set(options.names):
                found = list(shrink_folder(folder, range(1, options.seeds + 1)))
                scores = (f"{o.ratio:4.2f}x {o.seconds:5.2f} s{' ' if o.sound else '!'}" for o in found)
                print(f"{folder.name:22}", *scores, sep="  ", flush=True)
                for o in found if options.show else ():
                    if o.ratio > 1 or not o.sound:
                        print(f"  seed {o.seed}: {o.text[:SHOWN]!r}")
                outcomes += found
        for name, target, figure, met in summarise(collection, outcomes) if outcomes else ():
            print(f"{name}: {figure} (target: {target}; {'met' if met else 'MISSED'})")


if __name__ == "__main__":
    main()
