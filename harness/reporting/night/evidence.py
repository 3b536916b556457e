"""One bug as the reports show it: short excerpts that are safe as text."""

from dataclasses import dataclass
from functools import cached_property

from harness.inputs.picture import Picture
from harness.jobs.nightly.ledger import FindingGroup
from harness.jobs.nightly.rows import State
from harness.model.errors import DuipaiError
from harness.model.finding import Finding, Validity
from harness.reporting.difference import Difference, first_difference
from harness.reporting.screen import VOUCHED, headline, repro_command
from harness.reporting.text import count_of, excerpt, printable, shrunk_size

LINES = 30
FILES = ("input.txt", "expected.txt", "output.txt", "original.txt", "stderr.txt", "dialogue.txt")
LARGEST_DRAWN = 20_000  # bytes of input


@dataclass(frozen=True)
class Pane:
    title: str
    detail: str
    before: str
    marked: str = ""  # the first difference
    after: str = ""

    @property
    def text(self) -> str:
        return (self.before + self.marked + self.after).removesuffix("\n")


@dataclass(frozen=True)
class Evidence:
    group: FindingGroup
    standing: str
    problem: str

    @property
    def finding(self) -> Finding:
        return self.group.finding

    @property
    def label(self) -> str:
        """The standing, worded for a lead if it is one."""
        if not self.finding.is_lead:
            return self.standing
        return "open lead" if self.standing == "still failing" else f"{self.standing} lead"

    @property
    def is_open(self) -> bool:
        return self.group.first.state is State.OPEN

    @property
    def status(self) -> str:
        """That of a problem with nothing else to report."""
        if self.is_open:
            return "lead" if self.finding.is_lead else "failed"
        return "agreed" if self.standing == "fixed" else "not run"

    @property
    def files(self) -> dict[str, str]:
        """The whole texts, each with its path from the reports folder."""
        folder = self.group.entries[0].folder
        return {
            name: f"{folder.parent.name}/{folder.name}/{name}" for name in FILES if (folder / name).exists()
        }

    @cached_property
    def difference(self) -> Difference | None:
        return first_difference(self.finding)

    @property
    def headline(self) -> str:
        return headline(self.finding)

    @property
    def command(self) -> str:
        return repro_command(self.finding)

    @cached_property
    def panes(self) -> list[Pane]:
        """The input, then the outputs that there are."""
        finding, failure = self.finding, self.finding.failure
        size = shrunk_size(failure.input, finding.original)
        return [Pane("input", size, _head(failure.input)), *self._outputs()]

    def _outputs(self) -> list[Pane]:
        failure, target = self.finding.failure, self.finding.target
        expected, output = failure.expected, failure.run.output
        if expected is None or target.interactor:
            return [Pane("got", failure.program, _head(output))] if output else []
        source = (
            target.reference.name if target.reference and not failure.origin.answer_given else "known answer"
        )
        sides = ("expected", source, expected), ("got", failure.program, output)
        if self.difference is None:
            return [Pane(title, detail, _head(text)) for title, detail, text in sides]
        return [
            Pane(title, detail, *parts)
            for (title, detail, _), parts in zip(sides, self.difference.excerpts, strict=True)
        ]

    @cached_property
    def logs(self) -> list[Pane]:
        failure, logs = self.finding.failure, []
        if failure.dialogue:
            logs.append(Pane("dialogue", "> solution, < interactor", _head(failure.dialogue)))
        if self.finding.explanation:
            logs.append(Pane("sanitizers", "", printable(self.finding.explanation)))
        elif stderr := failure.run.stderr.rstrip():
            end = len(stderr)
            logs.append(Pane("stderr", "", "".join(excerpt(stderr, (end, end), LINES, 1500))))
        return logs

    @property
    def notes(self) -> list[str]:
        finding, entry = self.finding, self.group.entries[0]
        doubt = finding.failure.doubt
        notes = [self.difference.sentence if self.difference else "", doubt and doubt.reason]
        notes += [finding.failure.comment, *finding.remarks, entry.row.note]
        if finding.validity in (Validity.INFERRED, Validity.UNVALIDATED):
            notes.append(VOUCHED[finding.validity])
        if finding.shrink_stopped:
            notes.append(f"Shrinking stopped early ({finding.shrink_stopped}).")
        if entry.saved.changed and self.is_open:
            notes.append(f"Changed since it last failed: {', '.join(entry.saved.changed)}.")
        return list(filter(None, notes))

    @property
    def origin(self) -> str:
        finding = self.finding
        parts = [
            finding.failure.origin.family and f"family {finding.failure.origin.family}",
            finding.target.rules.sanitize and "under the sanitizers",
            self.group.repeats and f"seen {count_of(self.group.repeats + 1, 'time')}",
        ]
        return " · ".join(part for part in parts if isinstance(part, str) and part)

    def pictures(self) -> list[Picture]:
        from harness.inputs.loading import load_problem

        declaration, text = self.finding.target.declaration, self.finding.failure.input
        # A copy inside the finding may have come from anywhere, and making a report must not run it.
        if declaration is None or self.group.entries[0].saved.copied or len(text) > LARGEST_DRAWN:
            return []
        try:
            return load_problem(declaration).pictures(text)
        except DuipaiError:  # the format has changed; the text is still shown
            return []


def _head(text: bytes) -> str:
    return "".join(excerpt(text, lines=LINES))
