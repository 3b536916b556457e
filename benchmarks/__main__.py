"""Runs the named benchmarks, or all, and prints one Markdown table for each."""

import sys
from importlib import import_module

NAMES = (
    "throughput",
    "startup",
    "judging",
    "rare",
    "classic",
    "shrinking",
    "pasted",
    "formats",
    "families",
    "functions",
    "inference",
    "catalogue",
    "packages",
    "nightly",
    "cluster",
    "plain_loop",
    "overload",
    "platforms",
)

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"there is no benchmark {', '.join(unknown)}; there are {', '.join(NAMES)}")
missed = 0
for name in sys.argv[1:] or NAMES:
    print(f"\n### {name}\n\n| Measure | Target | Figure | Met |\n|---|---|---|---|", flush=True)
    for measure, target, figure, met in import_module(f"benchmarks.{name}").measure():
        print(
            f"| {measure} | {target} | {figure} | {('yes' if met else 'NO') if target else ''} |", flush=True
        )
        missed += not met
sys.exit(f"\n{missed} targets missed" if missed else 0)
