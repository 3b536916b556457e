"""Bugs that a generator can print but almost never does: `python benchmarks/rare.py [FOLDER...]`.

Each folder in rare/ holds a model-written generator, brute force and wrong solution. Steering was tuned on
those in `tuned`; those in `unseen` were written afterwards.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

CASES = Path(__file__).resolve().parent / "rare"
COLLECTIONS = ("tuned", "unseen")
DUIPAI = Path(sys.executable).with_name("duipai")
RUN = ("run", ".", "--time", "3s", "--jobs", "1", "--seed", "1", "--json")

Row = tuple[str, str, str, bool]  # measure, target, figure, met


def is_found(folder: Path, *flags: str) -> bool:
    with tempfile.TemporaryDirectory() as temporary:
        copy = shutil.copytree(folder, Path(temporary) / folder.name)
        run = subprocess.run([DUIPAI, *RUN, *flags], cwd=copy, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1):
        raise RuntimeError(f"duipai could not test {folder.name}: {run.stderr or run.stdout}")
    result = json.loads(run.stdout)
    return bool(result["findings"] or result.get("leads"))


def measure(names: Sequence[str] = ()) -> Iterator[Row]:
    for collection in COLLECTIONS:
        folders = sorted((CASES / collection).iterdir())
        folders = [folder for folder in folders if not names or {collection, folder.name} & set(names)]
        if not folders:
            continue
        missed = [folder.name for folder in folders if not is_found(folder)]
        figure = f"{len(folders) - len(missed)} of {len(folders)}"
        if missed:
            figure += f"; missed {', '.join(missed)}"
        yield f"{collection}: found in 3 s on one core", "90%", figure, len(missed) <= 0.1 * len(folders)
        plain = sum(is_found(folder, "--plain") for folder in folders)
        yield f"{collection}: found with `--plain`", "", f"{plain} of {len(folders)}", True


if __name__ == "__main__":
    for name, _, figure, _ in measure(sys.argv[1:]):
        print(f"{name}: {figure}", flush=True)
