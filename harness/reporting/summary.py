"""What a search covered, for the terminal."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from harness.jobs.outcome import Outcome
from harness.model.target import Target
from harness.reporting.screen import headline, say
from harness.reporting.text import count_of, printable
from harness.sources.batch import OTHER_ANSWERS

STYLES = {"agreed": "green", "failed": "bold red", "error": "yellow", "lead": "yellow"}


def show_roles(console: Console, target: Target) -> None:
    if target.package:
        counts = f"{count_of(len(target.solvers), 'solution')}, {count_of(len(target.tests), 'test')}"
        say(console, f"{target.name} ({target.package.format}): {counts}", "dim")
        return
    roles = {
        "generator": ", ".join(spec.name for spec in target.generators)
        or (target.declaration and "declared format"),
        "brute force": target.reference and target.reference.name,
        "solution": ", ".join(spec.name for spec in target.solvers),
        "checker": target.checker and target.checker.name,
        "validator": ", ".join(spec.name for spec in target.validators),
        "interactor": target.interactor and target.interactor.name,
    }
    say(
        console,
        f"{target.name}: " + "; ".join(f"{role} {name}" for role, name in roles.items() if name),
        "dim",
    )


def print_table(console: Console, columns: Sequence[str], rows: Iterable[Sequence[str | Text]]) -> None:
    """A column whose heading starts with ">" is aligned right."""
    table = Table(box=box.SIMPLE_HEAD if console.is_terminal else None, show_edge=False, pad_edge=False)
    for column in columns:
        right = column.startswith(">")
        table.add_column(
            Text(printable(column.lstrip(">"))), justify="right" if right else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(cell if isinstance(cell, Text) else Text(printable(cell)) for cell in row))
    console.print(table, soft_wrap=False)


def spread(answers: Counter[str], most: int = 3) -> str:
    """Such as "Yes 62%, No 38%"."""
    total = answers.total()
    common = [item for item in answers.most_common() if item[0] != OTHER_ANSWERS and item[1] >= 0.02 * total][
        :most
    ]
    parts = [f"{_short(answer)} {times / total:.0%}" for answer, times in common if times]
    rest = total - sum(times for _, times in common)
    if not parts:
        return "varied" if total else ""
    return ", ".join([*parts, f"others {rest / total:.0%}"] if rest > 0.005 * total else parts)


def _short(answer: str) -> str:
    return (answer if len(answer) <= 12 else answer[:11] + "…") or "(blank)"


def coverage(outcome: Outcome) -> str:
    tally = outcome.tally
    rate = f", {tally.cases / outcome.seconds:,.0f} a second" if outcome.seconds else ""
    counts = f"{count_of(tally.cases, 'case')} ({tally.distinct:,} distinct)"
    return f"{counts} in {outcome.seconds:.2f} s{rate}; seed {outcome.seed}"


def show_summary(console: Console, outcome: Outcome) -> None:
    tally = outcome.tally
    if outcome.agreed and outcome.sizes:
        rows = [
            (
                name,
                f"{family.cases:,}",
                outcome.sizes[max(family.by_level)] if family.by_level else "",
                spread(family.answers),
            )
            for name, family in tally.families.items()
        ]
        print_table(console, ("family", ">cases", "up to", "answers"), rows)
    if outcome.status == "agreed" and outcome.leads:
        say(
            console,
            f"NO FINDING, BUT {count_of(len(outcome.leads), 'lead').upper()} TO CHECK: {coverage(outcome)}",
            "bold yellow",
        )
    elif outcome.status == "agreed":
        say(console, f"AGREED: {coverage(outcome)}", "bold green")
    elif tally.cases:
        say(
            console,
            f"{'Interrupted after' if outcome.interrupted else 'Searched'} {coverage(outcome)}",
            "dim",
        )
        if outcome.agreed and not outcome.interrupted:
            say(console, f"No failure in {', '.join(outcome.agreed)}.")
    if outcome.agreed and not outcome.findings:
        if outcome.exhausted:
            say(console, f"Exhausted: {outcome.exhausted} agree.")
        if not outcome.sizes and tally.answers:
            say(console, f"Answers: {spread(tally.answers)}", "dim")
        modes = ", ".join(f"{name} {mode}" for name, mode in tally.ran_as.items())
        say(console, f"Ran as: {modes}; {count_of(tally.audits, 'case')} audited in fresh processes", "dim")
    for line in outcome.untested:
        say(console, line)
    show_notes(console, outcome.notes)


def show_notes(console: Console, notes: Iterable[str]) -> None:
    for note in notes:
        say(console, note, "yellow")


def _word(outcome: Outcome) -> str:
    return "lead" if outcome.status == "agreed" and outcome.leads else outcome.status


def show_overview(console: Console, outcomes: Sequence[Outcome]) -> None:
    """One row for each of several problems."""

    def row(outcome: Outcome) -> list[str | Text]:
        detail = (
            "; ".join(map(headline, outcome.findings + outcome.leads))
            or (outcome.error or "").partition("\n")[0]
        )
        tally, result = outcome.tally, Text(_word(outcome), STYLES[_word(outcome)])
        return [
            outcome.name,
            result,
            f"{tally.cases:,}",
            f"{tally.distinct:,}",
            detail or spread(tally.answers, 2),
        ]

    console.print()
    print_table(console, ("problem", "result", ">cases", ">distinct", "answers"), map(row, outcomes))
    for outcome in outcomes:
        for line in outcome.untested:
            say(console, f"{outcome.name}: {line}", "dim")
    show_notes(console, (f"{outcome.name}: {note}" for outcome in outcomes for note in outcome.notes))
    statuses = Counter(map(_word, outcomes))
    cases, seconds = sum(each.tally.cases for each in outcomes), sum(each.seconds for each in outcomes)
    totals = ", ".join(f"{number} {status}" for status, number in statuses.items())
    style = (
        "bold green"
        if statuses.keys() == {"agreed"}
        else "bold red"
        if "failed" in statuses
        else "bold yellow"
    )
    say(console, f"{totals}: {count_of(cases, 'case')} in {seconds:.1f} s; seed {outcomes[0].seed}", style)
