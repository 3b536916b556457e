"""What holds for any input at all."""

from zlib import crc32

from hypothesis import given, settings
from hypothesis import strategies as st
from shrinking.toy_problem import printed, shrunk

from harness.shrinking.loop import sort_key

quick = settings(max_examples=50, deadline=None, derandomize=True, database=None)

tokens = st.one_of(
    st.integers(-1, 4).map(str),
    st.integers().map(str),
    st.sampled_from(["1.5", "-0.0", "007", "ab", "S.E", "()", "101", "1e9", "9" * 30, "对拍", "#"]),
)
texts = st.lists(st.lists(tokens, max_size=4).map(" ".join), max_size=6).map(
    lambda lines: "".join(line + "\n" for line in lines).encode()
)


def arbitrary(salt, one_in):
    return lambda text: crc32(text, salt) % one_in == 0


@settings(quick, max_examples=25)
@given(texts | st.binary(max_size=40), st.lists(texts, max_size=2), st.booleans(), st.integers(0, 99))
def test_never_raises_and_never_grows(text, examples, validated, salt):
    keys = list(map(sort_key, shrunk(text, arbitrary(salt, 7), examples, validated).history))
    assert keys == sorted(set(keys), reverse=True)


@quick
@given(
    st.lists(st.lists(st.integers(50, 999), min_size=3, max_size=9), min_size=1, max_size=4),
    st.integers(0, 99),
)
def test_counts_and_ranges_hold_in_every_candidate(arrays, salt):
    values = [value for array in arrays for value in array]

    def fails(text):
        [cases], *rows = ([*map(int, line.split())] for line in text.splitlines())
        assert len(rows) == 2 * cases
        for [length], array in zip(rows[::2], rows[1::2], strict=True):
            assert len(array) == length
            assert min(values) <= min(array) <= max(array) <= max(values)
        return arbitrary(salt, 5)(text)

    text = printed([len(arrays)], *(row for array in arrays for row in ([len(array)], array)))
    shrunk(text, fails)


@quick
@given(
    st.lists(st.lists(st.integers(50, 999), min_size=3, max_size=9), min_size=2, max_size=4), st.booleans()
)
def test_one_value_is_all_that_stays_when_it_is_the_cause(arrays, validated):
    text = printed([len(arrays)], *(row for array in arrays for row in ([len(array)], array)))
    cause = b"%d" % arrays[-1][1]
    best = shrunk(text, lambda candidate: cause in candidate.split(), validated=validated).best
    assert cause in best.split()
    assert len(best.split()) <= 5  # without a validator, two elements stay, or three if the rules say so
