"""A filled table as a coloured grid or as CSV."""

import csv
import re
import sys
from dataclasses import dataclass

from rich.console import Console
from rich.text import Text

from harness.jobs.table import Cell, CellState
from harness.model.run import Run
from harness.reporting.screen import MARK, say
from harness.reporting.text import count_of, printable

COLOURS = ("green", "blue", "magenta", "cyan", "yellow", "bright_green", "bright_blue", "bright_magenta")
WIDEST_ANSWER = 24
OUTSIDE, UNANSWERED, DIFFERS = "·", "?", "≠"
PLAIN_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)


@dataclass(frozen=True)
class Sheet:
    ranges: dict[str, list[int]]
    solvers: list[str]
    cells: list[Cell]  # the last range varies fastest


def _answer(run: Run | None) -> str:
    if run is None or run.verdict:
        return ""
    return printable(" ".join(run.output.decode(errors="replace").split()))


def spreadsheet_safe(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula; a leading quote makes it text."""
    is_formula = text.lstrip().startswith(("=", "+", "-", "@")) and not PLAIN_NUMBER.fullmatch(text)
    return f"'{text}" if is_formula else text


def write_csv(sheet: Sheet) -> None:
    rows = [[*sheet.ranges, *sheet.solvers, "note"]]
    for cell in sheet.cells:
        answers = [_answer(run) for run in cell.runs or [None] * len(sheet.solvers)]
        note = ": ".join(filter(None, [cell.state.value, cell.note]))
        rows.append([*map(str, cell.values.values()), *answers, note])
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerows([spreadsheet_safe(printable(text)) for text in row] for row in rows)
    sys.stdout.flush()


def _short(run: Run | None) -> str:
    if run is None or run.verdict:
        return UNANSWERED
    answer = _answer(run) or "(blank)"
    return answer if len(answer) <= WIDEST_ANSWER else answer[: WIDEST_ANSWER - 1] + "…"


def _shown(cell: Cell, colours: dict[str, str]) -> Text:
    if cell.state is CellState.OUTSIDE:
        return Text(OUTSIDE, "dim")
    if cell.state is CellState.DIFFERS:
        return Text(DIFFERS.join(map(_short, cell.runs)), MARK)
    answer = _short(cell.runs[0])
    if cell.state is CellState.UNANSWERED:
        return Text(answer if answer == UNANSWERED else answer + UNANSWERED, "yellow")
    return Text(answer, colours.get(answer, ""))


def show_grid(console: Console, sheet: Sheet) -> None:
    varying = [name for name, values in sheet.ranges.items() if len(values) > 1] or list(sheet.ranges)[:1]
    fixed = [f"{name}={values[0]}" for name, values in sheet.ranges.items() if name not in varying]
    say(console, ", ".join([" against ".join(sheet.solvers), *fixed]), "dim")
    answers = sorted({_short(cell.runs[0]) for cell in sheet.cells if cell.state is CellState.ANSWERED})
    # Colours show a pattern only where the answers are few.
    colours = dict(zip(answers, COLOURS, strict=False)) if len(answers) <= len(COLOURS) else {}
    columns = list(map(str, sheet.ranges[varying[1]])) if len(varying) == 2 else ["answer"]
    rows = [[Text(printable(heading), "bold") for heading in ("\\".join(varying), *columns)]]
    for row, value in enumerate(sheet.ranges[varying[0]]):
        cells = sheet.cells[row * len(columns) : (row + 1) * len(columns)]
        rows.append([Text(str(value), "bold"), *(_shown(cell, colours) for cell in cells)])
    widths = [max(text.cell_len for text in column) for column in zip(*rows, strict=True)]
    for texts in rows:
        line = Text()
        for text, width in zip(texts, widths, strict=True):
            line.append(" " * (width - text.cell_len + bool(line))).append_text(text)
        console.print(line)


def show_legend(console: Console, sheet: Sheet) -> None:
    meanings = {
        CellState.OUTSIDE: (OUTSIDE, "outside the limits", "dim"),
        CellState.UNANSWERED: (UNANSWERED, "without an answer", "yellow"),
        CellState.DIFFERS: (DIFFERS, f"where {sheet.solvers[-1]} differs", "bold red"),
    }
    for state, (sign, meaning, style) in meanings.items():
        if cells := [cell for cell in sheet.cells if cell.state is state]:
            first = cells[0].place + (f" ({cells[0].note})" if cells[0].note else "")
            say(console, f"{sign} {count_of(len(cells), 'cell')} {meaning}; the first is {first}", style)
    answered = sum(cell.state is CellState.ANSWERED for cell in sheet.cells)
    if len(sheet.solvers) == 2 and answered:
        say(console, f"{' and '.join(sheet.solvers)} agree on {count_of(answered, 'cell')}.")
