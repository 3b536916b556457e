"""Declare an input format once; get generators, a validator, enumeration and shrinking from it."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from harness.inputs.editing import Draw
    from harness.inputs.fields.text import at_least, at_most
    from harness.inputs.format import Format
    from harness.inputs.problem import Problem, Subtask, declare
    from harness.inputs.record import Record
else:
    # A search with a plain generator uses a few small modules here, and should not wait for the rest.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        modules = (
            import_module(f"{__name__}.{part}")
            for part in ("problem", "editing", "fields.text", "format", "record")
        )
        return next(getattr(module, name) for module in modules if hasattr(module, name))


__all__ = ["Draw", "Format", "Problem", "Record", "Subtask", "at_least", "at_most", "declare"]
