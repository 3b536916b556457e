"""The flags that several commands share."""

import math
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any, TypeVar

from harness.findings.shrink import DEFAULT_SHRINK_SECONDS
from harness.jobs.run import Settings
from harness.model.errors import DuipaiError
from harness.model.rules import COMPARISONS, DEFAULT_MEGABYTES, DEFAULT_SECONDS, PROTOCOLS, RULE_NAMES, Rules
from harness.model.run import OUTPUT_LIMIT
from harness.model.spec import parse_spec
from harness.model.target import SINGLE_ROLES
from harness.programs import system
from harness.targets.choosing import Flags

N = TypeVar("N", int, float)
MOST_JOBS = 512


def number(kind: Callable[[str], N], least: float, most: float = 1e15) -> Callable[[str], N]:
    def read(text: str) -> N:
        with suppress(ValueError):
            if least <= (value := kind(text)) <= most:
                return value
        raise ArgumentTypeError(
            f"{text!r} is not a{'n integer' if kind is int else ' number'} from {least:g} to {most:g}"
        )

    return read


def duration(text: str, least: float = 1e-3) -> float:
    try:
        seconds = float(text.removesuffix("s"))
    except ValueError:
        import pytimeparse2

        parsed = pytimeparse2.parse(text)
        seconds = parsed if isinstance(parsed, int | float) else math.nan
    if not least <= seconds < math.inf:
        raise ArgumentTypeError(f"{text!r} is not a time such as 30s, 10m or 8h")
    return seconds


def read_text(name: str) -> bytes:
    with nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb") as file:
        text = file.read(OUTPUT_LIMIT)
    name = "the input" if name == "-" else name
    if len(text) == OUTPUT_LIMIT:
        raise DuipaiError(f"{name} is too large: the limit is {OUTPUT_LIMIT >> 20} MB")
    if b"\0" in text:
        raise DuipaiError(f"{name} holds NUL bytes, as UTF-16 does; save it as UTF-8")
    return text


def add_programs(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(
        "programs (each a source file, an executable or a quoted command)"
    ).add_argument
    add("--gen", dest="generator", metavar="G", help="prints an input; gets a seed as its last argument")
    add("--brute", dest="reference", metavar="B", help="the reference")
    add("--fast", dest="solvers", metavar="F", action="append", help="a solution to test; may repeat")
    add("--checker", metavar="C", help="judges an output, where several are right")
    add("--validator", metavar="V", help="exits with 0 or 42 for a valid input")
    add("--interactor", metavar="I", help="talks to the solution")


def add_rules(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("judging").add_argument
    add("--compare", choices=COMPARISONS, help="how outputs are compared (default: tokens)")
    add(
        "--tolerance",
        metavar="E",
        type=float,
        help="absolute or relative error allowed in reals",
    )
    add("--protocol", choices=PROTOCOLS, help="of the checker and interactor (default: testlib)")
    add(
        "--time-limit",
        metavar="SECONDS",
        type=float,
        help=f"CPU time per run (default: {DEFAULT_SECONDS:g})",
    )
    add(
        "--memory-limit",
        metavar="MB",
        type=int,
        help=f"peak memory per run (default: {DEFAULT_MEGABYTES})",
    )
    add("--sanitize", action="store_true", default=None, help="build C and C++ with ASan and UBSan")
    add("--input-file", metavar="NAME", help="the file that the solvers read, if it is not found by itself")
    add("--output-file", metavar="NAME", help="the file that holds the answer; - for stdout")


def add_common(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--jobs", "-j", metavar="N", type=number(int, 1, MOST_JOBS), help="workers (default: one per core)")
    add("--json", action="store_true", help="print one JSON object and nothing else")
    add(
        "--reports",
        metavar="DIR",
        type=Path,
        default=Path("reports"),
        help="where results go (default: reports)",
    )


def add_search(parser: ArgumentParser, default_time: str) -> None:
    add = parser.add_argument
    add(
        "--time",
        metavar="T",
        type=duration,
        help=f"search time in all: 30s, 10m, 8h (default: {default_time})",
    )
    add("--cases", metavar="N", type=number(int, 1), help="cases for each target")
    add("--seed", metavar="N", type=int, help="repeats a run's inputs (default: new each time)")
    add("--scheduler", metavar="ADDRESS", help="run the batches on a Dask cluster")
    add_shrink_time(parser)


def add_shrink_time(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--shrink-time",
        metavar="T",
        type=lambda text: duration(text, 0),
        default=DEFAULT_SHRINK_SECONDS,
        help=f"the most time to spend on shrinking one failure (default: {DEFAULT_SHRINK_SECONDS:g}s)",
    )


def flags_of(arguments: Namespace) -> Flags:
    given = {key: value for key, value in vars(arguments).items() if value is not None}
    programs: dict[str, Any] = {
        role: parse_spec(given[role], Path.cwd()) for role in SINGLE_ROLES if role in given
    }
    if "solvers" in given:
        programs["solvers"] = tuple(parse_spec(text, Path.cwd()) for text in given["solvers"])
    rules = {name: given[name] for name in RULE_NAMES if name in given}
    Rules().overridden(rules)  # refuse a bad flag once, before any target is read
    return Flags(programs, rules)


def settings_of(arguments: Namespace) -> Settings:
    shrink_seconds = getattr(arguments, "shrink_time", DEFAULT_SHRINK_SECONDS)
    return Settings(arguments.reports, Path.cwd(), arguments.jobs or system.core_count(), shrink_seconds)


def seed_of(arguments: Namespace) -> int:
    seed: int | None = arguments.seed
    return int.from_bytes(os.urandom(4)) >> 1 if seed is None else seed
