"""Show a solver's answers over one or two ranges of parameters, and mark where another solver differs."""

import math
import os
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from itertools import product

from harness.cli import options, picking
from harness.cli.table_output import Sheet, show_grid, show_legend, write_csv
from harness.jobs.table import Cell, CellState, fill
from harness.judging.built import declared_problem
from harness.model.defaults import DEFAULT_SECONDS, MOST_TABLE_CELLS
from harness.model.errors import DuipaiError, InvalidInput
from harness.model.spelling import suggestion
from harness.model.target import Target, as_typed
from harness.reporting.screen import make_console
from harness.search.pool import WorkerPool
from harness.targets.choosing import Flags

NUMBER = r"-?\d{1,100}"
RANGE = re.compile(rf"({NUMBER})\.\.({NUMBER})(?::([1-9]\d{{0,100}}))?")
PLACEHOLDER = re.compile(r"\{([^{}\s]+)\}")
Ranges = dict[str, list[int]]
Builder = Callable[[Mapping[str, int]], bytes]


def execute(arguments: Namespace) -> int:
    places = [word for word in arguments.words if "=" not in word]
    if len(places) > 1:
        raise DuipaiError(f"{places[1]!r} is not a range; write one like n=1..20")
    ranges = _ranges([word for word in arguments.words if "=" in word])
    with redirect_stdout(sys.stderr):  # a declaration may print
        sheet = _sheet(arguments, places[0] if places else None, ranges)
    if arguments.csv:
        write_csv(sheet)
    else:
        show_grid(make_console(), sheet)
    show_legend(make_console(stderr=arguments.csv), sheet)
    states = {cell.state for cell in sheet.cells}
    if CellState.DIFFERS in states:
        return 1
    return 2 if CellState.UNANSWERED in states else 0


def _ranges(words: Sequence[str]) -> Ranges:
    ranges: Ranges = {}
    for name, _, values in (word.partition("=") for word in words):
        if name in ranges:
            raise DuipaiError(f"{name} is given twice")
        ranges[name] = _values(name, values)
    if len(varying := [name for name, values in ranges.items() if len(values) > 1]) > 2:
        raise DuipaiError(f"a table has one or two ranges, but {', '.join(varying)} all vary")
    _require_few(math.prod(map(len, ranges.values())))
    return ranges


def _values(name: str, text: str) -> list[int]:
    values: list[int] = []
    for part in text.split(","):
        found = RANGE.fullmatch(f"{part}..{part}" if re.fullmatch(NUMBER, part) else part)
        if not (found and name):
            raise DuipaiError(f"{name}={text} is not a range such as n=1..20, n=0..100:5 or n=2,3,5")
        first, last, step = int(found[1]), int(found[2]), int(found[3] or 1)
        if first > last:
            raise DuipaiError(f"{name}={text} is empty: a range goes upwards")
        _require_few(len(values) + (last - first) // step + 1)
        values += range(first, last + 1, step)
    return list(dict.fromkeys(values))


def _require_few(cells: int) -> None:
    if cells > MOST_TABLE_CELLS:
        raise DuipaiError(f"that makes {cells:,} cells, and a table holds at most {MOST_TABLE_CELLS:,}")


def _sheet(arguments: Namespace, place: str | None, ranges: Ranges) -> Sheet:
    flags, against = options.flags_of(arguments), [arguments.against] if arguments.against else []
    shown = arguments.solver
    if shown is None:
        has_brute = picking.choose_solvers(place, [], flags)[0].reference is not None
        shown = picking.BRUTE if has_brute and against != [picking.BRUTE] else picking.FAST
    target, solvers = picking.choose_solvers(place, [shown, *against], flags)
    if len(set(solvers)) < len(solvers):
        raise DuipaiError(f"{solvers[0].name} would be compared with itself; pass another --solver")
    build = _builder(target, arguments.template, ranges)
    cells = [_cell(build, dict(zip(ranges, values, strict=True))) for values in product(*ranges.values())]

    alone = replace(
        picking.reduced_to(target, solvers[1:]), reference=solvers[0], validators=target.validators
    )
    problem = declared_problem(target) if against else None
    if against and (target.checker or (problem and problem.checker)):
        alone = replace(alone, checker=target.checker, declaration=target.declaration)
    # A brute force runs out of time on part of most tables, so a cell gets little unless a flag says more.
    limit = {"time_limit": min(DEFAULT_SECONDS, target.rules.time_limit)}
    with WorkerPool(Flags(rules=limit | flags.rules).apply(alone), 1) as pool:
        pool.call(lambda worker: fill(worker.verifier(), cells)).result()
        names = [solvers[0].name, *pool.built.solvers]
    if all(cell.state is CellState.OUTSIDE for cell in cells):
        raise DuipaiError(f"every cell is outside the limits: {cells[0].note}")
    return Sheet(ranges, names, cells)


def _cell(build: Builder, values: dict[str, int]) -> Cell:
    try:
        return Cell(values, build(values))
    except InvalidInput as error:
        return Cell(values, b"", CellState.OUTSIDE, str(error))


def _builder(target: Target, template: str | None, ranges: Ranges) -> Builder:
    problem = declared_problem(target)
    if not ranges:
        known = (
            f"; {target.name} has {', '.join(problem.parameters)}" if problem and problem.parameters else ""
        )
        raise DuipaiError(f"give one or two ranges, such as n=1..20{known}")
    if template is None:
        if problem:
            return problem.build
        example = " ".join(f"{{{name}}}" for name in ranges)
        raise DuipaiError(f"loose files have no declared format; give the input as in --template '{example}'")
    used = PLACEHOLDER.findall(template)
    for name in used:
        if name not in ranges:
            raise DuipaiError(f"the template's {{{name}}} has no values{suggestion(name, ranges)}")
    for name in ranges:
        if name not in used:
            raise DuipaiError(f"the template has no {{{name}}}")
    lines = template.replace(r"\n", "\n")

    def build(values: Mapping[str, int]) -> bytes:
        text = as_typed(os.fsencode(PLACEHOLDER.sub(lambda found: str(values[found[1]]), lines)))
        return problem.canonical(text) if problem else text

    return build
