"""Search many targets unattended, remember what was found, and leave a report for the morning."""

import signal
import time
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from harness.cli import options
from harness.cli.output import Output
from harness.jobs.nightly.loop import NightResult, run_night
from harness.jobs.nightly.rows import State
from harness.jobs.nightly.store import Store
from harness.jobs.nightly.turns import NightObserver
from harness.jobs.outcome import Outcome, Result, Settings
from harness.model.defaults import DEFAULT_NIGHT_HOURS
from harness.model.errors import DuipaiError
from harness.model.finding import Finding
from harness.reporting import machine
from harness.reporting.night.files import outdate_reports, write_reports
from harness.reporting.progress import Progress
from harness.reporting.screen import headline, repro_command, say
from harness.reporting.summary import show_overview
from harness.sources.source import Budget
from harness.targets.choosing import choose

REFRESH_SECONDS = 300


class Watcher(Progress, NightObserver):
    """Shows new findings as they come, and keeps the reports fresh in case the night is killed."""

    def __init__(self, output: Output, store: Store, settings: Settings) -> None:
        super().__init__(output.console)
        self._store, self._settings = store, settings
        self._refresh_at = 0.0

    def began(self) -> None:
        outdate_reports(self._settings)

    def starting(self, name: str, work: str) -> None:
        self.show(f"{name}: {work}")

    def found(self, finding: Finding) -> None:
        self._refresh_at = 0.0
        super().found(finding)

    def progressed(self) -> None:
        if time.monotonic() >= self._refresh_at:
            with suppress(DuipaiError):  # the last attempt, in the morning, is the one that must be told
                write_reports(self._store, self._settings)
            self._refresh_at = time.monotonic() + REFRESH_SECONDS

    def closing(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):  # a second Ctrl-C must not cost the reports
            signal.signal(number, signal.SIG_IGN)


def execute(arguments: Namespace) -> int:
    flags, request = options.flags_of(arguments), options.search_request_of(arguments)
    settings, output = request.settings, Output(arguments, alone=False)
    if request.budget == Budget():
        request = replace(request, budget=Budget(DEFAULT_NIGHT_HOURS * 3600))
    try:
        choices, store = choose(arguments.targets, flags, Path.cwd()), Store(settings.reports)
    except (DuipaiError, OSError) as error:
        outdate_reports(settings, f"The latest night could not start: {error}")
        raise
    with store:
        with Watcher(output, store, settings) as watcher:
            result = run_night(choices, flags, request, store, watcher)
        page = None
        try:
            page = machine.shown_path(write_reports(store, settings)[0])
        except DuipaiError as error:
            result.error = "\n".join(filter(None, [result.error, str(error)]))
    _show(output, result, page)
    whole = Outcome("nightly", error=result.error, interrupted=result.interrupted)
    return output.finish([*result.outcomes, whole], **_additions(result), report=page)


def _show(output: Output, result: NightResult, page: str | None) -> None:
    for outcome in result.outcomes:
        output.finished(outcome)
    show_overview(output.console, result.outcomes)
    for group in result.groups:
        finding, is_open = group.finding, group.first.state is State.OPEN
        kind = " lead" if finding.is_lead else ""
        line = f"{group.standing([result.night])}{kind}: {finding.target.name}: {headline(finding)}"
        say(
            output.console,
            f"{line}; {repro_command(finding)}" if is_open else line,
            "red" if is_open else "green",
        )
    output.finished(Outcome("nightly", error=result.error))
    if result.interrupted:
        say(output.console, "Interrupted before the night was over.", "yellow")
    if page:
        say(output.console, f"Report: {page}")


def _additions(result: NightResult) -> dict[str, object]:
    """To the JSON object of `run`."""
    standings = {group.finding.id: group.standing([result.night]) for group in result.groups}
    described = machine.as_json(Result(result.outcomes))
    return {
        "findings": [each | {"state": standings.get(each["id"], "new")} for each in described["findings"]],
        "leads": [each | {"state": standings.get(each["id"], "new")} for each in described["leads"]],
        "problems": described["problems"],
        "fixed": [group.finding.id for group in result.groups if group.first.state is State.FIXED],
        "night": result.night,
    }
