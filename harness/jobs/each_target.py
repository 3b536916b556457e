"""Does one job on each chosen target. An error ends only that target's turn, and Ctrl-C ends them all."""

from collections.abc import Callable, Sequence

from harness.jobs.outcome import Observer, Outcome, Settings
from harness.jobs.settler import Settler
from harness.model.errors import DuipaiError
from harness.model.target import Target
from harness.targets.choosing import TargetChoice


def on_each_target(
    choices: Sequence[TargetChoice],
    settings: Settings,
    observer: Observer,
    job: Callable[[Target, Settler], object],
    seed: int | None = None,
) -> list[Outcome]:
    outcomes = []
    for choice in choices:
        outcome = Outcome(choice.name, seed=seed)
        try:
            target = choice.load()
            observer.building(target)
            job(target, Settler(settings, observer, outcome))
        except DuipaiError as error:
            outcome.add_error(str(error))
        except KeyboardInterrupt:
            outcome.interrupted = True
        outcomes.append(outcome)
        observer.finished(outcome)
        if outcome.interrupted:
            break
    return outcomes
