"""One live line on a terminal while a job runs. When piped there is none."""

import time
from typing import Self

from rich.console import Console
from rich.text import Text

from harness.jobs.outcome import Observer
from harness.model.finding import Finding
from harness.model.target import Target
from harness.reporting.screen import show_finding
from harness.reporting.text import count_of, printable
from harness.search.loop import Search
from harness.shrinking.loop import Shrink

REDRAW_SECONDS = 0.1


class Progress(Observer):
    def __init__(self, console: Console) -> None:
        self.console, self._drawn = console, 0.0
        self._live = None
        if console.is_terminal and not console.quiet:
            from rich.live import Live

            self._live = Live(console=console, auto_refresh=False, transient=True, redirect_stderr=False)

    def __enter__(self) -> Self:
        if self._live:
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            self._live.stop()

    def show(self, line: str) -> None:
        if self._live:
            self._drawn = time.monotonic()
            self._live.update(Text(printable(line), "cyan", no_wrap=True, overflow="ellipsis"), refresh=True)

    def _is_due(self) -> bool:
        return self._live is not None and time.monotonic() - self._drawn > REDRAW_SECONDS

    def building(self, target: Target) -> None:
        self.show(f"{target.name}: building")

    def found(self, finding: Finding) -> None:
        show_finding(self.console, finding)

    def searching(self, search: Search) -> None:
        if self._is_due():
            tally = search.tally
            rate = tally.cases / search.seconds
            line = f"{search.built.target.name}: {count_of(tally.cases, 'case')}, {rate:,.0f} a second"
            failed = f"; {', '.join(sorted(search.failed))} failed" if search.failed else ""
            self.show(f"{line}, {tally.distinct:,} distinct, {search.seconds:.0f} s{failed}")

    def measuring(self, problem: str, what: str) -> None:
        if self._is_due():
            self.show(f"{problem}: measuring {what}")

    def shrinking(self, solver: str, shrink: Shrink) -> None:
        if self._is_due():
            size = count_of(shrink.key[0], "token")
            self.show(
                f"Shrinking {solver}'s input: {size}, {shrink.tried:,} tried (Ctrl-C keeps the best so far)"
            )
