"""An input as a tree of named values, and its way back to text."""

import gc
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from harness.inputs.fields.base import Field, FieldGroup
from harness.model.spelling import unknown


class Entry:
    """One field with its value. The value of a group is a list of records."""

    __slots__ = ("field", "value")

    def __init__(self, field: Field, value: Any) -> None:
        self.field = field
        self.value = value


class Record:
    """The fields of an input, a case or a row, as attributes that can be read and assigned."""

    __slots__ = ("_entries",)
    _entries: list[Entry]

    def __init__(self) -> None:
        object.__setattr__(self, "_entries", [])

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._entry(name).value

    def __setattr__(self, name: str, value: Any) -> None:
        self._entry(name).value = value

    def _entry(self, name: str) -> Entry:
        for entry in self._entries:
            if entry.field.name == name:
                return entry
        raise AttributeError(unknown("field", name, (e.field.name for e in self._entries if e.field.name)))


Changes = Mapping[Entry, Any]


@contextmanager
def collector_paused() -> Iterator[None]:
    """A large input is millions of objects; scanning them for cycles would double the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def entries(record: Record) -> list[Entry]:
    return record._entries


def walk(record: Record) -> Iterator[Entry]:
    """Every entry at any depth, in the order of the text."""
    for entry in record._entries:
        yield entry
        if type(entry.field) is FieldGroup:
            for inner in entry.value:
                if type(inner) is Record:
                    yield from walk(inner)


def end_line(out: list[str]) -> None:
    if out and out[-1] == " ":
        out[-1] = "\n"


def write(out: list[str], field: Field, value: Any) -> None:
    text = field.show(value)
    if not field.inline:
        end_line(out)
        out.append(text)
    elif text:
        out += (text, " ")


def render(record: Record, changes: Changes | None = None) -> bytes:
    """The text of `record`, with the values in `changes` in place of its own."""
    out: list[str] = []
    _render(out, record, changes or {})
    return "".join(out).encode()


def _render(out: list[str], record: Record, changes: Changes) -> None:
    for entry in record._entries:
        field, value = entry.field, changes.get(entry, entry.value)
        if type(field) is not FieldGroup:
            write(out, field, value)
            continue
        end_line(out)
        for inner in value:
            if type(inner) is Record:
                _render(out, inner, changes)
            else:  # a family may give a row as a plain tuple
                out.append(" ".join(map(str, inner)) + "\n")
    end_line(out)
