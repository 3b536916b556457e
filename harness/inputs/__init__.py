"""Declare an input format once; get generators, a validator, enumeration and shrinking from it."""

from harness.inputs.editing import Draw
from harness.inputs.fields.text import at_least, at_most
from harness.inputs.format import Format
from harness.inputs.problem import Problem, Subtask, declare
from harness.inputs.record import Record

__all__ = ["Draw", "Format", "Problem", "Record", "Subtask", "at_least", "at_most", "declare"]
