"""`run`, as a function."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Unpack

from harness.jobs.outcome import Observer, Result, Settings
from harness.jobs.run import SearchRequest, new_seed, run
from harness.model.defaults import DEFAULT_SHRINK_SECONDS
from harness.model.errors import DuipaiError
from harness.model.rules import RULE_NAMES, StatedRules
from harness.model.spelling import unknown
from harness.programs import system
from harness.sources.source import Budget
from harness.targets.choosing import Flags, choose

Named = str | PathLike[str]


def stress(
    *targets: Named,
    gen: Named | Sequence[Named] = (),
    brute: Named | None = None,
    fast: Named | Sequence[Named] = (),
    checker: Named | None = None,
    validator: Named | Sequence[Named] = (),
    interactor: Named | None = None,
    time: float | None = None,
    cases: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    shrink_time: float = DEFAULT_SHRINK_SECONDS,
    reports: Named = "reports",
    plain: bool = False,
    strict: bool = False,
    scheduler: str | None = None,
    **rules: Unpack[StatedRules],
) -> Result:
    """Search for an input on which a solution fails, shrink it and save it. Nothing is printed.

    The arguments are the flags of `duipai run`, with times in seconds. One that makes no sense raises
    DuipaiError. Whatever else keeps a target from being checked is in the result, with the status "error".
    """
    for name in rules.keys() - set(RULE_NAMES):
        raise DuipaiError(unknown("argument", name, RULE_NAMES))
    for name, value in (("time", time), ("cases", cases), ("jobs", jobs)):
        if value is not None and not (isinstance(value, int | float) and value > 0):
            raise DuipaiError(f"{name} must be a positive number, not {value!r}")
    here = Path.cwd()
    programs = {"reference": brute, "checker": checker, "interactor": interactor}
    several = {"generators": gen, "solvers": fast, "validators": validator}
    listed = {
        role: [given] if isinstance(given, str | PathLike) else given for role, given in several.items()
    }
    choices = choose(list(map(str, targets)), Flags.of({**programs, **listed, **rules}, here), here)
    settings = Settings(Path(reports), here, jobs or system.core_count(), shrink_time)
    request = SearchRequest(
        settings, Budget(time, cases), new_seed() if seed is None else seed, plain, scheduler
    )
    outcomes = run(choices, request, Observer())
    if outcomes[-1].interrupted:
        raise KeyboardInterrupt
    return Result(outcomes, strict)
