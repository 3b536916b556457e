"""Stress-test a solution against a brute force: `from duipai import check, declare, stress`.

This file is installed as the `duipai` package; see pyproject.toml.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from harness.inputs import Draw, Format, Problem, Record, Subtask, at_least, at_most, declare
from harness.model.errors import DuipaiError, InvalidInput

if TYPE_CHECKING:
    from harness.checking.check import check
    from harness.inputs.loading import load_problem
    from harness.inputs.values.calls import Calls, Method
    from harness.inputs.values.domains import Floats, Integers, Options, Tuples
    from harness.inputs.values.sequences import Lists, Strings, Trees, is_tree
    from harness.jobs.outcome import Result
    from harness.jobs.stress import stress
    from harness.model.finding import Finding
else:
    # Every declaration imports this package, and few need the engine.
    _LATER = {
        "check": "harness.checking.check",
        **dict.fromkeys(("Calls", "Method"), "harness.inputs.values.calls"),
        **dict.fromkeys(("Floats", "Integers", "Options", "Tuples"), "harness.inputs.values.domains"),
        **dict.fromkeys(("Lists", "Strings", "Trees", "is_tree"), "harness.inputs.values.sequences"),
        "load_problem": "harness.inputs.loading",
        "Result": "harness.jobs.outcome",
        "stress": "harness.jobs.stress",
        "Finding": "harness.model.finding",
    }

    def __getattr__(name):
        if name not in _LATER:
            raise AttributeError(f"module 'duipai' has no attribute {name!r}")
        return getattr(import_module(_LATER[name]), name)


__all__ = [
    "Calls",
    "Draw",
    "DuipaiError",
    "Finding",
    "Floats",
    "Format",
    "Integers",
    "InvalidInput",
    "Lists",
    "Method",
    "Options",
    "Problem",
    "Record",
    "Result",
    "Strings",
    "Subtask",
    "Trees",
    "Tuples",
    "at_least",
    "at_most",
    "check",
    "declare",
    "is_tree",
    "load_problem",
    "stress",
]
