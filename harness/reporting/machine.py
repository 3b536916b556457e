"""Results for scripts: the JSON object and the exit code."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from harness.jobs.run import Outcome
from harness.model.finding import Finding

EXIT_CODES = {"agreed": 0, "failed": 1, "error": 2}
INTERRUPTED = 130


def shown_path(path: Path) -> str:
    relative = os.path.relpath(path)
    return str(path.absolute()) if relative.startswith("..") else relative


def status_of(outcomes: Sequence[Outcome]) -> str:
    statuses = {outcome.status for outcome in outcomes}
    return next(
        status for status in ("failed", "error", "agreed") if status in statuses or status == "agreed"
    )


def exit_code(outcomes: Sequence[Outcome]) -> int:
    return (
        INTERRUPTED if any(outcome.interrupted for outcome in outcomes) else EXIT_CODES[status_of(outcomes)]
    )


def as_json(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    result = {
        "status": status_of(outcomes),
        "cases": sum(outcome.tally.cases for outcome in outcomes),
        "distinct": sum(outcome.tally.distinct for outcome in outcomes),
        "seconds": round(sum(outcome.seconds for outcome in outcomes), 4),
        "findings": [_finding(finding) for outcome in outcomes for finding in outcome.findings],
        "problems": list(map(_problem, outcomes)),
    }
    errors = [
        f"{each.name}: {each.error}" if len(outcomes) > 1 else each.error for each in outcomes if each.error
    ]
    errors += ["interrupted"] * any(outcome.interrupted for outcome in outcomes)
    return result | {"message": "\n".join(errors)} if errors else result


def _finding(finding: Finding) -> dict[str, Any]:
    folder = finding.folder
    return {
        "id": finding.id,
        "problem": finding.target.name,
        "solver": finding.failure.program,
        "verdict": finding.failure.verdict,
        "input": folder and shown_path(folder / "input.txt"),
        "original": folder and shown_path(folder / "original.txt"),
        "cause": finding.failure.cause,
        "comment": finding.failure.comment,
        "explanation": finding.explanation,
        "validity": finding.validity,
        "family": finding.family,
        "shrink_seconds": round(finding.shrink_seconds, 4),
    }


def _problem(outcome: Outcome) -> dict[str, Any]:
    tally = outcome.tally
    return {
        "name": outcome.name,
        "status": outcome.status,
        "seed": outcome.seed,
        "cases": tally.cases,
        "distinct": tally.distinct,
        "audited": tally.audits,
        "exhausted": outcome.exhausted,
        "families": {
            name: {"cases": family.cases, "answers": dict((+family.answers).most_common(8))}
            for name, family in tally.families.items()
        },
        "ran_as": tally.modes,
        "notes": outcome.notes,
    }
