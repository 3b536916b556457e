"""Replaces each raw draw with what is left of it after the generator's `% k`, found by watching the output.

The input stays the same. But `rand() % n` then keeps its value when n changes, and can be lowered.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, product
from math import gcd

from harness.shrinking.tape.editor import Editor, Reduction
from harness.shrinking.tape.format import Kind, Site

SURELY_REDUCED = 1 << 16
SAMPLES = 4
MOST_REDUCED_SINGLY = 48
MOST_BLIND_GUESSES = 64
MOST_SIZES = 12


class Residues:
    def __init__(self) -> None:
        self._settled: set[tuple[int, int]] = set()

    def reduce(self, editor: Editor, longest: int) -> None:
        """Reduce the raw sites that have at most `longest` draws."""
        for name in [site.name for site in editor.tape.sites.values() if site.kind is Kind.RAW]:
            site = editor.tape.sites.get(name)
            if site is not None and len(site) <= longest and self._unsettled(site):
                self._reduce_site(editor, site)

    def rewrap(self, editor: Editor) -> None:
        """Reduce `rand() % n` again, now that n is lower."""
        sizes = {site.offsets[0] + editor.lo(site, 0) for site in editor.integer_sites() if len(site) == 1}
        moduli = sorted(k for size in sizes for k in (size - 1, size, size + 1) if k > 0)
        for site in [site for site in editor.tape.sites.values() if site.kind is Kind.RAW]:
            key, largest = (site.name, hash(site.offsets.tobytes())), max(site.offsets)
            if key not in self._settled and site.times[0] and site.name in editor.tape.sites:
                self._settled.add(key)
                _apply_moduli(
                    editor, site, [k for k in moduli if k <= largest][:MOST_SIZES], remember=len(site) > 4
                )

    def _unsettled(self, site: Site) -> list[int]:
        return [
            index
            for index, offset in enumerate(site.offsets)
            if offset >= min(SURELY_REDUCED, site.last(0) // 4 + 1)
            and (site.name, offset) not in self._settled
        ]

    def _reduce_site(self, editor: Editor, site: Site) -> None:
        known = editor.reductions.get(site.name, Reduction(0, 0))
        if not (known.modulus and _apply_moduli(editor, site, [known.modulus])):
            indices = self._unsettled(site)
            samples = indices[:: max(1, len(indices) // SAMPLES)][:SAMPLES]
            residues = {index: _reduce_draw(editor, site.name, index) for index in samples}
            if len(site) > 1 and not _apply_moduli(editor, site, _common_moduli(site, residues)):
                rest = [index for index in indices if index not in residues]
                if not _apply_growing_modulus(editor, site) and len(rest) <= MOST_REDUCED_SINGLY:
                    for index in rest:
                        _reduce_draw(editor, site.name, index)
        offsets = editor.tape.queues.get(site.name, ())
        self._settled.update((site.name, offset) for offset in offsets if offset >= SURELY_REDUCED // 4)


def _common_moduli(site: Site, residues: dict[int, int | None]) -> list[int]:
    """A modulus divides the difference between every draw and its residue."""
    found = {index: residue for index, residue in residues.items() if residue}
    multiple = gcd(*(site.offsets[index] - residue for index, residue in found.items()))
    moduli = [multiple // factor for factor in range(12, 0, -1) if multiple % factor == 0]
    return [modulus for modulus in moduli if modulus > max(found.values(), default=multiple)]


def _apply_moduli(editor: Editor, site: Site, moduli: list[int], remember: bool = True) -> bool:
    modulus = editor.restate(
        (k, editor.edit({site.name: [offset % k for offset in site.offsets]})) for k in moduli
    )
    if modulus is not None and remember:
        editor.reductions[site.name] = Reduction(editor.lo(site, 0), modulus)
    return modulus is not None


def _apply_growing_modulus(editor: Editor, site: Site) -> bool:
    """As in choosing each vertex's parent, or a shuffle written by hand."""
    count = len(site)
    rising = [range(first, first + count) for first in (1, 2)]
    scripts = (
        editor.edit({site.name: [offset % k for offset, k in zip(site.offsets, moduli, strict=True)]})
        for moduli in (*rising, *(moduli[::-1] for moduli in rising))
    )
    return editor.restate(enumerate(scripts)) is not None


def _reduce_draw(editor: Editor, name: int, index: int) -> int | None:
    site = editor.tape.sites.get(name)
    if site is None or index >= len(site):
        return None
    zeroed = editor.with_offset(site, index, 0)
    run = editor.probe(zeroed)
    if run is not None and run.text == editor.shrink.best:
        return editor.restate([(0, zeroed)])
    guesses: dict[int, int | None] = {}
    blind = ((residue, None) for residue in range(1, MOST_BLIND_GUESSES if len(site) == 1 else 4))
    for guess, lo in chain(differences(editor.shrink.best, run.text) if run else (), blind):
        if 0 < guess <= site.offsets[index]:
            guesses.setdefault(guess, lo)
    residue = editor.restate((guess, editor.with_offset(site, index, guess)) for guess in guesses)
    if residue is not None and (lo := guesses[residue]) is not None and name not in editor.reductions:
        editor.reductions[name] = Reduction(lo, 0)
    return residue


def differences(text: bytes, zeroed: bytes) -> Iterator[tuple[int, int | None]]:
    """Guesses at (residue, lo), from how the output changed when the draw was set to 0."""
    tokens, zeroed_tokens = text.split(), zeroed.split()
    pairs = [next(((a, b) for a, b in zip(tokens, zeroed_tokens, strict=False) if a != b), (b"", b""))]
    if len(tokens) == len(zeroed_tokens):
        # Sorting or swapping moves the token.
        before, after = Counter(tokens), Counter(zeroed_tokens)
        pairs += product(list(before - after)[:3], list(after - before)[:3])
    for old, new in pairs:
        if all(token.removeprefix(b"-").isdigit() and len(token) <= 20 for token in (old, new)):
            difference = int(old) - int(new)
            yield difference, int(new)
            yield abs(difference), None
            yield abs(difference) // 2, None
    yield next((a - b for a, b in zip(*pairs[0], strict=False) if a != b), 0), None
    yield len(pairs[0][0]) - len(pairs[0][1]), None
    yield len(tokens) - len(zeroed_tokens), None
