"""Stress-test a solution against a brute force: `from duipai import declare`.

This file is installed as the `duipai` package; see pyproject.toml.
"""

from harness.inputs import Draw, Format, Problem, Record, Subtask, at_least, at_most, declare

__all__ = ["Draw", "Format", "Problem", "Record", "Subtask", "at_least", "at_most", "declare"]
