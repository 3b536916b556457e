"""Run each solution at growing sizes, and show its time, memory, growth and subtasks."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from harness.cli import options
from harness.cli.output import Output
from harness.jobs.limits.measure import LimitsResult, measure_limits
from harness.jobs.run import Outcome
from harness.model.errors import DuipaiError
from harness.reporting.limits import as_json, show_limits, show_limits_overview, show_verdict
from harness.reporting.progress import Progress
from harness.reporting.summary import show_roles
from harness.search.pool import WorkerPool
from harness.targets.choosing import TargetChoice, choose


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("targets", metavar="TARGET", nargs="*", help="a folder or a problem's name")
    add("--time", metavar="T", type=options.duration, help="begin no input after this long (default: no end)")
    add("--seed", metavar="N", type=int, help="repeats a run's inputs (default: new each time)")
    add("--max-size", metavar="N", type=options.number(int, 1), help="the largest value of {size} in --gen")
    options.add_shrink_time(parser)
    options.add_common(parser)
    options.add_programs(parser)
    options.add_rules(parser)


def execute(arguments: Namespace) -> int:
    needs = frozenset({"generator", "solvers"})
    choices = choose(arguments.targets, options.flags_of(arguments), Path.cwd(), needs)
    output, seed, alone = Output(arguments.json), options.seed_of(arguments), len(choices) == 1
    results: list[LimitsResult] = []
    for choice in choices:
        spent = sum(result.outcome.seconds for result in results)
        share = arguments.time and max(0.0, arguments.time - spent) / (len(choices) - len(results))
        results.append(_measure(choice, arguments, share, seed, output, alone))
        output.show(results[-1].outcome, named=not alone)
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
    choice: TargetChoice, arguments: Namespace, seconds: float | None, seed: int, output: Output, alone: bool
) -> LimitsResult:
    settings = options.settings_of(arguments)
    try:
        target = choice.load()
        if alone:
            show_roles(output.console, target)
        with Progress(output.console) as progress:
            progress.show(f"{target.name}: building")
            with WorkerPool(target, settings.jobs) as pool:
                return measure_limits(pool, settings, seconds, seed, progress, arguments.max_size)
    except DuipaiError as error:
        return LimitsResult(Outcome(choice.name, error=str(error), seed=seed))
    except KeyboardInterrupt:
        return LimitsResult(Outcome(choice.name, interrupted=True, seed=seed))
