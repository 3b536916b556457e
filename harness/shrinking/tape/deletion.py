"""Passes that make a tape shorter."""

from collections.abc import Iterator

from harness.shrinking.tape.editor import Editor
from harness.shrinking.tape.format import Kind, Queues, Script
from harness.shrinking.tape.loops import Loop, loops_within
from harness.shrinking.tape.sizes import Size, size_at, size_draws

MOST_TRUNCATIONS = 64
MOST_TURNS_TRIED_SINGLY = 100


def drop_elements(editor: Editor, pieces: int) -> None:
    """Lower each size and drop as many elements, in chunks down to one part in `pieces`."""
    for name, index in size_draws(editor):
        size = size_at(editor, name, index)
        if size is None or editor.attempt([size.truncated(size.room)]):
            continue
        chunk = min(size.room, (size.count + 1) // 2)
        while size is not None and chunk >= size.smallest_chunk and chunk * pieces >= size.count:
            back: int | None = 0
            while size is not None and back is not None:
                back = editor.first(_removals(size, back, chunk))
                size = size if back is None else size_at(editor, name, index)
            chunk = min(size.room, (chunk + 1) // 2, chunk - 1) if size else 0


def cut_tails(editor: Editor) -> None:
    """Bisect each size alone. When a bug needs only enough elements, this spares the search among them."""
    for name, index in size_draws(editor):
        size = size_at(editor, name, index)
        chunk = size.room // 2 if size and size.controls_loops else 0
        while size is not None and chunk:
            if chunk <= size.room and editor.attempt([size.truncated(chunk)]):
                size = size_at(editor, name, index)
            else:
                chunk //= 2


def _removals(size: Size, start: int, chunk: int) -> Iterator[tuple[int, Script]]:
    if chunk <= size.room:
        for back in range(start, size.count, chunk):
            for script in size.removals(min(back, max(0, size.count - chunk)), chunk):
                yield back, script


def level_and_truncate(editor: Editor) -> None:
    """Make a site's draws all the same and cut a size, for bugs that need many of something.

    A random tree then becomes a chain, and random numbers a sum that overflows much sooner.
    """
    for name, index in size_draws(editor):
        size = size_at(editor, name, index)
        if size is not None and size.controls_loops:
            chunks = dict.fromkeys(size.room * eighths // 8 or 1 for eighths in (6, 4, 2, 1))
            levelled = list(_levelled(editor, name))
            cuts = ({name: size.truncated(chunk).queues[name]} for chunk in chunks)
            editor.attempt(editor.edit({**cut, **changes}) for cut in cuts for changes in levelled)


def _levelled(editor: Editor, size_name: int) -> Iterator[Queues]:
    longest = max(map(len, editor.tape.sites.values()))
    sites = [s for s in editor.tape.sites.values() if s.name != size_name and 1 < len(s) > longest // 8]
    for extreme in (editor.highest, editor.lowest):
        levels = {site.name: extreme(site) for site in sites}
        yield levels
        if len(levels) > 1:
            yield from ({name: offsets} for name, offsets in levels.items())


def truncate(editor: Editor) -> None:
    """Try many lower values of each size, for bugs that need a special one such as a power of two."""
    for name, index in size_draws(editor):
        size = size_at(editor, name, index)
        if size is not None and size.controls_loops:
            chunks = {size.room - kept for kept in range(min(size.room, MOST_TRUNCATIONS))}
            chunks.update(range(1, min(size.room, MOST_TRUNCATIONS)))
            chunks.update(size.room + 1 - (1 << bits) for bits in range(size.room.bit_length()))
            editor.attempt(size.truncated(chunk) for chunk in sorted(chunks, reverse=True))


def drop_turns(editor: Editor) -> None:
    """Delete turns of a loop with no size lowered, for loops that draw to decide whether to go on."""
    for chunk in (64, 8, 2, 1):
        start: int | None = 0
        while start is not None:
            start = editor.first(_turn_deletions(editor, start, chunk))


def _turn_deletions(editor: Editor, start: int, chunk: int) -> Iterator[tuple[int, Script]]:
    for loop in _loops(editor):
        for turn in range(0, len(loop.starts) - chunk, chunk):
            if loop.starts[turn] >= start:
                yield loop.starts[turn], editor.edit(loop.without([(turn, turn + chunk)]))


def _loops(editor: Editor) -> list[Loop]:
    loops = loops_within(editor.tape, (0, len(editor.tape)))
    return [loop for loop in loops if len(loop.starts) > 1 and loop.sites[0].kind is not Kind.KEY]


def drop_rejected(editor: Editor) -> None:
    """Clear out the turns that a retry loop threw away. The input stays, and each turn is then an element."""
    while editor.restate(enumerate(_without_suspects(editor))) is not None:
        pass
    if len(editor.tape) <= MOST_TURNS_TRIED_SINGLY and len(editor.tape) > editor.shrink.key[0]:
        start: int | None = 0
        while start is not None:
            start = editor.restate(_turn_deletions(editor, start, 1))


def _without_suspects(editor: Editor) -> Iterator[Script]:
    for loop in _loops(editor):
        turns = loop.turns()
        first_seen = {turn: index for index, turn in reversed(list(enumerate(turns)))}
        longest = max(map(len, turns))
        repeated = {index for index, turn in enumerate(turns) if first_seen[turn] < index}
        cut_short = {index for index, turn in enumerate(turns) if len(turn) < longest}
        self_loops = {index for index, turn in enumerate(turns) if len(turn) == 2 and turn[0] == turn[1]}
        descending = {index for index, turn in enumerate(turns) if len(turn) == 2 and turn[0] > turn[1]}
        for suspects in filter(None, (cut_short, repeated, self_loops, descending)):
            yield editor.edit(loop.without([(index, index + 1) for index in sorted(suspects)]))
