"""Solvers by stored tests, for the terminal."""

from collections import Counter
from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from harness.jobs.outcome import Outcome
from harness.model.standing import Mark, Standing, Status
from harness.model.verdict import Verdict
from harness.reporting.machine import shown_path
from harness.reporting.screen import say
from harness.reporting.summary import print_table, show_notes
from harness.reporting.text import count_of

MOST_TEST_ROWS, MOST_GROUP_COLUMNS = 30, 12
SHORT = {
    Verdict.WRONG_ANSWER: "WA",
    Verdict.RUNTIME_ERROR: "RE",
    Verdict.TIMEOUT: "TLE",
    Verdict.MEMORY_LIMIT: "MLE",
    Verdict.OUTPUT_LIMIT: "OLE",
    Verdict.FLAKY: "flaky",
}
CHIEF_VERDICTS = (Verdict.WRONG_ANSWER, Verdict.RUNTIME_ERROR, Verdict.TIMEOUT)
STYLES = {Status.PASSED: "green", Status.CAUGHT: "green"}


def show_marks(console: Console, outcome: Outcome) -> None:
    marks, standings = outcome.marks, outcome.standings
    if not standings:
        return
    console.print()
    tests = list(dict.fromkeys(mark.test for mark in marks))
    if len(tests) <= MOST_TEST_ROWS and len(standings) <= 3 and not any(s.expected for s in standings):
        rows: list[list[str | Text]] = [
            [test, *(_cell([m for m in marks if (m.test, m.solver) == (test, s.solver)]) for s in standings)]
            for test in tests
        ]
        print_table(console, ("test", *(standing.solver for standing in standings)), rows)
    else:
        _show_groups(console, outcome)
    show_notes(console, outcome.notes)
    show_survivors(console, outcome, "")
    counts = f"{count_of(len(standings), 'solution')} on {count_of(len(tests), 'test')}"
    counts = f"{outcome.name}, {counts} in {outcome.seconds:.2f} s"
    if outcome.status == "agreed" and outcome.leads:
        say(console, f"NO FINDING, BUT LEADS TO CHECK: {counts}", "bold yellow")
    elif outcome.status == "agreed":
        say(console, f"PASSED: {counts}", "bold green")
    else:
        say(console, f"{outcome.status.upper()}: {counts}", "bold red")


def _show_groups(console: Console, outcome: Outcome) -> None:
    groups = list(dict.fromkeys(mark.group for mark in outcome.marks))
    columns = {group: [group] for group in groups} if len(groups) <= MOST_GROUP_COLUMNS else {"all": groups}
    rows: list[list[str | Text]] = []
    for standing in outcome.standings:
        own = [mark for mark in outcome.marks if mark.solver == standing.solver]
        cells = [_cell([mark for mark in own if mark.group in among]) for among in columns.values()]
        rows.append([standing.solver, _filed(standing), *cells, _status(standing)])
    print_table(console, ("solution", "filed as", *columns, "result"), rows)


def _cell(marks: Sequence[Mark]) -> Text:
    """Such as "AC 0.02s", or "2 WA, 1 RE 0.40s", with the longest time."""
    if not marks:
        return Text("-", "dim")
    failed = Counter(mark.verdict for mark in marks if mark.verdict)
    words = [SHORT[verdict] if len(marks) == 1 else f"{n} {SHORT[verdict]}" for verdict, n in failed.items()]
    passed = "AC" if all(mark.is_judged for mark in marks) else "ran"
    seconds = max(mark.seconds for mark in marks)
    return Text.assemble((", ".join(words) or passed, "red" if failed else "green"), f" {seconds:.2f}s")


def _filed(standing: Standing) -> str:
    """Where a format has no word for the memory or output limit, those go with another verdict."""
    chief = [verdict for verdict in standing.expected if verdict in CHIEF_VERDICTS]
    if len(chief) == len(CHIEF_VERDICTS):
        return "rejected"
    return "/".join(SHORT[verdict] for verdict in chief or standing.expected) or "right"


def _status(standing: Standing) -> Text:
    return Text(standing.status.replace("-", " "), STYLES.get(standing.status, "bold red"))


def show_standings(console: Console, outcome: Outcome) -> None:
    """After a search of a package."""
    if not outcome.standings:
        return
    rows: list[list[str | Text]] = [
        [
            each.solver,
            _filed(each),
            _status(each),
            each.verdict or "",
            shown_path(each.input) if each.input else "",
        ]
        for each in outcome.standings
    ]
    console.print()
    print_table(console, ("solution", "filed as", "result", "verdict", "input"), rows)
    show_survivors(console, outcome, ", and the search found no input that does")


def show_survivors(console: Console, outcome: Outcome, ending: str) -> None:
    for standing in outcome.standings:
        lack = f"{standing.solver} is filed as {_filed(standing)}, but no stored test shows that"
        if standing.status is Status.SURVIVED:
            say(console, f"{lack}{ending}.", "bold red")
        elif standing.status is Status.CAUGHT_BY_SEARCH:
            say(console, f"{lack}; the input above does.", "bold red")
