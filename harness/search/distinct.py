"""Counts different inputs in bounded memory: exactly up to a million, then by sampling."""

from array import array
from collections.abc import Sequence
from operator import itemgetter
from zlib import adler32, crc32

BUCKETS = 1 << 14
EXACT_UP_TO = 1 << 20
THINNING = 8  # a sample of 131,072 is within 2% at seven standard deviations
_head = itemgetter(slice(1 << 16))  # inputs longer than this are too few to need a second full checksum


def fingerprints(inputs: Sequence[bytes]) -> bytes:
    """Eight bytes for each input, the same on every machine."""
    words = array("I", bytes(8 * len(inputs)))
    words[::2] = array("I", map(crc32, inputs))
    words[1::2] = array("I", map(adler32, map(_head, inputs)))
    return words.tobytes()


class Distinct:
    def __init__(self) -> None:
        self._buckets = [b""] * BUCKETS
        self._held = 0
        self._share = 1  # one fingerprint in this many is kept

    @property
    def count(self) -> int:
        return self._held * self._share

    def add(self, prints: bytes) -> int:
        """Returns how many were new."""
        new = self._insert(prints) * self._share
        if self._held > EXACT_UP_TO:
            old, self._buckets = self._buckets, [b""] * BUCKETS
            self._held, self._share = 0, self._share * THINNING
            while old:
                self._insert(old.pop())
        return new

    def unload(self) -> list[bytes]:
        """Give up the fingerprints, to be kept elsewhere. Until `reload`, only `count` works."""
        buckets, self._buckets = self._buckets, []
        return buckets

    def reload(self, buckets: list[bytes]) -> None:
        self._buckets = buckets

    def _insert(self, prints: bytes) -> int:
        buckets, before, shift = self._buckets, self._held, self._share.bit_length() - 1
        skipped, at = self._share - 1, 0
        for checksum in memoryview(prints).cast("I")[::2]:
            if not checksum & skipped:
                number, key = (checksum >> shift) % BUCKETS, prints[at : at + 8]
                if buckets[number].find(key) < 0:
                    buckets[number] += key
                    self._held += 1
            at += 8
        return self._held - before
