"""How a command's results reach the user: on the screen, or as JSON."""

import json
from collections.abc import Sequence

from harness.jobs.run import Outcome
from harness.reporting import machine
from harness.reporting.screen import make_console, say, show_finding


class Output:
    def __init__(self, as_json: bool) -> None:
        self.console, self.errors = make_console(), make_console(stderr=True)
        self.console.quiet = self._as_json = as_json

    def show(self, outcome: Outcome, named: bool = False) -> None:
        """An outcome's findings and error."""
        for finding in outcome.findings:
            show_finding(self.console, finding)
        if outcome.error:
            say(self.errors, f"error: {f'{outcome.name}: ' * named}{outcome.error}", "red")

    def finish(self, outcomes: Sequence[Outcome], **more: object) -> int:
        """Returns the exit code."""
        if self._as_json:
            print(json.dumps(machine.as_json(outcomes) | more), flush=True)
        return machine.exit_code(outcomes)
