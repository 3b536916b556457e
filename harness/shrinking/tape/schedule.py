"""Shrinks a failing input by editing the generator's draws, so every candidate is one that it can print."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from harness.edits import smaller
from harness.shrinking.loop import Shrink
from harness.shrinking.passes import FINE_PASSES, Pass, sweep
from harness.shrinking.tape import deletion
from harness.shrinking.tape.editor import DRAWS_PER_RUN, Allowance, Editor, Replay, Spent, Unrepeatable
from harness.shrinking.tape.format import Kind, Tape
from harness.shrinking.tape.residues import Residues
from harness.shrinking.tape.search import Redrawing
from harness.shrinking.tape.view import TapeView

GLANCE = Allowance(draws=8_000, seconds=0.3)
COARSE_RUNS, COARSE_SECONDS = 400, 5
FINE = Allowance(draws=400_000, seconds=0.8)
POLISH = Allowance(draws=100_000, seconds=0.4)
SEARCH = Allowance(draws=150_000, seconds=1)

EVERY_PIECE = 1 << 40
FEW_DRAWS = 16
MOST_SEED_DRAWS = 4
LONG_TAPE = 10_000  # beyond this, passes that work draw by draw get nowhere within their allowance

# After this long, only a round that removes tokens earns another.
PATIENCE_SECONDS = 3


def shrink_draws(shrink: Shrink, replay: Replay, seed: int) -> bool:
    """Shrink the input that the generator prints for `seed`. False if its draws are not under our control."""
    [result] = replay([(seed, b"")])
    if result is None or result[0] != shrink.best or not (tape := Tape(result[1])):
        return False
    try:
        return _Schedule(Editor(shrink, replay, seed, tape)).run()
    except Unrepeatable:
        return False


class _Schedule:
    """Cheap passes with large effects come first, since every later run then costs less."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._residues = Residues()
        self._search = Redrawing(editor)
        self._patient_until = time.monotonic() + PATIENCE_SECONDS

    def run(self) -> bool:
        if self._only_seeds():
            return False
        self._glance()
        self._delete()
        while True:
            before = self._editor.shrink.key
            self._simplify()
            if self._editor.shrink.key[:2] < before[:2] and len(self._editor.tape) < LONG_TAPE:
                self._delete()
            if self._editor.shrink.key[0] == before[0]:
                if not self._search_again():
                    return True
                self._delete()
            if self._editor.shrink.key[0] == before[0] and time.monotonic() > self._patient_until:
                return True

    def _apply(self, allowance: Allowance, run: Callable[..., None], *args: object) -> bool:
        before = self._editor.shrink.key
        self._editor.allow(allowance)
        with suppress(Spent):
            run(*args)
        return self._editor.shrink.key < before

    def _only_seeds(self) -> bool:
        """Whether the draws merely seed a home-made generator: they are few, and none has a residue."""
        editor = self._editor
        if len(editor.tape) > MOST_SEED_DRAWS or editor.shrink.key[0] <= 2 * len(editor.tape):
            return False
        before = editor.tape.queues
        self._apply(FINE, self._residues.reduce, editor, MOST_SEED_DRAWS)
        return all(
            site.kind is Kind.RAW and site.offsets == before.get(name) and min(site.offsets) > 1 << 16
            for name, site in editor.tape.sites.items()
        )

    def _glance(self) -> None:
        """Most bugs also show at tiny sizes, where a run costs next to nothing."""
        for limit in (12, 40, 160):
            if len(self._editor.tape) > 3 * limit and self._apply(GLANCE, self._search.afresh, limit):
                return

    def _delete(self) -> None:
        editor = self._editor
        while True:
            coarse = Allowance(COARSE_RUNS * (len(editor.tape) + DRAWS_PER_RUN), COARSE_SECONDS)
            self._apply(coarse, self._residues.reduce, editor, FEW_DRAWS)
            if not (
                self._shortens(coarse, deletion.drop_elements, 4)
                or self._shortens(coarse, deletion.level_and_truncate)
                or self._shortens(coarse, deletion.cut_tails)
            ):
                break
        for pieces in (32, EVERY_PIECE):
            while pieces < EVERY_PIECE or len(editor.tape) < LONG_TAPE:
                self._apply(FINE, self._residues.reduce, editor, EVERY_PIECE)
                self._apply(POLISH, self._residues.rewrap, editor)
                self._apply(POLISH, deletion.drop_rejected, editor)
                if not self._shortens(FINE, deletion.drop_elements, pieces):
                    break

    def _shortens(self, allowance: Allowance, run: Callable[..., None], *args: object) -> bool:
        """Fewer digits alone is no reason to go round again."""
        editor = self._editor
        tokens, draws = editor.shrink.key[0], len(editor.tape)
        self._apply(allowance, run, editor, *args)
        return editor.shrink.key[0] < tokens or len(editor.tape) < draws

    def _simplify(self) -> None:
        editor = self._editor
        self._apply(POLISH, deletion.truncate, editor)
        passes: list[Pass] = [partial(smaller.flatten_chunks, parts=parts) for parts in (1, 2, 8)]
        passes.append(smaller.lower_columns)
        if len(editor.tape) < LONG_TAPE:
            passes += [
                partial(smaller.flatten_chunks, parts=32),
                partial(smaller.drop_chunks, parts=EVERY_PIECE),
            ]
            passes += [edits for edits in FINE_PASSES if edits is not smaller.drop_pairs]
        for edits in passes:
            self._apply(POLISH, self._sweep, edits)

    def _sweep(self, edits: Pass) -> None:
        sweep(self._editor.first, lambda: edits(TapeView(self._editor)))

    def _search_again(self) -> bool:
        # Retry loops make some draws that print nothing.
        limit = min(len(self._editor.tape) * 3 // 2 + 8, LONG_TAPE)
        return self._apply(SEARCH, self._search.afresh, limit) or self._apply(POLISH, self._search.nearby)
