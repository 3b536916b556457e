"""Factorisation of small numbers by trial division."""

from functools import cache


@cache
def prime_factors(number: int) -> tuple[int, ...]:
    """In ascending order, with repeats."""
    if number == 1:
        return ()
    least = next(divisor for divisor in range(2, number + 1) if number % divisor == 0)
    return (least, *prime_factors(number // least))
