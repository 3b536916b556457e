"""summary.md, for a CI job's summary. Users' text is either fenced or escaped."""

import html
import re

from harness.reporting.night.evidence import Evidence
from harness.reporting.night.facts import Facts, duration
from harness.reporting.text import printable

MARKS = {"agreed": "✅", "failed": "❌", "broken": "⚠️", "unchecked": "⚠️", "not run": "➖"}
MOST_IN_FULL, LONGEST_BLOCK, LONGEST_LINE = 20, 4000, 500  # GitHub drops a summary of over 1 MiB
MARKUP = re.compile(r"[\\`*\[\]|~#$@!]|(?<![^\W_])_|_(?![^\W_])|:(?=\S)|(?<=www)\.")


def render(facts: Facts) -> str:
    blocks = [f"# {MARKS[facts.status]} {facts.headline}", f"{facts.subtitle} {facts.caveat}".strip()]
    blocks += map(_fenced, facts.troubles[:MOST_IN_FULL])
    for evidence in facts.findings[:MOST_IN_FULL]:
        blocks += _finding(evidence)
    blocks += _list("More findings", facts.findings[MOST_IN_FULL:])
    blocks += _list("Leads", facts.leads)
    for problem in facts.broken[:MOST_IN_FULL]:
        blocks += [f"## Not checked in full: {_inline(problem.name)}", _fenced(problem.error)]
    blocks += _list("Closed tonight", facts.closed_tonight)
    if facts.problems:
        rows = ["| Problem | Result | Cases | Distinct | Time | Exhausted |", "|---|---|--:|--:|--:|---|"]
        rows += [
            f"| {_inline(problem.name)} | {MARKS[problem.status]} {problem.status} | {result.cases:,} "
            f"| {result.distinct:,} | {duration(result.seconds)} | {_inline(result.coverage.exhausted)} |"
            for problem, result in ((problem, problem.result) for problem in facts.problems)
        ]
        blocks += ["## Problems", "\n".join(rows)]
    return "\n\n".join(filter(None, [*blocks, facts.dateline])) + "\n"


def _title(evidence: Evidence) -> str:
    return f"{evidence.standing.capitalize()}: {_inline(evidence.problem)}, {_inline(evidence.headline)}"


def _finding(evidence: Evidence) -> list[str]:
    blocks = [f"## {_title(evidence)}", _fenced(evidence.command)]
    for pane in evidence.panes + evidence.logs:
        detail = f" ({_inline(pane.detail)})" if pane.detail else ""
        blocks += [f"**{pane.title}**{detail}", _fenced(pane.text)]
    return blocks + [f"Note: {_inline(note)}" for note in evidence.notes]


def _list(heading: str, findings: list[Evidence]) -> list[str]:
    lines = [f"- {_title(evidence)} ({_inline(evidence.finding.id)})" for evidence in findings]
    return [f"## {heading}", "\n".join(lines)] if lines else []


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[:longest] + "…"


def _inline(text: str) -> str:
    """For any place but the start of a line."""
    line = " ".join(_cut(printable(text), LONGEST_LINE).split())
    return html.escape(MARKUP.sub(r"\\\g<0>", line), quote=False)


def _fenced(text: str) -> str:
    text = _cut(printable(text), LONGEST_BLOCK)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
