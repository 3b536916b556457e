"""Run each solution at growing sizes, and show its time, memory, growth and subtasks."""

from argparse import Namespace
from pathlib import Path

from harness.cli import options
from harness.cli.output import Output
from harness.jobs.limits.measure import measure_limits
from harness.jobs.limits.results import LimitsResult
from harness.jobs.outcome import Outcome
from harness.jobs.settler import Settler
from harness.model.errors import DuipaiError
from harness.reporting.limits import as_json, show_limits, show_limits_overview, show_verdict
from harness.search.pool import WorkerPool
from harness.targets.choosing import TargetChoice, choose


def execute(arguments: Namespace) -> int:
    needs = frozenset({"generators", "solvers"})
    choices = choose(arguments.targets, options.flags_of(arguments), Path.cwd(), needs)
    seed, alone = options.seed_of(arguments), len(choices) == 1
    output = Output(arguments, alone)
    results: list[LimitsResult] = []
    for choice in choices:
        spent = sum(result.outcome.seconds for result in results)
        share = arguments.time and max(0.0, arguments.time - spent) / (len(choices) - len(results))
        results.append(_measure(choice, arguments, share, seed, output))
        output.finished(results[-1].outcome)
        if results[-1].outcome.interrupted:
            break
    if alone:
        show_limits(output.console, results[0])
    else:
        show_limits_overview(output.console, results)
    show_verdict(output.console, results)
    complete = len(results) == len(choices) and all(result.complete for result in results)
    outcomes = [result.outcome for result in results]
    return output.finish(outcomes, complete=complete, limits=list(map(as_json, results)))


def _measure(
    choice: TargetChoice, arguments: Namespace, seconds: float | None, seed: int, output: Output
) -> LimitsResult:
    settings, outcome = options.settings_of(arguments), Outcome(choice.name, seed=seed)
    try:
        target = choice.load()
        with output:
            output.building(target)
            with WorkerPool(target, settings.jobs) as pool:
                return measure_limits(pool, Settler(settings, output, outcome), seconds, arguments.max_size)
    except DuipaiError as error:
        outcome.add_error(str(error))
    except KeyboardInterrupt:
        outcome.interrupted = True
    return LimitsResult(outcome)
