"""Finds out, by running it, which files a program uses in place of stdin and stdout."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from harness.model.errors import DuipaiError
from harness.model.run import Run
from harness.programs import folder as folders
from harness.programs.program import NamedFiles, Program

LEAST_CUTOFF_SECONDS = 0.1


@dataclass(frozen=True)
class Attempt:
    named: NamedFiles
    run: Run
    opened: list[str]
    written: list[str]


class FileProbe:
    """`run` starts the program once on `text`, and stops it early if it is given a number of seconds."""

    def __init__(
        self, program: Program, folder: folders.Folder, text: bytes, run: Callable[[float | None], Run]
    ) -> None:
        self._program, self._folder, self._text, self._run = program, folder, text, run

    def attempt(self, named: NamedFiles, cutoff: float | None = None) -> Attempt:
        self._folder.lay_out({}, dict.fromkeys(named.inputs, self._text), named.absent)
        run = self._run(cutoff)
        return Attempt(named, run, self._folder.opened(), self._folder.written())

    def find_input(self, known: Sequence[str]) -> Attempt:
        """Stdin if the program can do with that, as it would on a judge; else the names that it reads."""
        names = tuple(dict.fromkeys([*known, *folders.likely_inputs(self._program)]))
        first = self.attempt(NamedFiles(names))
        if first.run.read_stdin:  # so any files of those names are data of its own
            return self.attempt(NamedFiles()) if names else first
        if not self._text.strip():
            return first
        if not names and (outside := folders.outside_input(self._program)):
            raise DuipaiError(
                f"{self._program.name} reads {outside}, not the input; name the file without a folder"
            )
        first = self._with_other_names(first)
        if first.named.inputs:
            cutoff = max(LEAST_CUTOFF_SECONDS, 4 * first.run.seconds)
            bare = self.attempt(NamedFiles(absent=first.named.inputs), cutoff)
            if bare.run.read_stdin:
                return self.attempt(bare.named) if bare.run.verdict else bare
            return self.attempt(first.named)
        return first

    def _with_other_names(self, first: Attempt) -> Attempt:
        """An old input may lie beside the source under any name, or an output's name may give it away."""
        names = first.named.inputs
        twins = [re.sub(r"\.out$", ".in", name) for name in first.written if name.endswith(".out")]
        reads_ours = bool(set(first.opened) & set(names))
        stale = [] if reads_ours else first.opened
        guesses = [] if names else folders.possible_inputs(self._program)
        more = [name for name in dict.fromkeys([*twins, *stale, *guesses]) if name not in names]
        return self.attempt(NamedFiles((*names, *more))) if more else first

    def find_output(self, attempt: Attempt, stated: str | None, is_generator: bool) -> tuple[Run, NamedFiles]:
        """`stated` is the user's word on where the answer is: a name, or "-" for stdout."""
        run, written = attempt.run, attempt.written
        if stated in written:
            named = NamedFiles(output=stated, silenced=True)
        elif stated == "-" or run.verdict:
            named = NamedFiles()
        else:
            named = self._folder.choose_output(written, run.output, is_generator)
        if named.output:
            run = replace(run, output=self._folder.read(named.output))
        inputs = tuple(name for name in attempt.named.inputs if name not in written)
        return run, replace(named, inputs=inputs, absent=attempt.named.absent)
