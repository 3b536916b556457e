"""Looks for another, smaller failure by chance, which escapes where every single edit passes."""

import re
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from harness.edits.redraw import nudged
from harness.shrinking.tape.editor import Editor, Replayed
from harness.shrinking.tape.format import Kind, Padding, Script
from harness.shrinking.tape.sizes import loop_sizes
from harness.shrinking.tape.view import column_of, offsets_of

# A recipe gives each site a padding. With empty queues, it is a narrower version of the user's generator.
Recipe = dict[int, Padding]

NATURAL = Padding()
SMALL_CAPS = (1, 2, 2, 3, 3, 4, 5, 7, 10, 20, 100)
LONG_WORD = re.compile(rb"[^\s\d]{4}|\S{20}")
STALE_RUNS = 400
RECENT_RECIPES = 64


class SiteFacts(NamedTuple):
    """What is known of a site, kept even when the best tape no longer visits it."""

    kind: Kind
    outer: bool  # drawn far less often than others, so probably a size or a mode
    simplest: int  # the offset whose value is nearest to zero
    last: int
    largest: int


class Redrawing:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._random = Random(editor.seed)
        self._profiles: dict[int, SiteFacts] = {}
        self._seen: set[int] = set()

    def afresh(self, limit: int) -> None:
        """Draw everything again, within `limit` draws, from ranges narrowed at random."""
        self._study()
        # Recipes that gave a new input of a useful size are the parents of most later ones.
        fruitful: list[Recipe] = []

        def scripts() -> Iterator[tuple[int, Script]]:
            while True:
                recipe = self._recipe(fruitful[-RECENT_RECIPES:], limit)
                default = self._random.choice((NATURAL, Padding(cap=3, patience=limit // 2)))
                yield 0, Script(self._random.getrandbits(31), {}, limit, recipe, default)

        def noted(runs: Iterator[Replayed]) -> Iterator[Replayed]:
            for run in runs:
                fruitful.append(dict(run.script.paddings))
                yield run

        self._editor.adopt_first(noted(self._promising(scripts())))

    def nearby(self) -> None:
        """Drop one element, and make up for it by changing a few other draws."""
        editor, random = self._editor, self._random
        counts = list(loop_sizes(editor))

        def scripts() -> Iterator[tuple[int, Script]]:
            while counts:
                size = random.choice(counts)
                queues = dict(random.choice(list(size.removals(random.randrange(size.count), 1))).queues)
                for name in random.choices(editor.tape.names, k=random.choice((1, 1, 2, 3))):
                    if queues[name]:
                        column = column_of(editor, editor.tape.sites[name], queues[name])
                        queues[name] = offsets_of(column, nudged(column, random))
                yield 0, editor.edit(queues)

        editor.adopt_first(self._promising(scripts()))

    def _promising(self, scripts: Iterator[tuple[int, Script]]) -> Iterator[Replayed]:
        """The runs with a new and shorter output. Ends when those dry up, as they do near the minimum."""
        stale, has_strings = 0, LONG_WORD.search(self._editor.shrink.best)

        def counted() -> Iterator[tuple[int, Script]]:
            nonlocal stale
            for script in scripts:
                stale += 1
                if stale > STALE_RUNS:
                    return
                yield script

        for run in self._editor.runs(counted()):
            size, best = (len(run.text.split()), len(run.text)), self._editor.shrink.key[:2]
            if size < best and hash(run.text) not in self._seen:
                self._seen.add(hash(run.text))
                if size[0] < best[0] or has_strings:
                    stale = max(0, stale - STALE_RUNS // 20)
                yield run

    def _study(self) -> None:
        editor = self._editor
        longest = max(map(len, editor.tape.sites.values()), default=0)
        for name, site in editor.tape.sites.items():
            known = self._profiles.get(name)
            outer = known.outer if known else len(site) == 1 or 3 * len(site) < longest
            last = editor.last(site, 0)
            simplest = min(max(0, -editor.lo(site, 0)), last)
            self._profiles[name] = SiteFacts(site.kind, outer, simplest, last, max(site.offsets))

    def _recipe(self, parents: list[Recipe], limit: int) -> Recipe:
        random = self._random
        if parents and random.random() < 0.6:
            recipe = dict(random.choice(parents))
            for name in random.choices(list(self._profiles), k=random.randint(1, 2)):
                recipe[name] = self._padding(
                    self._profiles[name], random.random(), random.choice(SMALL_CAPS), limit
                )
            return recipe
        # Ties between sites need them narrowed alike.
        shared = (random.random(), random.choice(SMALL_CAPS)) if random.random() < 0.5 else None
        return {
            name: self._padding(profile, *(shared or (random.random(), random.choice(SMALL_CAPS))), limit)
            for name, profile in self._profiles.items()
        }

    def _padding(self, profile: SiteFacts, style: float, cap: int, limit: int) -> Padding:
        random, patience = self._random, limit // 2
        if profile.kind is Kind.KEY:
            return NATURAL if style > 0.15 else Padding(cap=1, patience=limit)
        if profile.kind is Kind.UNIT:
            if random.random() < 0.6:
                return NATURAL
            return Padding(0, profile.last >> random.randint(1, 10), random.random() < 0.3, patience)
        if profile.outer and random.random() < 0.85:
            return self._size_padding(profile, limit)
        if style < 0.35:
            return NATURAL
        if style < 0.5:
            if profile.kind is Kind.RANGE:
                return Padding(0, cap, True, patience)
            top = profile.last if profile.last < 2**31 - 1 else profile.largest
            return Padding(max(0, top + 1 - cap), cap, False, patience)
        if profile.simplest and style < 0.9:
            return Padding(max(0, profile.simplest - cap), 2 * cap + 1, False, patience)
        return Padding(0, cap, False, patience)

    def _size_padding(self, profile: SiteFacts, limit: int) -> Padding:
        random, largest = self._random, min(profile.largest, limit // 2)
        style = random.random()
        if style < 0.15:
            return Padding(0, 1, False, limit // 2)
        if style < 0.4:
            return Padding(max(0, largest - random.randint(0, 2)), random.randint(1, 2), False, limit // 2)
        most = largest + 3 if style < 0.8 else 4 if style < 0.9 else limit // 2
        return Padding(0, random.randint(2, max(2, most)), False, limit // 2)
