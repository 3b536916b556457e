"""summary.md, for a CI job's summary. Users' text is either fenced or escaped."""

import html
import re

from harness.reporting.night.evidence import Evidence
from harness.reporting.night.facts import Facts
from harness.reporting.night.problem import ProblemFacts
from harness.reporting.night.times import duration
from harness.reporting.text import cut, printable

MARKS = {"agreed": "✅", "failed": "❌", "broken": "⚠️", "unchecked": "⚠️", "lead": "❓", "not run": "➖"}
MOST_IN_FULL, LONGEST_BLOCK, LONGEST_LINE = 20, 4000, 1000  # GitHub drops a summary of over 1 MiB
MARKUP = re.compile(r"[\\`*\[\]|~#$@!]|(?<![^\W_])_|_(?![^\W_])|:(?=\S)|(?<=www)\.")


def render(facts: Facts) -> str:
    blocks = [f"# {MARKS[facts.status]} {facts.headline}", f"{facts.subtitle} {facts.caveat}".strip()]
    news = [f"- {_title(evidence)} ({_inline(evidence.finding.id)})" for evidence in facts.news]
    news += [
        f"- {problem.status.capitalize()}: {_inline(problem.name)}"
        for problem in facts.broken
        if not problem.findings
    ]
    blocks += ["\n".join(news), *map(_fenced, facts.troubles[:MOST_IN_FULL])]
    for evidence in (facts.findings + facts.leads)[:MOST_IN_FULL]:
        blocks += _finding(evidence)
    for problem in facts.broken[:MOST_IN_FULL]:
        blocks += [f"## Not checked in full: {_inline(problem.name)}", _fenced(problem.error)]
    if facts.problems:
        head = [
            "| Problem | Result | Cases | Distinct | Time | Exhausted | Tested and not tested |",
            "|---|---|--:|--:|--:|---|---|",
        ]
        blocks += ["## Problems", "\n".join([*head, *map(_problem_row, facts.problems)])]
    for problem in facts.problems:
        if problem.is_tonights and problem.result.coverage.solutions:
            blocks += [f"## Solutions of {_inline(problem.name)}", _solutions(problem)]
    return "\n\n".join(filter(None, [*blocks, facts.dateline])) + "\n"


def _row(*cells: str) -> str:
    return f"| {' | '.join(map(_inline, cells))} |"


def _problem_row(problem: ProblemFacts) -> str:
    result, status = problem.result, f"{MARKS[problem.status]} {problem.status}"
    if not problem.is_tonights:
        return _row(problem.name, status, "–", "–", "–", "", "Not run on this night.")
    counts = f"{result.cases:,}", f"{result.distinct:,}", duration(result.seconds)
    return _row(problem.name, status, *counts, result.coverage.exhausted, " ".join(problem.untested))


def _solutions(problem: ProblemFacts) -> str:
    lines = ["| Solution | Filed as | What happened | Verdict | Input |", "|---|---|---|---|---|"]
    for row in problem.result.coverage.solutions:
        lines.append(_row(row.name, row.filed_as, row.happened, row.verdict, row.input))
    return "\n".join(lines)


def _title(evidence: Evidence) -> str:
    return f"{evidence.label.capitalize()}: {_inline(evidence.problem)}, {_inline(evidence.headline)}"


def _finding(evidence: Evidence) -> list[str]:
    blocks = [f"## {_title(evidence)}", _fenced(evidence.command)]
    for pane in evidence.panes + evidence.logs:
        detail = f" ({_inline(pane.detail)})" if pane.detail else ""
        blocks += [f"**{pane.title}**{detail}", _fenced(pane.text)]
    return blocks + [f"Note: {_inline(note)}" for note in evidence.notes]


def _inline(text: str) -> str:
    """For any place but the start of a line."""
    line = " ".join(cut(printable(text), LONGEST_LINE).split())
    return html.escape(MARKUP.sub(r"\\\g<0>", line), quote=False)


def _fenced(text: str) -> str:
    text = cut(printable(text), LONGEST_BLOCK)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
