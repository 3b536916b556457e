"""Numbers on which programs go wrong and which uniform draws miss: powers, primes, the edges of words."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from math import isqrt

MAX_CONSTANTS = 64
LARGEST = 2**64  # Nothing special is sought beyond a machine word.

_SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53)
_WORD_EDGES = (2**15, 2**16, 2**31, 2**32, 2**53, 2**63, 2**64)
_COMMON_MODULI = (998244353, 10**9 + 7)

_NUMBER = rb"(?:0[xX][0-9a-fA-F]{1,16}|\d[\d_']{0,24}(?:\.\d{0,18})?(?:[eE]\+?\d{1,2})?)"
_LITERAL = re.compile(
    rb"(?<![\w.])(?<!\d[eE]-)(?P<base>" + _NUMBER + rb")[uUlL]{0,3}(?![\w.])"
    rb"(?:\s*(?P<operator><<|\*\*|\*)\s*(?P<operand>\d{1,18})[uUlL]{0,3}(?![\w.]))?"
    rb"(?:\s*\*\*\s*(?P<exponent>\d{1,2})\b)?"
    rb"(?:\s*\)?\s*(?P<sign>[-+])\s*(?P<offset>\d{1,4})(?![\w.]))?"
)


@lru_cache(maxsize=256)
def special_numbers(lo: int, hi: int, constants: tuple[int, ...] = ()) -> list[int]:
    """Return the special numbers of [lo, hi] and their neighbours, sorted: a few thousand at most.

    They include both ends, so there is always one. The list is cached: do not change it.
    """
    top = min(max(abs(lo), abs(hi)), LARGEST)
    centres = {0, *_WORD_EDGES, *_COMMON_MODULI, *constants[:MAX_CONSTANTS]}
    centres.update(_powers(top), _prime_products(top), _many_divisors(top))
    centres.update([-centre for centre in centres], (lo, hi))
    near = {centre + step for centre in centres for step in (-1, 0, 1)}
    return sorted(number for number in near if lo <= number <= hi)


def constants_in(source_text: bytes) -> list[int]:
    """Return the first different integers above 2 that a C, C++, Java or Python source spells out.

    A short expression such as `1e9+7`, `1<<20` or `2*10**5` gives its value, with and without the last term.
    """
    found: dict[int, None] = {}
    for match in _LITERAL.finditer(source_text):
        for value in _values(match):
            if 2 < value <= LARGEST:
                found[value] = None
        if len(found) >= MAX_CONSTANTS:
            break
    return list(found)[:MAX_CONSTANTS]


def _values(match: re.Match[bytes]) -> Iterator[int]:
    value = _integer(match["base"].decode().replace("'", "").replace("_", ""))
    if match["operator"] == b"*":
        value *= int(match["operand"]) ** int(match["exponent"] or 1)
    elif match["operator"]:
        power = min(int(match["operand"]), 65)  # Any higher power is too large as well.
        value = value << power if match["operator"] == b"<<" else value**power
    yield value
    if match["sign"]:
        yield value + int(match["sign"] + match["offset"])


def _integer(literal: str) -> int:
    """Return the value of a number such as 0x3f or 2.5e5, or 0 if it is not whole."""
    if literal[:2] in ("0x", "0X"):
        return int(literal, 16)
    mantissa, _, exponent = literal.lower().partition("e")
    whole, _, decimals = mantissa.partition(".")
    value, remainder = divmod(int(whole + decimals) * 10 ** int(exponent or 0), 10 ** len(decimals))
    return 0 if remainder else int(value)


def _powers(top: int) -> Iterator[int]:
    """Yield the powers of small bases, and the smallest and largest squares and cubes."""
    for base in (2, 3, 5, 7, 10):
        power = base
        while power <= top + 1:
            yield power
            power *= base
    for exponent in (2, 3):
        root = _root(top, exponent)
        for base in chain(range(2, 13), range(max(root - 3, 0), root + 1), _primes_down_from(root, 3)):
            yield base**exponent


def _prime_products(top: int) -> Iterator[int]:
    """Yield small and large primes, and the products that take longest to factorise."""
    yield from _SMALL_PRIMES
    yield from _primes_down_from(top, 3)
    yield from (2 * prime for prime in _primes_down_from(top // 2, 1))
    for parts in (2, 3):
        primes = _primes_down_from(_root(top, parts), 3)
        yield from (p ** (parts - 1) * q for p in primes for q in primes)


def _many_divisors(top: int) -> Iterator[int]:
    """Yield the products of the first primes, and the largest highly composite numbers."""
    divisors_of = {1: 1}
    primorial = 1
    for prime in _SMALL_PRIMES:
        primorial *= prime
        if primorial > top:
            break
        yield primorial
        candidates = []
        for number, divisors in divisors_of.items():
            exponent = 0
            while number * prime**exponent <= top:
                candidates.append((number * prime**exponent, divisors * (exponent + 1)))
                exponent += 1
        # Only a number with more divisors than every smaller one can be a factor of a later record.
        divisors_of, most = {}, 0
        for number, divisors in sorted(candidates):
            if divisors > most:
                divisors_of[number] = most = divisors
    yield from list(divisors_of)[-6:]


def _root(number: int, exponent: int) -> int:
    """Return the square or cube root, rounded down."""
    if exponent == 2:
        return isqrt(number)
    root: int = round(number ** (1 / 3))
    return root if root**3 <= number else root - 1


def _primes_down_from(start: int, count: int) -> list[int]:
    return list(islice(filter(_is_prime, range(start, 1, -1)), count))


def _is_prime(number: int) -> bool:
    """Test by Miller and Rabin's method, which the first twelve primes make exact up to 2**64."""
    for prime in _SMALL_PRIMES:
        if number % prime == 0:
            return number == prime
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    for witness in _SMALL_PRIMES[:12]:
        power = pow(witness, (number - 1) >> twos, number)
        if power != 1 and all(pow(power, 1 << step, number) != number - 1 for step in range(twos)):
            return False
    return True
