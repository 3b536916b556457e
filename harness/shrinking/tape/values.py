"""Passes that make a tape's values simpler, which often lets more of it be deleted."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations

from harness.shrinking.tape.editor import Editor
from harness.shrinking.tape.format import Kind, Script, Site
from harness.shrinking.tape.loops import loops_within

Draw = tuple[int, int]  # site, index

MOST_PAIRED = 16


def simplify_blocks(editor: Editor, pieces: int) -> None:
    """Set runs of a site's draws to their simplest value, down to one part in `pieces`."""
    for name in list(editor.tape.sites):
        chunk = count = len(editor.tape.sites.get(name, ()))
        while chunk and chunk * pieces >= count:
            start: int | None = 0
            while start is not None:
                start = editor.first(_simplified(editor, name, start, chunk))
            chunk //= 2


def _simplified(editor: Editor, name: int, start: int, chunk: int) -> Iterator[tuple[int, Script]]:
    site = editor.tape.sites.get(name)
    if site is None:
        return
    for first in range(start, len(site), chunk):
        indices = range(first, min(len(site), first + chunk))
        # A fraction under a threshold often means "yes", which prints as the larger value.
        for target in (editor.simplest, editor.last) if site.kind is Kind.UNIT else (editor.simplest,):
            offsets = site.offsets[:]
            for index in indices:
                offsets[index] = target(site, index)
            if offsets != site.offsets:
                yield first + chunk, editor.edit({name: offsets})


def squeeze(editor: Editor) -> None:
    """Lower many values at once and keep their order: replace them by their ranks, or shift or scale them."""
    while editor.attempt(_squeezed(editor)):
        pass


def _squeezed(editor: Editor) -> Iterator[Script]:
    sites = [site for site in editor.integer_sites() if len(site) > 1]
    alike: dict[tuple[int, int], list[Site]] = defaultdict(list)
    for site in editor.integer_sites():
        alike[editor.lo(site, 0), editor.last(site, 0)].append(site)
    for group in (sites, *alike.values(), *([site] for site in sites)):
        distances = {site.name: _distances(editor, site) for site in group}
        for mapping in _order_keeping_maps(sorted({d for found in distances.values() for d in found})):
            moves = {(name, i): mapping(d) for name, found in distances.items() for i, d in enumerate(found)}
            yield _placed(editor, moves)


def _distances(editor: Editor, site: Site) -> list[int]:
    return [offset - editor.simplest(site, index) for index, offset in enumerate(site.offsets)]


def _order_keeping_maps(distances: list[int]) -> Iterator[Callable[[int], int]]:
    if any(distances):
        negatives = sum(distance < 0 for distance in distances)
        for first in (0, 1):
            yield {distance: rank - negatives + first for rank, distance in enumerate(distances)}.__getitem__
        yield lambda distance: distance - distances[0]
        for divisor in (1000, 10, 2):
            yield divisor.__rfloordiv__


def _placed(editor: Editor, distances: dict[Draw, int]) -> Script:
    """Put draws at the given distances from their simplest offsets."""
    changes = {name: editor.tape.queues[name][:] for name in {name for name, _ in distances}}
    for (name, index), distance in distances.items():
        site = editor.tape.sites[name]
        changes[name][index] = max(0, min(site.last(index), editor.simplest(site, index) + distance))
    return editor.edit(changes)


def _lower_together(editor: Editor, draws: Sequence[Draw]) -> None:
    """Move draws towards their simplest values, all by the same amount, as far as they will go."""
    while all(index < len(editor.tape.sites.get(name, ())) for name, index in draws):
        if not editor.attempt(_lowered(editor, draws)):
            return


def _lowered(editor: Editor, draws: Sequence[Draw]) -> Iterator[Script]:
    sites = editor.tape.sites
    distances = {(n, i): sites[n].offsets[i] - editor.simplest(sites[n], i) for n, i in draws}
    nearest = min(distances.values(), key=abs)
    sign, room = (1 if nearest > 0 else -1), abs(nearest)
    # A fraction's low bits never show in the output.
    least = room >> 12 if sites[draws[0][0]].kind is Kind.UNIT else 0
    steps = [
        room,
        room - 1,
        room - 2,
        room - room // 10,
        *(room >> i for i in range(1, room.bit_length())),
        2,
    ]
    if nearest < 0:
        steps.insert(1, 2 * room)  # the same number without its minus sign
    for step in dict.fromkeys(steps):
        if step > least and (step <= room or (step == 2 * room and nearest < 0)):
            yield _placed(editor, {draw: distance - sign * step for draw, distance in distances.items()})


def _draws(sites: Iterable[Site]) -> list[Draw]:
    return [(site.name, index) for site in sites for index in range(len(site))]


def lower_singly(editor: Editor) -> None:
    for draw in _draws(editor.tape.sites.values()):
        _lower_together(editor, [draw])


def lower_equal_values(editor: Editor) -> None:
    groups: dict[tuple[int, int | None], list[Draw]] = defaultdict(list)
    for site in editor.integer_sites():
        for index, offset in enumerate(site.offsets):
            value = editor.lo(site, index) + offset
            # A size may happen to equal the values, so each site is also tried by itself.
            groups[value, None if len(site) == 1 else 0].append((site.name, index))
            groups[value, site.name].append((site.name, index))
    for draws in groups.values():
        if len(draws) > 1:
            _lower_together(editor, draws)


def lower_pairs(editor: Editor) -> None:
    """For values tied by a sum or a difference, such as one interval's length and the next one's start."""
    sites = editor.tape.sites
    draws = [
        (n, i)
        for n, i in _draws(editor.integer_sites())
        if sites[n].offsets[i] != editor.simplest(sites[n], i)
    ]
    if len(draws) <= MOST_PAIRED:
        for pair in combinations(draws, 2):
            _lower_together(editor, pair)


def reorder(editor: Editor) -> None:
    """Sort a site's values, or swap neighbouring turns of a loop."""
    editor.attempt(editor.edit({site.name: sorted(site.offsets)}) for site in editor.tape.sites.values())
    while editor.attempt(_swaps(editor)):
        pass


def _swaps(editor: Editor) -> Iterator[Script]:
    for loop in loops_within(editor.tape, (0, len(editor.tape))):
        for turn in range(len(loop.starts) - 1):
            yield editor.edit(loop.swapped(turn))
