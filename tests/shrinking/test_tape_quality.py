"""How small failures get, through the real command. benchmarks/shrinking.py measures the full set."""

import importlib.util
import json
import shutil
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
spec = importlib.util.spec_from_file_location("shrinking_benchmark", BENCHMARKS / "shrinking.py")
benchmark = importlib.util.module_from_spec(spec)
spec.loader.exec_module(benchmark)


@pytest.mark.parametrize(
    "name",
    [
        "corpus/aggressive-cows",  # a set filled by retrying
        "corpus/fence-stripes",  # a tie between two tests, from rand() % k
        "corpus/movie-festival",  # touching intervals
        "corpus/road-reparation",  # an overflow, in a shuffled graph
        "further/best-submatrix",  # numpy, in two dimensions
        "further/block-maximum",  # needs 201 elements, and a query that spans them
        "further/shortest-route",  # edges from rand() % n
    ],
)
def test_reaches_the_smallest_known_input(name):
    folder = BENCHMARKS / name
    if any(folder.glob("*.cpp")) and not shutil.which("c++"):
        pytest.skip("needs a C++ compiler")
    [outcome] = benchmark.shrink_folder(folder, [1])
    assert outcome.sound, outcome.text
    assert outcome.ratio <= 1, outcome.text


def test_a_generator_that_repeats_its_seed_is_shrunk_to_an_input_it_can_print(tmp_path):
    (tmp_path / "gen.py").write_text(
        "import random\n"
        "n = random.randint(1, 50)\n"
        "for _ in range(2):\n"
        "    random.seed(7)\n"
        "    print(*[random.randint(1, 100) for _ in range(n)])\n"
    )
    (tmp_path / "brute.py").write_text("print(max(map(int, input().split())))\n")
    (tmp_path / "fast.py").write_text("input()\nprint(input().split()[-1])\n")
    run = benchmark.duipai("run", ".", "--json", "--seed", "1", folder=tmp_path)
    [finding] = json.loads(run.stdout)["findings"]
    assert (tmp_path / finding["input"]).read_text() == "2 1\n2 1\n"
