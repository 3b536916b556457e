"""Languages as data: the built-in table, and what users' duipai.toml files change in it."""

import json
import re
import shutil
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any

from harness.model.errors import DuipaiError
from harness.programs import system

SETTINGS_FILE = "duipai.toml"
SYSTEMS = ("windows", "macos")
Overrides = dict[str, dict[str, Any]]


class MissingTool(DuipaiError):
    """A language's compiler or interpreter is not installed."""


@dataclass(frozen=True)
class Language:
    name: str
    suffixes: Sequence[str]
    run: Sequence[str]
    compile: Sequence[str] = ()
    compiler: str = ""
    interpreter: str = ""
    flags: Sequence[str] = ()
    sanitize: Sequence[str] = ()
    retry: Sequence[Mapping[str, Any]] = ()
    header: str = ""
    host: str = ""
    utf8: bool = False


KEY_TYPES = {f.name: f.type if f.type in (str, bool) else list for f in fields(Language) if f.name != "name"}


@cache
def _built_in() -> Overrides:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    for keys in table.values():
        keys |= {name: keys.pop(name, {}) for name in SYSTEMS}.get(system.NAME, {})
    return table


def read_settings(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig", errors="replace")) if path.is_file() else {}
    except tomllib.TOMLDecodeError as error:
        raise DuipaiError(f"{path}: {error}") from None


def read_overrides(folders: Iterable[Path]) -> Overrides:
    """Merge the settings files of these folders; later ones win."""
    merged: Overrides = {}
    for path in (folder / SETTINGS_FILE for folder in folders):
        table = read_settings(path).get("languages", {})
        if not isinstance(table, dict):
            raise DuipaiError(f"{path}: `languages` holds only [languages.NAME] tables")
        for name, keys in table.items():
            _check(f"{path}: [languages.{name}]", keys)
            merged[name] = merged.get(name, {}) | keys
            if name not in _built_in() and not {"suffixes", "run"} <= merged[name].keys():
                raise DuipaiError(f"{path}: the new language {name} needs `suffixes` and `run`")
    return merged


def _check(place: str, keys: object) -> None:
    if not isinstance(keys, dict):
        raise DuipaiError(f"{place} must be a table")
    for key, value in keys.items():
        if key not in KEY_TYPES:
            raise DuipaiError(f"{place} has no key `{key}`; the keys are {', '.join(KEY_TYPES)}")
        kind = KEY_TYPES[key]
        if not isinstance(value, kind):
            raise DuipaiError(f"{place} `{key}` must be a {kind.__name__}")
        if key == "retry":
            if not all(isinstance(item, dict) and item.keys() == {"when", "flags"} for item in value):
                raise DuipaiError(f"{place} each `retry` needs `when` and `flags`")
        elif isinstance(value, list) and not all(isinstance(item, str) for item in value):
            raise DuipaiError(f"{place} `{key}` must be a list of strings")


def languages(overrides: Overrides) -> dict[str, Language]:
    """By name, the user's first, so that their suffixes win."""
    built_in = _built_in()
    return {n: Language(n, **(built_in.get(n, {}) | overrides.get(n, {}))) for n in (*overrides, *built_in)}


def language_of(path: Path, overrides: Overrides) -> Language | None:
    known = languages(overrides).values()
    suffixes = path.suffix, path.suffix.lower()  # .C is C++, but .PY is .py
    return next((each for suffix in suffixes for each in known if suffix in each.suffixes), None)


def unknown_suffix(path: Path) -> DuipaiError:
    return DuipaiError(
        f"{path.name} is not executable, and no language has the suffix {path.suffix!r}. "
        f"To add one, put this in {SETTINGS_FILE}, with your own commands:\n\n"
        "[languages.mine]\n"
        f"suffixes = [{json.dumps(path.suffix)}]\n"
        'compile = ["COMPILER", "{source}", "-o", "{output}"]\n'
        'run = ["{output}"]\n\n'
        'For an interpreter, leave out `compile` and write run = ["INTERPRETER", "{source}"].'
    )


def find_tool(name: str, needed_by: str) -> str:
    found = shutil.which(name)
    if not found:
        raise MissingTool(f"{needed_by} needs {name}, which is not installed")
    return str(Path(found).absolute())


def fill(template: Sequence[str], flags: Sequence[str], values: Mapping[str, object]) -> list[str]:
    """A command from its template. Other braces, and all text that is put in, stay as they are."""
    command: list[str] = []
    for word in template:
        if word == "{flags}":
            command += flags
        else:
            command.append(re.sub(r"\{(\w+)\}", lambda found: str(values.get(found[1], found[0])), word))
    return command
