"""Each command's description and flags. `NAME_flags` belongs to the module NAME, which has `execute`."""

from argparse import ArgumentParser
from functools import partial

from harness.cli.flags import (
    add_common,
    add_programs,
    add_rules,
    add_search,
    add_shrink_time,
    duration,
    number,
    size,
)
from harness.model.defaults import DEFAULT_NIGHT_HOURS, DEFAULT_SEARCH_SECONDS, MOST_TABLE_CELLS


def run_flags(parser: ArgumentParser) -> None:
    """Search for an input on which a solution fails, shrink it, show it and save it."""
    parser.add_argument("targets", metavar="TARGET", nargs="*", help="a folder, a problem or a solution")
    add_search(parser, f"{DEFAULT_SEARCH_SECONDS:g}s")
    parser.add_argument("--watch", action="store_true", help="search again whenever a source is saved")
    parser.add_argument("--export", metavar="DIR", help="also write each new failing input as .in and .ans")
    add_common(parser)
    add_programs(parser)
    add_rules(parser)


def test_flags(parser: ArgumentParser) -> None:
    """Run every solution on every stored test, and hold it to the verdict that it is filed under."""
    parser.add_argument("targets", metavar="TARGET", nargs="*", help="a folder, a package or a problem")
    parser.add_argument("--lazy", action="store_true", help="stop a solution once its result is known")
    add_shrink_time(parser)
    add_common(parser)
    add_programs(parser)
    add_rules(parser)


def repro_flags(parser: ArgumentParser) -> None:
    """Run a saved finding again on today's sources: exit 1 while it fails, 0 once it is fixed."""
    parser.add_argument("id", metavar="ID", nargs="?", help="a finding's id or folder (default: the latest)")
    add_common(parser)
    add_programs(parser)
    add_rules(parser)


def shrink_flags(parser: ArgumentParser) -> None:
    """Shrink a failing input from anywhere, such as a judge's test or a hack."""
    parser.add_argument("target", metavar="TARGET", nargs="?", help="a folder or a problem's name")
    parser.add_argument("--input", metavar="FILE", required=True, help="the failing input; - for stdin")
    parser.add_argument("--answer", metavar="FILE", help="its answer, if it is too large for the brute force")
    add_shrink_time(parser)
    parser.add_argument("--time", dest="shrink_time", metavar="T", type=duration, help="the same")
    parser.add_argument("--seed", metavar="N", type=int, help="accepted; shrinking is the same for any seed")
    add_common(parser)
    add_programs(parser)
    add_rules(parser)


def hack_flags(parser: ArgumentParser) -> None:
    """Print a small Python program that prints a finding's input, for a hack that is too long to paste."""
    add = parser.add_argument
    add("id", metavar="ID", nargs="?", help="a finding's id or folder (default: the latest)")
    add("--reports", metavar="DIR", default="reports", help="(default: reports)")


def infer_flags(parser: ArgumentParser) -> None:
    """Write a declaration of the input beside the solution, from the samples or a generator's output."""
    parser.add_argument("target", metavar="TARGET", nargs="?", help="a folder, a problem or a solution")
    add_programs(parser)
    add_rules(parser)


def completion_flags(parser: ArgumentParser) -> None:
    """Print a script that makes a shell complete the commands and flags."""
    parser.add_argument("shell", choices=("bash", "zsh", "fish"))


def new_flags(parser: ArgumentParser) -> None:
    """Add a format, a brute force and a solution to edit, making a workspace if there is none."""
    parser.add_argument("name", metavar="NAME", help="letters, digits, - and _")
    parser.add_argument("--lang", choices=("py", "cpp"), default="py", help="of the solvers (default: py)")
    add = partial(parser.add_mutually_exclusive_group().add_argument, dest="judge", action="store_const")
    add("--checker", const="checker", help="add a checker, for a problem with several right answers")
    add("--interactor", const="interactor", help="make it an interactive problem, with an interactor")


def list_flags(parser: ArgumentParser) -> None:
    """List the workspace's and the built-in problems, with their solvers and generator families."""
    parser.add_argument("names", metavar="PROBLEM", nargs="*", help="show only these, in detail")
    parser.add_argument("--json", action="store_true", help="print one JSON object and nothing else")


def gen_flags(parser: ArgumentParser) -> None:
    """Print an input. The same flags and seed give the same input."""
    add = parser.add_argument
    add("target", metavar="TARGET", nargs="?", help="a folder or a problem's name")
    add("--family", metavar="F", help="a family or hand-made case that `duipai list` names (default: random)")
    add("--seed", metavar="N", type=int, help="(default: new each time)")
    add(
        "--size",
        metavar="[FIELD=]N",
        type=size,
        action="append",
        default=[],
        help="the main size, or a named field's; may repeat (default: up to the brute force's sizes)",
    )
    add("--max", action="store_true", help="the official maximum, in every size that --size leaves open")
    add(
        "--gen",
        dest="generators",
        action="append",
        metavar="G",
        help="prints an input; gets a seed as its last argument; may repeat",
    )


def solve_flags(parser: ArgumentParser) -> None:
    """Answer the input on stdin. Nothing but the answer goes to stdout."""
    add = parser.add_argument
    add("target", metavar="TARGET", nargs="?", help="a folder or a problem's name")
    add("--solver", metavar="NAME", default="fast", help="fast (the default), brute, or a file's name")
    add("--input", metavar="FILE", default="-", help="read this instead of stdin")
    add("--no-validate", action="store_true", help="pass on an input that breaks the declared format")
    add_programs(parser)
    add_rules(parser)


def table_flags(parser: ArgumentParser) -> None:
    """Show a solver's answers over one or two ranges of parameters, and mark where another solver differs."""
    add = parser.add_argument
    add(
        "words",
        metavar="[TARGET] NAME=VALUES",
        nargs="*",
        help=f"values are 1..20, 0..100:5, 2,3,5 or one number; at most {MOST_TABLE_CELLS:,} cells in all",
    )
    add("--solver", metavar="NAME", help="whose answers to show (default: brute if there is one, else fast)")
    add("--against", metavar="NAME", help="mark the cells where this solver differs, and exit with 1")
    add("--template", metavar="TEXT", help=r"the input, such as '1\n{n} {m}'; loose files need one")
    add("--csv", action="store_true", help="one row for each cell")
    add_programs(parser)
    add_rules(parser)


def promote_flags(parser: ArgumentParser) -> None:
    """Keep a finding as a regression beside its problem, where `run` and pytest try it first."""
    add = parser.add_argument
    add("id", metavar="ID", nargs="?", help="a finding's id or folder (default: the latest)")
    add("--name", metavar="NAME", help="of the two files (default: the finding's id)")
    add("--to", metavar="PROBLEM", help="the workspace's problem that gets it (default: its own)")
    add("--reports", metavar="DIR", default="reports", help="(default: reports)")


def limits_flags(parser: ArgumentParser) -> None:
    """Run each solution at growing sizes, and show its time, memory, growth and subtasks."""
    add = parser.add_argument
    add("targets", metavar="TARGET", nargs="*", help="a folder or a problem's name")
    add("--time", metavar="T", type=duration, help="begin no input after this long (default: no end)")
    add("--seed", metavar="N", type=int, help="repeats a run's inputs (default: new each time)")
    add("--max-size", metavar="N", type=number(int, 1), help="the largest value of {size} in --gen")
    add_shrink_time(parser)
    add_common(parser)
    add_programs(parser)
    add_rules(parser)


def nightly_flags(parser: ArgumentParser) -> None:
    """Search many targets unattended, remember what was found, and leave a report for the morning."""
    parser.add_argument("targets", metavar="TARGET", nargs="*", help="a folder or a problem's name")
    add_search(parser, f"{DEFAULT_NIGHT_HOURS}h")
    add_common(parser)
    add_programs(parser)
    add_rules(parser)


def report_flags(parser: ArgumentParser) -> None:
    """Write index.html, junit.xml and summary.md from the nights and findings in the reports folder."""
    add_common(parser)
