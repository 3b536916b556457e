"""The flags that several commands share. Help must be instant, so the engine is not imported here."""

import math
import re
from argparse import ArgumentParser, ArgumentTypeError

from harness.model.defaults import (
    COMPARISONS,
    DEFAULT_MEGABYTES,
    DEFAULT_SECONDS,
    DEFAULT_SHRINK_SECONDS,
    PROTOCOLS,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

MOST_JOBS = 512


def number(kind: type[int] | type[float], least: float, most: float = 1e15) -> "Callable[[str], float]":
    def read(text: str) -> float:
        try:
            if least <= (value := kind(text)) <= most:
                return value
        except ValueError:
            pass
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


def size(text: str) -> tuple[str | None, int]:
    found = re.fullmatch(r"(?:(.+)=)?(\d{1,30})(?:e(\d{1,2}))?", text)
    if not found:
        raise ArgumentTypeError(f"{text!r} is not a size such as 1000, 2e5 or n=1000")
    return found[1], int(found[2]) * 10 ** int(found[3] or 0)


def add_programs(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(
        "programs (each a source file, an executable or a quoted command)"
    ).add_argument
    add(
        "--gen",
        dest="generators",
        action="append",
        metavar="G",
        help="prints an input; gets a seed as its last argument, and a number for each {1..9}; may repeat",
    )
    add("--brute", dest="reference", metavar="B", help="the reference")
    add("--fast", dest="solvers", metavar="F", action="append", help="a solution to test; may repeat")
    add("--checker", metavar="C", help="judges an output, where several are right")
    add(
        "--validator",
        dest="validators",
        action="append",
        metavar="V",
        help="exits with 0 or 42 for a valid input",
    )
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
    add("--absolute-tolerance", metavar="E", type=float, help="absolute error allowed in any number")
    add("--relative-tolerance", metavar="E", type=float, help="relative error allowed in any number")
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
    add("--strict", action="store_true", help="exit with 1 for a lead, as for a finding")
    add("--json", action="store_true", help="print one JSON object and nothing else")
    add(
        "--reports",
        metavar="DIR",
        default="reports",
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
    add("--plain", action="store_true", help="only what the generator prints by itself, unsteered")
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
