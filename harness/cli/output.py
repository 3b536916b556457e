"""How a command's results reach the user: on the screen, or as JSON."""

import json
from argparse import Namespace
from collections.abc import Sequence

from harness.jobs.outcome import Outcome, Result
from harness.model.target import Target
from harness.reporting import machine
from harness.reporting.progress import Progress
from harness.reporting.screen import make_console, say
from harness.reporting.summary import show_roles


class Output(Progress):
    def __init__(self, arguments: Namespace, alone: bool = True) -> None:
        """`alone` says that there is one target."""
        console = make_console()
        console.quiet = self._as_json = arguments.json
        super().__init__(console)
        self._strict, self._alone = arguments.strict, alone

    def building(self, target: Target) -> None:
        if self._alone:
            show_roles(self.console, target)
        super().building(target)

    def finished(self, outcome: Outcome) -> None:
        if outcome.error:
            name = "" if self._alone else f"{outcome.name}: "
            say(make_console(stderr=True), f"error: {name}{outcome.error}", "red")

    def finish(self, outcomes: Sequence[Outcome], **more: object) -> int:
        """Returns the exit code."""
        result = Result(outcomes, self._strict)
        if self._as_json:
            print(json.dumps(machine.as_json(result) | more), flush=True)
        return result.exit_code
