"""Search for an input on which a solution fails, shrink it, show it and save it."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from harness.cli import options
from harness.cli.output import Output
from harness.jobs import run as job
from harness.jobs.run import Outcome
from harness.model.errors import DuipaiError
from harness.reporting.progress import Progress
from harness.reporting.summary import show_overview, show_roles, show_summary
from harness.search.cluster.executor import executor_for
from harness.search.loop import Budget
from harness.search.pool import WorkerPool
from harness.targets.choosing import TargetChoice, choose

DEFAULT_SECONDS = 10.0
LEAST_SECONDS_EACH = 1.0


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("targets", metavar="TARGET", nargs="*", help="a folder or a problem's name")
    options.add_search(parser, f"{DEFAULT_SECONDS:g}s")
    parser.add_argument("--watch", action="store_true", help="search again whenever a source is saved")
    options.add_common(parser)
    options.add_programs(parser)
    options.add_rules(parser)


def execute(arguments: Namespace) -> int:
    choices = choose(arguments.targets, options.flags_of(arguments), Path.cwd())
    output, seed = Output(arguments.json), options.seed_of(arguments)
    if arguments.watch:
        from harness.cli.watch import watch

        return watch(choices, arguments, output)
    seconds = arguments.time
    if seconds is None and arguments.cases is None:
        seconds = max(DEFAULT_SECONDS, LEAST_SECONDS_EACH * len(choices))
    budget = Budget(seconds and seconds / len(choices), arguments.cases)
    alone = len(choices) == 1
    outcomes: list[Outcome] = []
    for choice in choices:
        outcomes.append(_search(choice, arguments, budget, seed, output, alone))
        output.show(outcomes[-1], named=not alone)
        if outcomes[-1].interrupted:
            break
    if alone:
        show_summary(output.console, outcomes[0])
    else:
        show_overview(output.console, outcomes)
    return output.finish(outcomes)


def _search(
    choice: TargetChoice, arguments: Namespace, budget: Budget, seed: int, output: Output, alone: bool
) -> Outcome:
    settings, outcome = options.settings_of(arguments), Outcome(choice.name, seed=seed)
    try:
        target = choice.load()
        if alone:
            show_roles(output.console, target)
        with Progress(output.console) as progress:
            progress.show(f"{target.name}: building")
            with (
                WorkerPool(target, settings.jobs) as pool,
                executor_for(arguments.scheduler, pool) as executor,
            ):
                outcome = job.search(pool, settings, budget, seed, progress, executor=executor)
    except DuipaiError as error:
        outcome.error = str(error)
    except KeyboardInterrupt:
        outcome.interrupted = True
    return outcome
