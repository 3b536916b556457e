"""Passes that make a tape shorter."""

from collections.abc import Iterator
from functools import partial

from harness.edits.smaller import drop_chunks, lower_than
from harness.edits.spans import all_but, chunks, singles
from harness.edits.view import Places
from harness.shrinking.passes import sweep
from harness.shrinking.tape.editor import Editor
from harness.shrinking.tape.format import Kind, Queues, Script, Site
from harness.shrinking.tape.loops import repeated_loops
from harness.shrinking.tape.sizes import loop_sizes, size_at, size_draws
from harness.shrinking.tape.view import TapeView

MOST_TRUNCATIONS = 64
MOST_TURNS_TRIED_SINGLY = 100


def drop_elements(editor: Editor, most_parts: int) -> None:
    """Lower each size and drop as many elements, in ever smaller chunks."""
    for name, index in size_draws(editor):
        size = size_at(editor, name, index)
        if size is None or editor.attempt([size.truncated(size.room)]):
            continue
        parts = 2
        while (size := size_at(editor, name, index)) and parts <= min(most_parts, 2 * size.count):
            sweep(editor.first, partial(_removals, editor, name, index, parts))
            parts *= 2


def _removals(editor: Editor, name: int, index: int, parts: int) -> Places[Script]:
    size = size_at(editor, name, index)
    if size is not None and size.count > (size.smallest_chunk - 1) * parts:
        for chunk in chunks(size.count, parts):
            if len(chunk) <= size.room:
                yield size.removals(size.count - chunk.stop, len(chunk))


def cut_tails(editor: Editor) -> None:
    """Bisect each size alone. When a bug needs only enough elements, this spares the search among them."""
    for draw in (size.draw for size in loop_sizes(editor)):
        while size := size_at(editor, *draw):
            if not editor.attempt(size.truncated(size.room - kept) for kept in lower_than(size.room, 0)):
                break


def truncate(editor: Editor) -> None:
    """Try many lower values of each size, for bugs that need a special one such as a multiple of 37."""
    for size in loop_sizes(editor):
        kept = sorted({*range(MOST_TRUNCATIONS), *range(size.room - MOST_TRUNCATIONS, size.room)})
        editor.attempt(size.truncated(size.room - count) for count in kept if 0 <= count < size.room)


def level_and_truncate(editor: Editor) -> None:
    """Make a site's draws all the same and cut a size, for bugs that need many of something.

    A random tree then becomes a chain, and random numbers a sum that overflows much sooner.
    """
    for size in loop_sizes(editor):
        name, lengths = size.draw[0], dict.fromkeys(size.room * eighths // 8 or 1 for eighths in (6, 4, 2, 1))
        levelled = list(_levelled(editor, name))
        cuts = ({name: size.truncated(chunk).queues[name]} for chunk in lengths)
        editor.attempt(editor.edit({**cut, **changes}) for cut in cuts for changes in levelled)


def _levelled(editor: Editor, size_name: int) -> Iterator[Queues]:
    longest = max(map(len, editor.tape.sites.values()))
    sites = [s for s in editor.tape.sites.values() if s.name != size_name and 1 < len(s) > longest // 8]
    for is_high in (True, False):
        levels = {site.name: [_highest(editor, site) if is_high else 0] * len(site) for site in sites}
        yield levels
        if len(levels) > 1:
            yield from ({name: offsets} for name, offsets in levels.items())


def _highest(editor: Editor, site: Site) -> int:
    """An offset for the top of each draw's range, or of what has been seen of it."""
    if site.kind is not Kind.RAW:
        return 2**64 - 1
    return editor.last(site, 0) if editor.last(site, 0) < site.last(0) else max(site.offsets)


def drop_rejected(editor: Editor) -> None:
    """Clear out the turns that a retry loop threw away. The input stays, and each turn is then an element."""
    while editor.restate(enumerate(_without_suspects(editor))) is not None:
        pass
    if len(editor.tape) <= MOST_TURNS_TRIED_SINGLY and len(editor.tape) > editor.shrink.key[0]:
        sweep(editor.restate, lambda: drop_chunks(TapeView(editor), len(editor.tape)))


def _without_suspects(editor: Editor) -> Iterator[Script]:
    for loop in repeated_loops(editor.tape):
        turns = loop.turns()
        first_seen = {turn: index for index, turn in reversed(list(enumerate(turns)))}
        longest = max(map(len, turns))
        repeated = {index for index, turn in enumerate(turns) if first_seen[turn] < index}
        cut_short = {index for index, turn in enumerate(turns) if len(turn) < longest}
        self_loops = {index for index, turn in enumerate(turns) if len(turn) == 2 and turn[0] == turn[1]}
        descending = {index for index, turn in enumerate(turns) if len(turn) == 2 and turn[0] > turn[1]}
        for suspects in filter(None, (cut_short, repeated, self_loops, descending)):
            yield editor.edit(loop.keeping(all_but(singles(sorted(suspects)), len(turns))))
