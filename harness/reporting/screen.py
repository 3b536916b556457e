"""The failure screen. Programs' text goes in as `Text`, so it is never read as markup."""

from pathlib import Path

from rich.console import Console
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from harness.findings.hack import TOO_LONG_TO_PASTE
from harness.model.finding import Finding, Validity
from harness.programs import system
from harness.reporting.difference import first_difference
from harness.reporting.machine import shown_path
from harness.reporting.text import excerpt, printable, shrunk_size

MARK = "bold reverse red"
VOUCHED = {
    Validity.UNCHANGED: "",
    Validity.GENERATOR: "The generator can print this input.",
    Validity.FORMAT: "The input follows the declared format.",
    Validity.VALIDATOR: "The validator accepts this input.",
    Validity.INFERRED: "Its format is inferred from examples; `duipai infer` writes that down to correct.",
    Validity.UNVALIDATED: "This input is unvalidated: check it against the rules, or pass --validator.",
}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # rich would exit with 1, which claims a finding


def make_console(stderr: bool = False) -> Console:
    console = _Console(stderr=stderr, markup=False, highlight=False, emoji=False, soft_wrap=True)
    if not console.is_terminal:
        console.width = 200
    return console


def say(console: Console, text: str, style: str = "") -> None:
    console.print(Text(printable(text), style))


def repro_command(finding: Finding, command: str = "repro") -> str:
    assert finding.folder
    usual = finding.folder.parent.parent.absolute() == Path.cwd() / "reports"
    return f"duipai {command} {finding.id if usual else system.shell_line([shown_path(finding.folder)])}"


def headline(finding: Finding) -> str:
    failure = finding.failure
    return f"{failure.program}: {failure.verdict.words}" + (f" ({failure.cause})" if failure.cause else "")


def show_finding(console: Console, finding: Finding) -> None:
    failure = finding.failure
    console.print()
    word, style = ("LEAD", "bold yellow") if finding.is_lead else ("FAILED", "bold red")
    say(console, f"{word} {finding.target.name}, {headline(finding)}", style)
    _boxes(console, (f"input: {shrunk_size(failure.input, finding.original)}", _plain(failure.input, 30)))
    if failure.dialogue:
        _boxes(console, ("dialogue (> solution, < interactor)", _plain(failure.dialogue, 30)))
    _show_outputs(console, finding)
    if finding.explanation:
        _boxes(console, ("sanitizers", Text(printable(finding.explanation))))
    if failure.run.stderr.strip() and not (
        finding.explanation and (finding.target.rules.sanitize or finding.is_lead)
    ):
        tail = len(failure.run.stderr.rstrip())
        _boxes(
            console,
            ("stderr", Text("".join(excerpt(failure.run.stderr, (tail, tail), 30, 1500)).rstrip("\n"))),
        )
    for note in filter(None, [failure.comment, *finding.remarks, failure.doubt and failure.doubt.reason]):
        say(console, note, "yellow")
    if note := VOUCHED[finding.validity]:
        say(console, note, "yellow" if finding.validity is Validity.UNVALIDATED else "dim")
    if finding.shrink_stopped:
        say(
            console, f"Shrinking stopped early ({finding.shrink_stopped}); this is the best so far.", "yellow"
        )
    if finding.folder:
        say(console, f"Saved in {shown_path(finding.folder)}", "dim")
        console.print(Text.assemble("Run it again: ", (printable(repro_command(finding)), "bold")))
        if len(failure.input) > TOO_LONG_TO_PASTE:
            say(console, f"As a program, for a hack: {repro_command(finding, 'hack')} > hack.py", "dim")


def _plain(text: bytes, lines: int) -> Text:
    return Text("".join(excerpt(text, lines=lines)).removesuffix("\n")) if text else Text("(nothing)", "dim")


def _show_outputs(console: Console, finding: Finding) -> None:
    failure, target = finding.failure, finding.target
    output, expected = failure.run.output, failure.expected
    source = "known answer" if failure.origin.answer_given or not target.reference else target.reference.name
    titles = f"expected ({source})", f"got ({failure.program})"
    if expected is None or target.interactor:
        if output:
            _boxes(console, (titles[1], _plain(output, 20)))
        return
    difference = first_difference(finding)
    if difference is None:
        _boxes(console, (titles[0], _plain(expected, 20)), (titles[1], _plain(output, 20)))
        return
    _boxes(console, *zip(titles, (_marked(*parts) for parts in difference.excerpts), strict=True))
    if difference.sentence:
        say(console, difference.sentence)


def _marked(before: str, marked: str, after: str) -> Text:
    if not (before or marked or after):
        return Text("(nothing)", "dim")
    result = Text.assemble(before, (marked, MARK), after)
    result.remove_suffix("\n")
    return result


def _boxes(console: Console, *boxes: tuple[str, Text]) -> None:
    """Side by side on a terminal; plain lines, ready to paste, when piped."""
    if not console.is_terminal:
        for title, text in boxes:
            say(console, f"--- {title}")
            console.print(text)
        return
    row = Table.grid(expand=True)
    for _ in boxes:
        row.add_column(ratio=1)
    for _, text in boxes:
        text.overflow = "fold"
    row.add_row(
        *(
            Panel(text, title=Text(printable(title)), title_align="left", border_style="dim")
            for title, text in boxes
        )
    )
    console.print(row, soft_wrap=False, width=min(console.width, 120))
