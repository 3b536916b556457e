"""How well declarations are inferred from the catalogue's samples alone: `python benchmarks/inference.py`.

The catalogue's own declarations are the truth. A layout is right if it reads their inputs, and some inferred
inputs of new sizes or values are valid.
"""

import time
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from harness.inputs.infer.choosing import infer
from harness.inputs.loading import load_problem
from harness.inputs.problem import Problem
from harness.model.errors import InvalidInput

ROOT = Path(__file__).parent.parent
INPUTS = 40


class Score(NamedTuple):
    is_right: bool
    valid_share: float  # of the inputs from the safest reading
    seconds: float


def inputs_of(problem: Problem) -> list[bytes]:
    return [problem.generate("random", seed, problem.brute_level) for seed in range(INPUTS)]


def is_valid(problem: Problem, text: bytes) -> bool:
    try:
        problem.validate(text)
    except InvalidInput:
        return False
    return True


def score(name: str) -> Score:
    truth = load_problem(ROOT / "generators" / f"{name}.py")
    samples = [path.read_bytes() for path in sorted((ROOT / "solvers" / name / "samples").glob("*.in"))]
    start = time.process_time()
    inference = infer(samples)
    readings = inference.readings if inference else []
    seconds = time.process_time() - start
    if not inference:
        return Score(False, 0.0, seconds)
    share = mean(is_valid(truth, text) for text in inputs_of(readings[0].problem) if text not in samples)
    return Score(share > 0 and all(map(inference.parse, inputs_of(truth))), share, seconds)


def measure() -> list[tuple[str, str, str, bool]]:
    scores = {path.stem: score(path.stem) for path in sorted((ROOT / "generators").glob("[a-z]*.py"))}
    wrong = [name for name, each in scores.items() if not each.is_right]
    right = f"{len(scores) - len(wrong)} of {len(scores)}" + (f" (not {', '.join(wrong)})" if wrong else "")
    share = mean(each.valid_share for each in scores.values())
    slowest = max(each.seconds for each in scores.values())
    return [
        ("Catalogue layouts inferred from the samples", "all but one", right, len(wrong) <= 1),
        ("Valid inputs from the safest reading", "", f"{share:.0%}", True),
        ("Slowest inference, in CPU time", "under 0.2 s", f"{slowest:.2f} s", slowest < 0.2),
    ]


if __name__ == "__main__":
    for name, target, figure, met in measure():
        print(f"{name}: {figure}" + (f" (target: {target}; {'met' if met else 'MISSED'})" if target else ""))
