"""duipai.toml: languages, and the roles and rules of a folder or of its problems."""

from pathlib import Path
from typing import Any

import platformdirs

from harness.model.errors import DuipaiError
from harness.model.rules import RULE_NAMES
from harness.model.spelling import unknown
from harness.model.target import PLURAL_ROLES
from harness.programs.languages import SETTINGS_FILE, Overrides, read_overrides, read_settings
from harness.targets.flags import ROLE_FLAGS, Flags
from harness.targets.names import key

Table = dict[str, Any]
# Each key but the last is a flag's name.
FIELDS = {flag: role for role, flag in ROLE_FLAGS.items()} | {n.replace("_", "-"): n for n in RULE_NAMES}
FIELDS["samples"] = "tests"


def settings_folders(*folders: Path) -> list[Path]:
    return [Path(platformdirs.user_config_dir("duipai")), *dict.fromkeys(folders)]


def overrides_for(*folders: Path) -> Overrides:
    for folder in settings_folders(*folders):
        _tables(folder)  # a misspelt [languages] must not pass in silence
    return read_overrides(settings_folders(*folders))


def stated_problems(folder: Path) -> list[str]:
    return [name for name in _tables(folder) if name]


def stated_flags(folder: Path, problem: str = "") -> Flags:
    """What a folder's own file says of a problem in it, or of the whole folder."""
    tables = {key(name): table for name, table in _tables(folder).items()}
    try:
        return Flags.of(tables[""] | tables.get(key(problem), {}), folder)
    except DuipaiError as error:
        raise DuipaiError(f"{folder / SETTINGS_FILE}: {error}") from None


def _tables(folder: Path) -> dict[str, Table]:
    """By problem, with the top level under the empty name."""
    path = folder / SETTINGS_FILE
    top = read_settings(path)
    top.pop("languages", None)
    problems = top.pop("problems", {})
    if not (isinstance(problems, dict) and all(isinstance(table, dict) for table in problems.values())):
        raise DuipaiError(f"{path}: `problems` holds a table for each problem, such as [problems.A]")
    try:
        return {name: dict(map(_field, table.items())) for name, table in (problems | {"": top}).items()}
    except DuipaiError as error:
        raise DuipaiError(f"{path}: {error}") from None


def _field(item: tuple[str, Any]) -> tuple[str, Any]:
    flag, value = item
    name = FIELDS.get(flag.replace("_", "-"))
    if name is None and isinstance(value, dict):
        raise DuipaiError(f"[{flag}] is neither [languages.NAME] nor [problems.NAME]")
    if name is None:
        raise DuipaiError(unknown("key", flag, FIELDS))
    if name not in ROLE_FLAGS:
        if isinstance(value, bool) != (name in ("sanitize", "tests")):
            raise DuipaiError(f"`{flag}` cannot be {value!r}")
        return name, value
    if value is False:
        return name, value
    texts = value if isinstance(value, list) and name in PLURAL_ROLES else [value]
    if not (texts and all(isinstance(text, str) and text.strip() for text in texts)):
        raise DuipaiError(f"`{flag}` must be a file or a command in quotes, or false for none")
    return name, texts if name in PLURAL_ROLES else value
