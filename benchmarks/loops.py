"""The two sides of each comparison: a bash loop per core, and the duipai command."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

HERE = Path(__file__).resolve().parent
DUIPAI = str(Path(sys.executable).with_name("duipai"))
CORES = len(os.sched_getaffinity(0))
# The loop's files are kept in memory, so that it is not the disk that we beat.
MEMORY = "/dev/shm" if os.path.isdir("/dev/shm") else None
USUAL_LOOP = "{gen} $i > in && {brute} < in > a && {fast} < in > b && diff -w a b > /dev/null"

Row = tuple[str, str, str, bool]  # measure, target, figure, met


@contextmanager
def scratch(*sources: Path, **texts: str) -> Iterator[Path]:
    """A temporary folder with copies of the sources. A keyword such as gen_py writes gen.py."""
    with tempfile.TemporaryDirectory() as name:
        for source in sources:
            shutil.copy(source, Path(name) / source.name.replace("fixed", "fast"))
        for file, text in texts.items():
            (Path(name) / file.replace("_", ".")).write_text(text)
        yield Path(name)


def workload(name: str) -> list[Path]:
    return sorted((HERE / "workloads" / name).glob("*.*"))


def by_hand(source: Path, *flags: str) -> str:
    """Build a source as its user would, and return the command that runs it."""
    built = source.parent / "by-hand" / source.stem
    built.parent.mkdir(exist_ok=True)
    if source.suffix == ".py":
        return shlex.join([sys.executable, str(source)])
    if source.suffix == ".js":
        return shlex.join(["node", str(source)])
    if source.suffix == ".kt":
        subprocess.run(["kotlinc", "-include-runtime", source, "-d", f"{built}.jar"], check=True)
        return shlex.join(["java", "-jar", f"{built}.jar"])
    if source.suffix == ".java":
        built.mkdir(exist_ok=True)
        subprocess.run(["javac", shutil.copy(source, built / "Main.java")], check=True)
        return shlex.join(["java", "-cp", str(built), "Main"])
    compiler = "gcc" if source.suffix == ".c" else "g++"
    subprocess.run([compiler, "-O2", "-w", *flags, source, "-o", built], check=True)
    return shlex.quote(str(built))


def commands(folder: Path, *flags: str) -> dict[str, str]:
    """By stem. The flags are for the two solvers."""
    sources = sorted(folder.glob("*.*"))
    return {path.stem: by_hand(path, *(flags if path.stem in ("brute", "fast") else ())) for path in sources}


def bash_rate(step: str, seconds: float) -> float:
    """Cases a second of one loop per core, each repeating `step` with its own values of $i."""
    script = f"""
        mkfifo pipe; start=${{EPOCHREALTIME/[.,]}}
        for ((i = $1; ${{EPOCHREALTIME/[.,]}} - start < {int(seconds * 1e6)}; i++)); do {step} || exit 1; done
        echo $((i - $1)) $((${{EPOCHREALTIME/[.,]}} - start))"""
    with tempfile.TemporaryDirectory(dir=MEMORY) as root:
        loops = [
            subprocess.Popen(
                ["bash", "-c", script, "loop", str(1 + core * 10**6)],
                cwd=tempfile.mkdtemp(dir=root),
                stdout=subprocess.PIPE,
            )
            for core in range(CORES)
        ]
        counts = [tuple(map(int, loop.communicate()[0].split())) for loop in loops]
    if not all(counts):
        raise RuntimeError(f"the bash loop found a difference: {step}")
    return sum(cases / microseconds * 1e6 for cases, microseconds in counts)


def run(folder: Path, *flags: object, code: int | None = 0) -> dict:
    """The JSON of one run, which must end with this exit code unless that is None."""
    done = subprocess.run([DUIPAI, "run", "--json", *map(str, flags)], cwd=folder, capture_output=True)
    if code is not None and done.returncode != code:
        raise RuntimeError(f"exit code {done.returncode}: {done.stdout.decode()}")
    return json.loads(done.stdout)


def our_rate(folder: Path, seconds: float, *flags: object) -> float:
    """Cases a second, with the programs already built, as the loop's are."""
    run(folder, "--cases", 1, *flags)
    result = run(folder, "--time", seconds, *flags)
    return result["cases"] / result["seconds"]


def warm_the_header(*flags: str) -> None:
    """The second new C++ source makes the precompiled header."""
    for _ in range(2):
        with scratch(*workload("mixed")) as folder:
            run(folder, "--cases", 1, *flags)


def versus(measure: str, ours: float, theirs: float, target: float) -> Row:
    def rate(value: float) -> str:
        return f"{value:,.0f}" if value >= 20 else f"{value:.1f}"

    figure = (
        f"{ours / theirs:.{1 if ours >= 10 * theirs else 2}f}x ({rate(ours)} against {rate(theirs)} a second)"
    )
    return measure, f"{target:g}x", figure, ours >= target * theirs
