"""Results for scripts: the JSON object."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from harness.jobs.outcome import Outcome, Result
from harness.model.finding import Finding
from harness.model.standing import Status


def shown_path(path: Path) -> str:
    if path.absolute().drive != Path.cwd().drive:
        return str(path)
    relative = os.path.relpath(path)
    return str(path.absolute()) if relative.startswith("..") else relative


def as_json(result: Result) -> dict[str, Any]:
    outcomes = result.outcomes
    described = {
        "status": result.status,
        "cases": result.cases,
        "distinct": sum(outcome.tally.distinct for outcome in outcomes),
        "seconds": round(sum(outcome.seconds for outcome in outcomes), 4),
        "findings": list(map(_finding, result.findings)),
        "leads": list(map(_finding, result.leads)),
        "problems": list(map(_problem, outcomes)),
    }
    if any(outcome.marks for outcome in outcomes):
        described |= _stored_tests(outcomes)
    return described | {"message": result.message} if result.message else described


def _stored_tests(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    results = [
        {
            "problem": outcome.name,
            "solver": mark.solver,
            "test": mark.test,
            "group": mark.group,
            "verdict": mark.word,
            "seconds": round(mark.seconds, 4),
        }
        for outcome in outcomes
        for mark in outcome.marks
    ]
    caught = [
        {
            "problem": outcome.name,
            "solver": each.solver,
            "verdict": each.verdict,
            "input": each.input and shown_path(each.input),
            "is_new": each.status is Status.CAUGHT_BY_SEARCH,
        }
        for outcome in outcomes
        for each in outcome.standings
        if each.status in (Status.CAUGHT, Status.CAUGHT_BY_SEARCH)
    ]
    return {"results": results, "caught": caught, "survived": [s for o in outcomes for s in o.survived]}


def _finding(finding: Finding) -> dict[str, Any]:
    folder, doubt = finding.folder, finding.failure.doubt
    described = {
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
        "family": finding.failure.origin.family,
        "remarks": finding.remarks,
        "shrink_seconds": round(finding.shrink_seconds, 4),
    }
    return described | {"reason": doubt.reason} if doubt else described


def _problem(outcome: Outcome) -> dict[str, Any]:
    tally = outcome.tally
    return {
        "name": outcome.name,
        "status": outcome.status,
        "seed": outcome.seed,
        "cases": tally.cases,
        "distinct": tally.distinct,
        "audited": tally.audits,
        "sanitized": tally.sanitized,
        "exhausted": outcome.exhausted,
        "families": {
            name: {"cases": family.cases, "answers": dict((+family.answers).most_common(8))}
            for name, family in tally.families.items()
        },
        "ran_as": tally.ran_as,
        "notes": outcome.notes,
        "untested": outcome.untested,
    }
