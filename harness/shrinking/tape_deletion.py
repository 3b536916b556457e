"""Passes that make a tape shorter."""

from collections.abc import Iterator

from harness.shrinking.tape_editor import Editor
from harness.shrinking.tape_format import Kind, Script, Site
from harness.shrinking.tape_sizes import Size, loops_within

SITE_SAMPLES = 3
MOST_TRUNCATIONS = 64


def size_at(editor: Editor, name: int, index: int) -> Size | None:
    site = editor.tape.sites.get(name)
    return Size(editor, site, index) if site and index < len(site) and site.offsets[index] else None


def size_draws(editor: Editor) -> Iterator[tuple[int, int]]:
    """The (site, index) of each draw that may be a size, outermost first. The tape may change meanwhile."""
    counts_of_sizes = {1}
    for name in [site.name for site in sorted(editor.integer_sites(), key=len)]:
        site = editor.tape.sites.get(name)
        if site is None or not (len(site) in counts_of_sizes or _controls_loops(editor, site)):
            continue
        if 2 * len(site) < len(editor.tape):
            counts_of_sizes.add(len(site))
        index = 0
        while index < len(editor.tape.sites.get(name, ())):
            yield name, index
            index += 1


def _controls_loops(editor: Editor, site: Site) -> bool:
    if 2 * len(site) > len(editor.tape):
        return False
    indices = [index for index, offset in enumerate(site.offsets) if offset][:SITE_SAMPLES]
    return any(Size(editor, site, index).controls_loops for index in indices)


def drop_elements(editor: Editor, pieces: int) -> None:
    """Lower each size and drop as many elements, in chunks down to one part in `pieces`."""
    for name, index in size_draws(editor):
        size = size_at(editor, name, index)
        if size is None or editor.attempt([size.truncated(size.room)]):
            continue
        chunk = min(size.room, (size.count + 1) // 2)
        while size is not None and chunk and chunk * pieces >= size.count:
            back: int | None = 0
            while size is not None and back is not None:
                back = editor.first(_removals(size, back, chunk))
                size = size if back is None else size_at(editor, name, index)
            chunk = min(size.room, (chunk + 1) // 2, chunk - 1) if size else 0


def _removals(size: Size, start: int, chunk: int) -> Iterator[tuple[int, Script]]:
    if chunk <= size.room:
        for back in range(start, size.count, chunk):
            for script in size.removals(min(back, max(0, size.count - chunk)), chunk):
                yield back, script


def truncate(editor: Editor) -> None:
    """Try many lower values of each size, for bugs that need a special one such as a power of two."""
    for name, index in size_draws(editor):
        size = size_at(editor, name, index)
        if size is not None and size.controls_loops:
            chunks = {size.room - kept for kept in range(min(size.room, MOST_TRUNCATIONS))}
            chunks.update(range(1, min(size.room, MOST_TRUNCATIONS)))
            editor.attempt(size.truncated(chunk) for chunk in sorted(chunks, reverse=True))


def drop_turns(editor: Editor) -> None:
    """Delete turns of a loop with no size lowered, for loops that draw to decide whether to go on."""
    for chunk in (64, 8, 2, 1):
        start: int | None = 0
        while start is not None:
            start = editor.first(_turn_deletions(editor, start, chunk))


def _turn_deletions(editor: Editor, start: int, chunk: int) -> Iterator[tuple[int, Script]]:
    for loop in loops_within(editor.tape, (0, len(editor.tape))):
        if loop.sites[0].kind is not Kind.KEY:
            for turn in range(0, len(loop.starts) - chunk, chunk):
                if loop.starts[turn] >= start:
                    yield loop.starts[turn], editor.edit(loop.without([(turn, turn + chunk)]))
