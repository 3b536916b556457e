"""Search many targets unattended, remember what was found, and leave a report for the morning."""

import signal
import time
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from harness.cli import options
from harness.cli.output import Output
from harness.jobs.nightly.loop import NightResult, run_night
from harness.jobs.nightly.rows import State
from harness.jobs.nightly.store import Store
from harness.jobs.nightly.turns import NightObserver, NightSettings
from harness.jobs.run import Outcome, Settings
from harness.model.errors import DuipaiError
from harness.model.finding import Finding
from harness.reporting import machine
from harness.reporting.night.files import outdate_reports, write_reports
from harness.reporting.progress import Progress
from harness.reporting.screen import headline, repro_command, say, show_finding
from harness.reporting.summary import show_overview
from harness.search.loop import Budget
from harness.targets.choosing import choose

DEFAULT_HOURS = 8
REFRESH_SECONDS = 300


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("targets", metavar="TARGET", nargs="*", help="a folder or a problem's name")
    options.add_search(parser, f"{DEFAULT_HOURS}h")
    options.add_common(parser)
    options.add_programs(parser)
    options.add_rules(parser)


class Watcher(Progress, NightObserver):
    """Shows new findings as they come, and keeps the reports fresh in case the night is killed."""

    def __init__(self, output: Output, store: Store, settings: Settings) -> None:
        super().__init__(output.console)
        self._console, self._store, self._settings = output.console, store, settings
        self._refresh_at = 0.0

    def began(self) -> None:
        outdate_reports(self._settings)

    def starting(self, name: str, work: str) -> None:
        self.show(f"{name}: {work}")

    def found(self, finding: Finding) -> None:
        self._refresh_at = 0.0
        show_finding(self._console, finding)

    def progressed(self) -> None:
        if time.monotonic() >= self._refresh_at:
            with suppress(DuipaiError):  # the last attempt, in the morning, is the one that must be told
                write_reports(self._store, self._settings)
            self._refresh_at = time.monotonic() + REFRESH_SECONDS

    def closing(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):  # a second Ctrl-C must not cost the reports
            signal.signal(number, signal.SIG_IGN)


def execute(arguments: Namespace) -> int:
    flags, settings, output = (
        options.flags_of(arguments),
        options.settings_of(arguments),
        Output(arguments.json),
    )
    seconds = arguments.time or (None if arguments.cases else DEFAULT_HOURS * 3600)
    orders = NightSettings(
        settings, Budget(seconds, arguments.cases), options.seed_of(arguments), arguments.scheduler
    )
    try:
        choices, store = choose(arguments.targets, flags, Path.cwd()), Store(settings.reports)
    except (DuipaiError, OSError) as error:
        outdate_reports(settings, f"The latest night could not start: {error}")
        raise
    with store:
        with Watcher(output, store, settings) as watcher:
            morning = run_night(choices, flags, orders, store, watcher)
        page = None
        try:
            page = machine.shown_path(write_reports(store, settings)[0])
        except DuipaiError as error:
            morning.error = "\n".join(filter(None, [morning.error, str(error)]))
    _show(output, morning, page)
    whole = Outcome("nightly", error=morning.error, interrupted=morning.interrupted)
    return output.finish([*morning.outcomes, whole], **_additions(morning), report=page)


def _show(output: Output, morning: NightResult, page: str | None) -> None:
    for outcome in morning.outcomes:
        output.show(Outcome(outcome.name, error=outcome.error), named=True)
    show_overview(output.console, morning.outcomes)
    for bug in morning.bugs:
        finding, is_open = bug.finding, bug.first.state is State.OPEN
        line = f"{bug.standing([morning.night])}: {finding.target.name}: {headline(finding)}"
        say(
            output.console,
            f"{line}; {repro_command(finding)}" if is_open else line,
            "red" if is_open else "green",
        )
    output.show(Outcome("nightly", error=morning.error))
    if morning.interrupted:
        say(output.console, "Interrupted before the night was over.", "yellow")
    if page:
        say(output.console, f"Report: {page}")


def _additions(morning: NightResult) -> dict[str, object]:
    """To the JSON object of `run`."""
    standings = {bug.finding.id: bug.standing([morning.night]) for bug in morning.bugs}
    result = machine.as_json(morning.outcomes)
    return {
        "findings": [each | {"state": standings.get(each["id"], "new")} for each in result["findings"]],
        "problems": result["problems"],
        "fixed": [bug.finding.id for bug in morning.bugs if bug.first.state is State.FIXED],
        "night": morning.night,
    }
