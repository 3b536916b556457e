"""Studies the passed cases while a search runs, and says at its end what they did not test."""

from concurrent.futures import Future
from functools import partial

from harness.model.request import Request
from harness.programs.marking.blocks import unrun_lines
from harness.programs.marking.build import Marked, build_marked
from harness.search.tally import Tally
from harness.search.untested import ranges
from harness.search.untested.sample import Backlog, Kind, kind_of
from harness.search.untested.tracer import Tracer
from harness.sources.batch import Batch, BatchResult
from harness.sources.choosing import ENOUGH_CASES
from harness.sources.source import SearchSetup

STARTS_AFTER = 0.5  # seconds, so that an easy bug does not wait
TRACING_SHARE, MEASURING_SHARE = 0.015, 0.005  # of the search's time
LAST_TRACING_SECONDS, LAST_MEASURING_SECONDS = 0.15, 0.05  # once the search has ended
LARGEST_NOVEL = 1000
SHOWN_STRETCHES = 8


class Study:
    def __init__(self, setup: SearchSetup, tally: Tally) -> None:
        self._setup, self._built, self._tally, self._reach = setup, setup.built, tally, tally.reach
        self._measuring, self._tracing = Backlog(self._measure), Backlog(self._trace)
        self._best: dict[str, int] = {}  # the scores of the inputs that stand out
        self._outstanding: dict[str, tuple[bytes, Batch]] = {}  # those of them still to be studied
        self._tracers: dict[str, Tracer] = {}
        self._reached: dict[str, set[int]] = {}  # in this search, which may be one turn of a night
        self._seconds = 0.0

    def add(self, batch: Batch, result: BatchResult) -> None:
        if not (batch.is_counted and result.sample):
            return
        kind = kind_of(batch)
        self._tracing.add(kind, result.sample)
        if not self._is_judged(batch):
            self._reach.unjudged += result.cases
        elif allowed := self._allowed(batch):
            ranges.widen(self._reach.ranges, allowed)
            self._reach.measured += result.cases
        else:
            self._measuring.add(kind, result.sample)
        for name, (score, text) in result.standing_out.items():
            name = name if self._is_judged(batch) else f"{name} unjudged"
            if score > self._best.get(name, score - 1):
                self._best[name], self._outstanding[name] = score, (text, batch)

    def _is_judged(self, batch: Batch) -> bool:
        return batch.options.judges_output or self._built.interactor is not None

    def _widen_ranges(self, inputs: list[bytes]) -> None:
        if self._built.signature and not self._built.problem:
            inputs = [ranges.without_notation(text) for text in inputs]
        ranges.widen(self._reach.ranges, ranges.measure(inputs, self._built.problem))

    def _allowed(self, batch: Batch) -> ranges.Ranges | None:
        """A built-in family keeps within what it is asked for, so its inputs need no measuring."""
        problem, origin = self._built.problem, batch.origin
        family = problem and problem.families.get(origin.family)
        if not (problem and family) or family.edit or origin.level is None:
            return None
        return problem.reach_within(origin.level, Request.decode(origin.request).bounds or {})

    def keep_up(self, solvers: list[str], seconds: float) -> None:
        """Use the share of the search's first `seconds`."""
        self._seconds = seconds
        if seconds >= STARTS_AFTER:
            self._measuring.work_until(MEASURING_SHARE * seconds)
            if self._are_ready(solvers):
                self._tracing.work_until(TRACING_SHARE * seconds)

    def untested(self, solvers: list[str]) -> list[str]:
        """A line for the sizes and values, and one for each solver with lines that did not run."""
        for name in solvers:
            build = self._marked(name)
            if build and (self._setup.waits or not self._built.solvers[name].is_native):
                build.result()
        self._are_ready(solvers)
        self._measuring.work_until(MEASURING_SHARE * self._seconds + LAST_MEASURING_SECONDS)
        self._tracing.work_until(TRACING_SHARE * self._seconds + LAST_TRACING_SECONDS)
        # These may have been studied already, so they do not add to the counts.
        for text, batch in dict(self._outstanding.values()).items():
            if self._is_judged(batch) and not self._allowed(batch):
                self._widen_ranges([text])
            self._trace([text], kind_of(batch), counts=False)
        self._outstanding.clear()
        return list(filter(None, [self._sizes(), *map(self._lines, solvers)]))

    def close(self) -> None:
        while self._tracers:
            self._tracers.popitem()[1].close()

    def _marked(self, solver: str) -> Future[Marked | None] | None:
        """None if the search is too short to be worth a compilation."""
        built, setup, program = self._built, self._setup, self._built.solvers[solver]
        cases = setup.budget.cases
        is_long = self._seconds >= STARTS_AFTER if cases is None else cases >= ENOUGH_CASES
        if program.is_native and (setup.plain or not (is_long or setup.thorough)):
            return None
        build = partial(build_marked, program, built.arena, built.target.languages, built.rules.memory_limit)
        return built.once(("marked", solver), build)

    def _are_ready(self, solvers: list[str]) -> bool:
        """Builds go one at a time, to leave the cores to the search."""
        for name in self._tracers.keys() - set(solvers):
            self._tracers.pop(name).close()
        for name in solvers:
            if name not in self._tracers and (build := self._marked(name)):
                if not build.done():
                    return False
                if marked := build.result():
                    self._tracers[name] = Tracer(self._built, marked, self._reached.setdefault(name, set()))
        return True

    def _measure(self, inputs: list[bytes], _: Kind) -> None:
        self._widen_ranges(inputs)
        self._reach.measured += len(inputs)

    def _trace(self, inputs: list[bytes], kind: Kind, counts: bool = True) -> None:
        _, solvers, is_doubted = kind
        for name in self._tracers.keys() & solvers:
            traced, novel = self._tracers[name].trace(inputs)
            self._reach.marks[name] |= self._reached[name]
            if counts:
                self._reach.traced[name] += traced
            if not is_doubted:
                self._setup.novel.extend(text for text in novel if len(text) <= LARGEST_NOVEL)

    def _sizes(self) -> str:
        reach = self._reach
        judged = self._tally.cases - reach.unjudged
        if not (said := ranges.describe(reach.ranges, self._built.problem)):
            return ""
        if reach.measured < judged:
            said = f"Compared, in {reach.measured:,} measured cases of {judged:,}: {said}."
        else:
            said = f"Compared: {said}."
        return f"{said} Larger inputs were checked only for crashes and limits." if reach.unjudged else said

    def _lines(self, solver: str) -> str:
        traced, cases = self._reach.traced[solver], self._tally.solver_cases[solver]
        if not (traced and solver in self._tracers):
            return ""
        stretches = unrun_lines(self._tracers[solver].blocks, self._reach.marks[solver])
        if not stretches:
            return ""
        shown = [str(first) if first == last else f"{first}-{last}" for first, last in stretches]
        if len(shown) > SHOWN_STRETCHES:
            shown[SHOWN_STRETCHES:] = ["…"]
        lines = f"line {shown[0]}" if shown[0].isdigit() and len(shown) == 1 else f"lines {', '.join(shown)}"
        if traced < cases or not self._built.solvers[solver].pure:  # the copy may have gone another way
            return f"Not run in {traced:,} traced cases of {cases:,}: {solver} {lines}."
        return f"No case ran {solver} {lines}."
