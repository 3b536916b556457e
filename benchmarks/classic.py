"""Textbook bugs beside a declaration, in a default run: `python benchmarks/classic.py [NAME...]`.

classic/ is a model-written workspace: overflow, short arrays, deep recursion, weak hashes and the like.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

WORKSPACE = Path(__file__).resolve().parent / "classic"
DUIPAI = Path(sys.executable).with_name("duipai")
TARGET = 14

Row = tuple[str, str, str, bool]  # measure, target, figure, met


def is_found(workspace: Path, name: str) -> bool:
    """Shrinking has no bearing on this, so it is cut short."""
    command = [str(DUIPAI), "run", name, "--seed", "1", "--shrink-time", "0.1s", "--json"]
    run = subprocess.run(command, cwd=workspace, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1):
        raise RuntimeError(f"duipai could not test {name}: {run.stderr or run.stdout}")
    result = json.loads(run.stdout)
    return bool(result["findings"] or result["leads"])


def measure(names: Sequence[str] = ()) -> Iterator[Row]:
    names = names or sorted(path.name for path in (WORKSPACE / "solvers").iterdir())
    with tempfile.TemporaryDirectory() as temporary:
        workspace = shutil.copytree(WORKSPACE, Path(temporary) / "classic")
        missed = [name for name in names if not is_found(workspace, name)]
    found = len(names) - len(missed)
    figure = f"{found} of {len(names)}" + (f"; missed {', '.join(missed)}" if missed else "")
    yield "Found, as a finding or a lead", str(TARGET), figure, found >= TARGET


if __name__ == "__main__":
    for name, _, figure, _ in measure(sys.argv[1:]):
        print(f"{name}: {figure}")
