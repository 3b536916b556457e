"""Time, memory and subtasks, for the terminal and as JSON."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from rich.console import Console
from rich.text import Text

from harness.jobs.limits.growth import Growth
from harness.jobs.limits.results import LimitsResult, LimitsStatus, Point, SolverRuns
from harness.model.verdict import Verdict
from harness.reporting.limits_plot import BROKEN, SHARED, PlotMark, letter, plot
from harness.reporting.machine import shown_path
from harness.reporting.screen import headline, say
from harness.reporting.summary import print_table, show_notes
from harness.reporting.text import count_of, printable

LEAST_SECONDS = 0.001
FLOOR_NOTE = "Peak memory is never below about 10 MB, that of the process which starts the programs."


def describe_growth(growth: Growth, size_name: str) -> str:
    power = f"{size_name}^{growth.exponent or 0:.1f}"
    exponential = f"{growth.base or 0:.3g}^{size_name}"
    return {
        "unknown": "too little signal",
        "polynomial": f"about {power}",
        "exponential": f"exponential, about {exponential}",
        "at-least": f"at least {power}",
        "steep": f"steep: {power} or {exponential}",
    }[growth.kind]


def show_limits(console: Console, result: LimitsResult) -> None:
    solvers = [runs for runs in result.solvers.values() if runs.points]
    if solvers:
        _show_plots(console, result, solvers)
        console.print()
        columns = ("", "solver", "result", f">{result.size_name} up to", ">time", ">memory", "growth")
        rows = ([letter(number), *_row(runs, result)] for number, runs in enumerate(solvers))
        print_table(console, columns, rows)
        say(console, FLOOR_NOTE, "dim")
        for runs in solvers:
            if runs.slowest and runs.slowest_path:
                where = f"{runs.slowest.family}, {result.size_name} {runs.slowest.size:,}"
                say(console, f"Slowest input of {runs.name} ({where}): {shown_path(runs.slowest_path)}")
        if result.subtasks:
            _show_subtasks(console, result)
    show_notes(console, result.outcome.notes)


def show_limits_overview(console: Console, results: Sequence[LimitsResult]) -> None:
    """One row for each solver of several problems."""
    rows: list[list[str | Text]] = []
    for result in results:
        name = result.outcome.name
        if result.outcome.error or not result.solvers:
            rows.append([name, "", Text("error" if result.outcome.error else "not reached", "yellow")])
        for runs in result.solvers.values():
            if runs.points:
                rows.append([name, *_row(runs, result), str(runs.score) if result.subtasks else ""])
    console.print()
    columns = ("problem", "solver", "result", ">up to", ">time", ">memory", "growth", ">score")
    print_table(console, columns, rows)
    say(console, FLOOR_NOTE, "dim")
    show_notes(console, (f"{each.outcome.name}: {note}" for each in results for note in each.outcome.notes))


def show_verdict(console: Console, results: Sequence[LimitsResult]) -> None:
    outcomes = [result.outcome for result in results]
    cases, seconds = sum(each.tally.cases for each in outcomes), sum(each.seconds for each in outcomes)
    covered = f"{count_of(cases, 'input')} in {seconds:.1f} s; seed {outcomes[0].seed}"
    if failed := [headline(finding) for outcome in outcomes for finding in outcome.findings]:
        say(console, f"FAILED: {'; '.join(failed)}. {covered}", "bold red")
    elif any(outcome.error for outcome in outcomes):
        return
    elif all(result.complete for result in results):
        say(console, f"WITHIN LIMITS: {covered}", "bold green")
    else:
        say(console, f"INCOMPLETE: no limit was broken as far as it got. {covered}", "bold yellow")


def as_json(result: LimitsResult) -> dict[str, Any]:
    def solver(runs: SolverRuns) -> dict[str, Any]:
        return {
            "name": runs.name,
            "result": runs.standing,
            "claim": runs.claim,
            "checked_up_to": runs.checked_size,
            "growth": asdict(runs.growth),
            "slowest": runs.slowest
            and point(runs.slowest) | {"input": runs.slowest_path and shown_path(runs.slowest_path)},
            "megabytes": round(max((each.megabytes for each in runs.points), default=0), 1),
            "subtasks": runs.subtasks,
            "score": runs.score if result.subtasks else None,
            "points": list(map(point, result.curves[runs.name])),
        }

    def point(each: Point) -> dict[str, Any]:
        figures = {"seconds": round(each.seconds, 4), "megabytes": round(each.megabytes, 1)}
        return {"size": each.size, "family": each.family, **figures, "verdict": each.verdict}

    return {
        "problem": result.outcome.name,
        "complete": result.complete,
        "size_name": result.size_name,
        "time_limit": result.rules.time_limit,
        "memory_limit": result.rules.memory_limit,
        "solvers": list(map(solver, result.solvers.values())),
    }


def _seconds(value: float) -> str:
    return f"{value:.3g} s" if value >= 0.9995 else f"{1000 * value:.0f} ms"


def _megabytes(value: float) -> str:
    return f"{value:.0f} MB"


def _standing(standing: LimitsStatus | Verdict) -> Text:
    style = {LimitsStatus.PASSED: "green", LimitsStatus.NOT_CLAIMED: "dim"}.get(standing, "yellow")  # type: ignore[arg-type]
    return Text(standing.replace("-", " "), "bold red" if isinstance(standing, Verdict) else style)


def _row(runs: SolverRuns, result: LimitsResult) -> list[str | Text]:
    def worst(value: Callable[[Point], float], label: Callable[[float], str], limit: Verdict) -> str:
        point = max(runs.points, key=value)
        return ">= " * (point.verdict is limit) + label(value(point))

    return [
        runs.name,
        _standing(runs.standing),
        f"{max(point.size for point in runs.points):,}",
        worst(lambda point: point.seconds, _seconds, Verdict.TIMEOUT),
        worst(lambda point: point.megabytes, _megabytes, Verdict.MEMORY_LIMIT),
        describe_growth(runs.growth, result.size_name),
    ]


def _show_plots(console: Console, result: LimitsResult, solvers: Sequence[SolverRuns]) -> None:
    def show(
        title: str,
        value: Callable[[Point], float],
        verdict: Verdict,
        least: float,
        limit: float,
        label: Callable[[float], str],
    ) -> None:
        def marks(runs: SolverRuns) -> list[PlotMark]:
            """The worst family at each size."""
            worst = {point.size: point for point in sorted(runs.points, key=value)}
            worst |= {point.size: point for point in runs.points if point.verdict is verdict}
            return [PlotMark(size, value(point), point.verdict is verdict) for size, point in worst.items()]

        console.print()
        say(console, title, "bold")
        for line in plot(list(map(marks, solvers)), least, limit, label, printable(result.size_name)):
            console.print(line)

    rules = result.rules
    show("CPU time", lambda point: point.seconds, Verdict.TIMEOUT, LEAST_SECONDS, rules.time_limit, _seconds)
    show(
        "Peak memory", lambda point: point.megabytes, Verdict.MEMORY_LIMIT, 1, rules.memory_limit, _megabytes
    )
    key = f"{SHARED} is several solvers; {BROKEN} broke the limit"
    say(console, f"The worst input of each size, on logarithmic scales; {key}.", "dim")


def _show_subtasks(console: Console, result: LimitsResult) -> None:
    def bounds(most: Mapping[str, int]) -> str:
        return ", ".join(f"{name} <= {value}" for name, value in most.items())

    solvers = [*filter(None, [result.reference]), *result.solvers.values()]
    rows: list[list[str | Text]] = [
        [name, bounds(most), str(score), *(_standing(runs.subtasks[name]) for runs in solvers)]
        for name, (score, most) in result.subtasks.items()
    ]
    total = sum(score for score, _ in result.subtasks.values())
    rows.append(["score", "", str(total), *(str(runs.score) for runs in solvers)])
    console.print()
    print_table(console, ("subtask", "bounds", ">points", *(runs.name for runs in solvers)), rows)
