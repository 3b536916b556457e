"""What the formats share: settings files, the verdicts that solutions are filed under, and generators."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from harness.model.errors import DuipaiError
from harness.model.spec import ProgramSpec
from harness.model.target import StoredTest, Target
from harness.model.verdict import Verdict

# Few formats have a word for the limits on memory and output.
WRONG = (Verdict.WRONG_ANSWER, Verdict.OUTPUT_LIMIT)
CRASHES = (Verdict.RUNTIME_ERROR, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT)
SLOW = (Verdict.TIMEOUT,)
REJECTED = tuple(dict.fromkeys((*WRONG, *CRASHES, *SLOW)))
LARGEST_SETTINGS = 4 << 20
NUMBER = re.compile(r"(?:^|(?<==))\d{1,30}$")  # a whole argument, or the value in n=10
MOST_AS_WRITTEN, MOST_SCALED = 8, 24


def unsupported(place: Path, what: str) -> DuipaiError:
    return DuipaiError(f"{place} asks for {what}, which is not supported")


def settings_text(path: Path) -> bytes:
    if path.stat().st_size > LARGEST_SETTINGS:
        raise DuipaiError(f"{path} is larger than {LARGEST_SETTINGS >> 20} MB")
    return path.read_bytes()


def read_yaml(path: Path) -> dict[Any, Any]:
    """A missing or empty file holds no settings."""
    if not path.is_file():
        return {}
    import yaml

    try:
        settings = yaml.safe_load(settings_text(path).decode("utf-8-sig", "replace")) or {}
    except (yaml.YAMLError, RecursionError) as error:
        raise DuipaiError(f"{path} cannot be read: {error}") from None
    if not isinstance(settings, dict):
        raise DuipaiError(f"{path} must hold keys and their values")
    return settings


def program(path: Path, package: Path, **fields: Any) -> ProgramSpec:
    """A program that is named by its file."""
    if not path.exists():
        raise DuipaiError(f"the package {package} lacks {path.name}")
    return replace(ProgramSpec.of_file(path), **fields)


def under_widest_group(target: Target) -> Target:
    """A search takes the flags of the group with the most test data: as a rule, the one with no subtask."""

    def size(test: StoredTest) -> int:
        return test.input.stat().st_size if test.input.is_file() else 1 << 16

    sizes = Counter({test.judging: 0 for test in reversed(target.tests)})  # the last wins a tie
    for test in target.tests:
        sizes[test.judging] += size(test)
    return target.under(sizes.most_common(1)[0][0]) if sizes else target


def searching_with(commands: Iterable[ProgramSpec], can_validate: bool) -> tuple[ProgramSpec, ...]:
    """Generators for a search, from the commands that made the tests.

    Commands that differ only in their numbers become one with ranges, if a validator can sift its inputs.
    """
    commands = list(dict.fromkeys(commands))
    shapes: dict[object, list[ProgramSpec]] = {}
    for command in commands:
        shape = command.path, *(NUMBER.sub("#", word) for word in command.arguments)
        shapes.setdefault(shape, []).append(command)
    scaled = [_with_ranges(alike) for alike in shapes.values()] if can_validate else []
    chosen = dict.fromkeys([*_spread(scaled, MOST_SCALED), *_spread(commands, MOST_AS_WRITTEN)])
    return tuple(replace(spec, name=" ".join([spec.name, *spec.arguments])) for spec in chosen)


def _with_ranges(alike: Sequence[ProgramSpec]) -> ProgramSpec:
    words = []
    for column in zip(*(command.arguments for command in alike), strict=True):
        numbers = [int(found[0]) for found in map(NUMBER.search, column) if found]
        if numbers and (low := min(1, *numbers)) < max(numbers):
            words.append(NUMBER.sub(f"{{{low}..{max(numbers)}}}", column[0]))
        else:
            words.append(column[0])
    return replace(alike[0], arguments=tuple(words))


def _spread(specs: list[ProgramSpec], most: int) -> list[ProgramSpec]:
    """Some of each part of the list, and at least one of each program."""
    firsts = {spec.path: spec for spec in reversed(specs)}
    return list(dict.fromkeys([*reversed(firsts.values()), *specs[:: len(specs) // most + 1]]))
