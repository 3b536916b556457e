"""Special numbers of a range, and the constants of a source."""

import pytest

from harness.inputs.special_numbers import MAX_CONSTANTS, constants_in, special_numbers


def test_a_range_holds_each_kind_with_its_neighbours():
    numbers = set(special_numbers(1, 10**9))
    largest_prime, prime_square, semiprime, most_divisors = 999999937, 31607**2, 31607 * 31601, 735134400
    for centre in (2**29, 10**8, 3**18, 999**3, largest_prime, prime_square, semiprime, most_divisors):
        assert {centre - 1, centre, centre + 1} <= numbers


def test_a_wide_range_holds_the_word_edges_of_both_signs():
    numbers = special_numbers(-(10**18), 10**18)
    assert {2**31 - 1, -(2**31), 2**53 + 1, 10**18 - 11, 897612484786617600} <= set(numbers)


@pytest.mark.parametrize(
    ("lo", "hi"), [(0, 0), (1, 2), (-5, -3), (10**6 + 500, 10**6 + 600), (-(10**400), 10**400)]
)
def test_the_list_is_short_sorted_and_spans_the_range(lo, hi):
    numbers = special_numbers(lo, hi)
    assert numbers == sorted(set(numbers))
    assert (numbers[0], numbers[-1]) == (lo, hi)
    assert len(numbers) < 3000


def test_constants_join_with_their_neighbours():
    assert {4241, 4242, 4243} <= set(special_numbers(1, 10**6, (4242,)))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (b"const int MOD = 1e9+7;", [10**9, 10**9 + 7]),
        (b"int a[200005], b[1<<20];", [200005, 2**20]),
        (b"(1LL << 31) - 1", [2**31, 2**31 - 1]),
        (b"N = 2 * 10**5 + 5; M = 10**9", [200000, 200005, 10**9]),
        (b"998'244'353ULL, 1_000L, 0x3f3f3f3f, 2.5e5", [998244353, 1000, 0x3F3F3F3F, 250000]),
        (b"int64_t x12 = 3.14 + 1e-9 * 1e99; 9**999999999", []),
        ("// 上限\r\nn > 77".encode("gbk"), [77]),
    ],
)
def test_constants_in_a_source(source, expected):
    assert constants_in(source) == expected


def test_a_table_in_a_source_gives_only_its_first_constants():
    assert len(constants_in(b", ".join(b"%d" % n for n in range(10**5)))) == MAX_CONSTANTS
