"""Large inputs, odd ones, and the rules that are kept when nothing validates."""

from itertools import accumulate
from random import Random

import pytest
from shrinking.shapes import array
from shrinking.toy_problem import printed, shrunk

from harness.edits.text.view import TextView


def is_counted(text):
    lines = text.splitlines()
    return len(lines) == 2 and lines[0] != b"0" and lines[0] == b"%d" % len(lines[1].split())


@pytest.mark.parametrize("validated", [False, True])
def test_work_is_proportionate_to_a_long_array(validated):
    values = array(Random(0), 20_000, 1000, 10**9)
    values[3000], values[17_000] = 777, 555
    text, judged = printed([len(values)], values), []

    def fails(candidate):
        judged.append(len(candidate))
        return is_counted(candidate) and {b"777", b"555"} <= set(candidate.split()[1:])

    assert shrunk(text, fails, validated=validated).best == b"2\n555 777\n"
    assert sum(judged) < 20 * len(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"a" * 50_000 + b"xy" + b"b" * 50_000 + b"\n", b"xy"),
        (b"1" * 9000 + b"27" + b"3" * 9000 + b"\n", b"27"),
        (Random(0).randbytes(20_000) + b"\xff\x00\xfe\n", b"\xff\x00\xfe"),
    ],
    ids=["one word", "one integer", "binary"],
)
def test_input_without_structure(text, cause):
    assert shrunk(text, lambda candidate: cause in candidate, validated=True).best == cause + b"\n"


@pytest.mark.parametrize("text", [b"", b"\n", b" \n\n", b"0 99999999999999999999\n"])
@pytest.mark.parametrize("validated", [False, True])
def test_next_to_nothing(text, validated):
    assert len(shrunk(text, lambda _: True, validated=validated).best) <= len(text)


def test_a_validator_finds_the_count_of_an_unknown_layout():
    def fails(text):
        words = text.split()
        return len(words) > 2 and words[1] == b"%d" % (len(words) - 2) and b"42" in words[2:]

    assert shrunk(b"size 6 5 9 42 8 7 3\n", fails, validated=True).best.split()[1:] == [b"1", b"42"]


def test_a_length_that_is_not_understood_stays():
    text = printed([4], range(101, 117))
    result = shrunk(text, lambda _: True).best.split()
    assert (result[0], len(result)) == (b"4", 17)


def test_trailing_spaces_stay_if_they_are_the_cause():
    text = b"5\n11 12 13 14 15 \n"
    assert shrunk(text, lambda c: is_counted(c) and b" \n" in c, validated=True).best == b"1\n0 \n"
    assert shrunk(text, is_counted, validated=True).best == b"1\n0\n"


def test_blank_lines_between_cases_stay():
    text = b"3\n2\n50 60\n\n3\n70 80 90\n\n4\n55 65 75 85\n"
    result = shrunk(text, lambda candidate: b"60" in candidate and b"75" in candidate).best
    assert result.startswith(b"2\n") and result.count(b"\n\n") == 1 and not result.endswith(b"\n\n")


def test_examples_show_the_least_size():
    random = Random(0)
    examples = [printed([n], array(random, n, 100, 999)) for n in [*range(3, 12)] * 3]
    assert shrunk(examples[-1], lambda _: True, examples).best.startswith(b"3\n")
    assert shrunk(examples[-1], lambda _: True).best.startswith(b"2\n")


def test_a_modulus_stays_prime():
    examples = [printed([3, prime], [500, 502, 501]) for prime in (10007, 65537, 999983, 998244353)]
    text = printed([5, 1000000007], [504, 501, 503, 500, 502])
    modulus = int(shrunk(text, lambda candidate: int(candidate.split()[1]) > 10**6, examples).best.split()[1])
    assert all(modulus % divisor for divisor in range(2, min(modulus, 40_000)))


def reading_tokens(lines_of, cause):
    """A judge that takes no notice of line breaks. `lines_of(n)` gives the lengths of what follows n."""

    def fails(text):
        n, *values = [*map(int, text.split())] or [0]
        return 0 < n <= len(values) and len(values) == sum(lines_of(n)) and min(values) > 0 and cause(values)

    return fails


@pytest.mark.parametrize("n", [5, 40, 20_000])
@pytest.mark.parametrize(
    ("lines_of", "expected"),
    [
        (lambda n: [n], b"2\n1 1\n"),
        (lambda n: [1] * n, b"2\n1\n1\n"),
        (lambda n: [n, n], b"1\n1\n1\n"),
        (lambda n: [2] * n, b"1\n1 1\n"),
        (lambda n: [1, n], b"1\n1\n1\n"),
    ],
    ids=["array", "column", "two arrays", "table", "parameter"],
)
def test_lines_stay_under_a_validator_that_reads_tokens(n, lines_of, expected):
    random = Random(n)
    rows = [array(random, length, 10**5, 10**9) for length in lines_of(n)]
    rows[-1][-1] = rows[0][0]
    fails = reading_tokens(lines_of, lambda values: len(set(values)) < len(values))
    assert shrunk(printed([n], *rows), fails, validated=True).best == expected


def test_the_sides_of_a_square_go_together():
    def fails(text):
        (n, m), *rows = ([*map(int, line.split())] for line in text.splitlines())
        return n == m == len(rows) and any(777 in row for row in rows)

    rows = [array(Random(seed), 6, 100, 700) for seed in range(6)]
    rows[2][2] = 777
    assert shrunk(printed([6, 6], *rows), fails, validated=True).best == b"1 1\n777\n"


def test_a_word_keeps_the_length_that_comes_before_it():
    def fails(text):
        rows = [line.split() for line in text.splitlines()[1:]]
        return all(int(length) == len(word) for length, word in rows) and b"xy" in text

    assert shrunk(b"3\n5 abcde\n7 cabxyab\n4 abba\n", fails, validated=True).best == b"1\n2 xy\n"


def test_numbers_are_lowered_where_no_layout_fits():
    lines = [b" ".join(b"%d" % (500 + k) for k in range(11 + i * 7 % 5)) + b"\n" for i in range(20)]

    def fails(text):
        return b"".join(lines[1:]).count(b"\n") < text.count(b"\n") and int(text.split()[0]) > 123

    assert shrunk(b"".join(lines), fails, validated=True).best.split()[0] == b"124"


def numbers_in(text):
    return [[*map(int, line.split())] for line in text.splitlines()]


def ranked_permutation():
    def fails(rows):
        [n], p = rows
        return (
            sorted(p) == [*range(1, n + 1)]
            and sum(a == b for a, b in zip(p, accumulate(p, max), strict=True)) >= 20
        )

    p = Random(1).sample(range(1, 3001), 3000)
    p = [*range(100, 2100, 100), *(value for value in p if value % 100 or value > 2000)]
    return [[3000], p], fails, printed([20], range(1, 21))


def bounded_parameter():
    def fails(rows):
        (n, k), a = rows
        return n - 5 <= k <= n == len(a) and 777 in a

    return [[3000, 2998], [*array(Random(1), 2999, 10**5, 10**6), 777]], fails, b"1 0\n777\n"


def range_that_is_no_edge():
    def fails(rows):
        (n, _), a, *ranges = rows
        return any(1 <= left <= right <= n and 777 in a[left - 1 : right] for left, right in ranges)

    a = array(Random(1), 3000, 10**5, 10**6)
    a[1700] = 777
    return [[3000, 3], a, [1, 9], [1000, 2900], [5, 40]], fails, b"1 1\n777\n1 1\n"


def number_that_is_no_index():
    def fails(rows):
        _, a, *pairs = rows
        return 777 in a and [1000, 2900] in pairs

    a = [777, *array(Random(1), 2999, 10**5, 10**6)]
    return [[3000, 3], a, [1, 9], [1000, 2900], [5, 40]], fails, b"1 1\n777\n1000 2900\n"


@pytest.mark.parametrize(
    "make", [ranked_permutation, bounded_parameter, range_that_is_no_edge, number_that_is_no_index]
)
def test_what_depends_on_a_size_follows_it_in_large_steps(make):
    rows, fails, expected = make()
    shrink = shrunk(printed(*rows), lambda text: fails(numbers_in(text)), validated=True)
    assert shrink.best == expected
    assert len(shrink.history) < 60


def test_a_proportion_survives_in_large_steps():
    def fails(text):
        values = text.split()[1:]
        return values.count(b"7") == values.count(b"9") > 0

    shrink = shrunk(
        printed([1024], [7] * 512 + [9] * 512), lambda t: fails(t) and b"7 9" in t, validated=True
    )
    assert (shrink.best, len(shrink.history) < 40) == (b"2\n7 9\n", True)


@pytest.mark.parametrize("header", ["n q", "q n", "n, then q"])
def test_queries_go_before_a_large_input_is_parsed(header, monkeypatch):
    n, q, random = 3000, 5000, Random(1)
    a = array(random, n, 10**5, 10**9)
    queries = [[1, random.randint(1, n), value] for value in array(random, q, 10**5, 10**9)]
    queries[700], queries[4000] = [1, 2000, 777], [2, 2000, 2100]
    top = {"n q": [[n, q], a], "q n": [[q, n], a], "n, then q": [[n], a, [q]]}[header]

    def fails(text):
        rows = numbers_in(text)
        counts = rows[0] + rows.pop(2) if header == "n, then q" else rows[0]
        if counts[:: -1 if header == "q n" else 1] != [len(rows[1]), len(rows) - 2]:
            return False
        updated = {at for kind, at, value in rows[2:] if (kind, value) == (1, 777)}
        return any(kind == 2 and at in updated and 1 <= at <= to <= len(rows[1]) for kind, at, to in rows[2:])

    parsed, read = [], TextView.read
    monkeypatch.setattr(TextView, "read", lambda *given: parsed.append(given[-1]) or read(*given))
    assert shrunk(printed(*top, *queries), fails, validated=True).best.endswith(b"\n1 1 777\n2 1 1\n")
    assert max(text.count(b"\n") for text in parsed) <= 5


def test_a_count_of_another_line_is_not_lowered_with_the_last_rows():
    def fails(text):
        q, n, *values = map(int, text.split())
        return min(q, n) > 0 and len(values) == n + q and 777 in values

    rows = [[3000, 2000], [777, *array(Random(1), 1999, 10**5, 10**9)], *([k + 10**5] for k in range(3000))]
    assert shrunk(printed(*rows), fails, validated=True).best == b"1 1\n777\n0\n"
