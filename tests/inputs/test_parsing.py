import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from inputs.format_zoo import ZOO, lines, problem_named

from harness.inputs.picture import GraphPicture, GridPicture, VertexValues
from harness.model.errors import DuipaiError, InvalidInput


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("nim", "", "line 1: the input ends where t should be"),
        ("nim", "11", "line 1: t is 11, but should be at most 10"),
        ("nim", "1 / 3 / 1 2", "line 3: a has 2 values, but should have 3"),
        ("nim", "1 / 1 / 1 2", "line 3: the line should end after a, but '2' follows"),
        ("nim", "1 / 2 / 1 x", "line 3: a[1] is 'x', not an integer"),
        ("nim", "1 / 2 / 1 -1", "line 3: a[1] is -1, but should be at least 0"),
        ("nim", "1 / 1 / 1_0", "line 3: a[0] is '1_0', which should be written 10"),
        ("nim", "1 / 1 / 1 /  / 5", "line 5: the input should end after a, but '5' follows"),
        ("moving-coins", "5", "line 1: m is missing"),
        ("future-failure", "1 1 100000008", "line 1: p is 100000008, which does not satisfy is_prime"),
        ("sg-sum", "1 / 1 2 / 3 3 / 1", "line 3: amounts[1] repeats 3"),
        ("tricolore", "1 2 / 3 1 5", "line 2: tokens should be sorted, but tokens[1] is less than tokens[0]"),
        ("array-game", "2 1 1 / 1 1 / 3 1 1", "line 3: kind is '3', but should be one of 1, 2"),
        ("array-game", "2 1 1 / 1 1 / 2 2 1", "line 3: r is 1, but should be at least 2"),
        ("array-game", "1 1 1 / 1 / 1 1 1 1", "line 3: after d: at least one operation should be a question"),
        ("key-maze", "2 2 / S. / .?", "line 3: grid[1][1] is '?', but should be one of"),
        ("key-maze", "2 2 / SS / .E", "line 2: grid has 2 of 'S', but should have 1"),
        ("key-maze", "1 3 / SE", "line 2: grid[0] has 2 characters, but should have 3"),
        ("key-maze-portals", "1 3 / S1E", "line 2: grid has 1 of '1', but should have 0 or 2"),
        ("tree-game", "4 / 1 2 / 2 1 / 3 4", "line 3: edges[1] closes a cycle"),
        ("tree-game", "3 / 1 2 / 2 4", "line 3: a vertex of edges[1] is 4, but should be at most 3"),
        ("plain", "3 2 / 1 2 / 2 1", "line 3: edges[1] repeats an earlier edge"),
        ("plain", "3 1 / 2 2", "line 2: edges[0] joins a vertex to itself"),
        ("dag", "3 3 / 1 2 / 2 3 / 3 1", "line 2: edges should be acyclic"),
        ("multigraph", "3 2 / 1 2 / 1 2", "line 2: edges should be connected, but has 2 components"),
        ("rooted", "3 / 1 3 / 1 1 1", "line 2: parent[1] is 3, but should be at most 2"),
        ("geometry", "1 0.125", "line 1: radius is '0.125', not a number with at most 2 decimals"),
        ("geometry", "2 1 / 0 0 / 0 0", "line 3: p[1] repeats an earlier row"),
        ("geometry", "1 1 / 0 0 / 4 4", "line 3: spans[0] starts at 4 but ends at 4"),
        ("flows", "2 1 / 1 2 5 51", "line 2: weight 2 of pipes[0] is 51, but should be at most 50"),
        ("huge_numbers", "0 + 0", "line 1: a is 0, but should be at least 1"),
        ("huge_numbers", "7 + 007", "line 1: b should not start with 0"),
        ("huge_numbers", "7 - 0", "line 1: '-' stands where '+' should"),
        (
            "budget",
            "2 3 / 100000 1 / 1 2",
            "line 2: the sum of at_most is 100001, but should be at most 100000",
        ),
        ("budget", "2 4 / 1 1 / 1 2", "line 3: the sum of exactly is 3, but should be at least 4"),
        ("bosses", "3 / 3 2", "line 2: boss[1] closes a cycle"),
        ("marked_root", "2 / -1 -1 / 1 1", "line 2: boss should have one root, marked -1, but has 2"),
        ("marked_root", "2 / -1 1 / 1 1", "line 2: boss[1] closes a cycle"),
        ("matching", "3 2 1 / 3 3 1", "line 2: a vertex of edges[0] is 3, but should be at most 2"),
        ("matching", "2 2 2 / 1 1 1 / 1 1 2", "line 3: edges[1] repeats an earlier edge"),
        ("two-colour", "3 3 / 1 2 / 2 3 / 3 1", "line 2: edges should be bipartite"),
        (
            "cuts",
            "3 2 / 1 2 / 2 3 / cut 2 1 / cut 1 2",
            "line 5: edge is '1 2', which is not there to be picked",
        ),
        ("maze", "1 2 / SE", "line 3: the input ends where the line '0 0' should be"),
        ("staircase-nim", f"2 / 100000 / {'0 ' * 10**5} / 1 / 0", "the sum of n should be at most 100000"),
    ],
    ids=lambda value: value[:24],
)
def test_errors_name_the_line_and_the_field(name, text, message):
    with pytest.raises(InvalidInput) as caught:
        problem_named(name).validate(lines(text) if text else b"")
    assert message in str(caught.value)


def test_harmless_differences_in_layout_are_accepted():
    assert problem_named("nim").canonical(b"\xef\xbb\xbf1 \r\n\r\n2\t\r\n 3  4") == lines("1 / 2 / 3 4")


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(
    st.sampled_from(sorted(ZOO)),
    st.integers(0, 99),
    st.integers(0, 999),
    st.binary(max_size=2) | st.just(b"0"),
)
def test_a_damaged_input_is_valid_or_gets_an_invalid_input_error(name, seed, place, noise):
    problem = problem_named(name)
    text = problem.generate("random", seed, problem.brute_level)
    place %= len(text)
    try:
        canonical = problem.canonical(text[:place] + noise + text[place + 1 :])
    except InvalidInput as error:
        assert str(error).startswith("line ")
    else:
        assert problem.canonical(canonical) == canonical


def test_a_sample_with_several_small_cases_fits_the_brute_force():
    problem = problem_named("bash-game")
    assert problem.fits_level(lines("5 / 8 3 / 5 3 / 0 1 / 3 7 / 7 1"), problem.brute_level)
    assert not problem.fits_level(lines("1 / 100000 3"), problem.brute_level)


def test_pictures():
    assert problem_named("key-maze").pictures(lines("1 2 / SE")) == [GridPicture("grid", ["SE"])]
    assert problem_named("weighted_tree").pictures(lines("2 0 / 5 5 / 1 0 7")) == [
        GraphPicture("edges", [0, 1], [(1, 0)], [7], False, True, VertexValues("value", ["5", "5"]))
    ]
    assert problem_named("nim").pictures(lines("1 / 1 / 1")) == []


@pytest.mark.parametrize(
    ("name", "values", "text"),
    [
        ("bash-game", {"n": 8, "m": 3}, "1 / 8 3"),
        ("nim", {"a[0]": 3, "a[2]": 5}, "1 / 3 / 3 0 5"),
        ("nim", {"n": 2}, "1 / 2 / 0 0"),
        ("future-failure", {"n": 4, "k": 2}, "4 2 100000007"),
        ("array-game", {"a[1]": 7, "r": 2}, "2 1 1 / 1 7 / 2 1 2"),
        ("tree-game", {"n": 3}, "3 / 1 2 / 1 3"),
        ("key-maze", {"m": 3}, "1 3 / .SE"),
    ],
)
def test_build(name, values, text):
    assert problem_named(name).build(values) == lines(text)


def test_build_refuses_what_it_cannot_make():
    nim = problem_named("nim")
    assert nim.parameters == ["n", "a[0]"]
    with pytest.raises(DuipaiError, match=r"no parameter named 'aa\[1\]'; did you mean 'a\[0\]'"):
        nim.build({"aa[1]": 1})
    for values in ({"n": 0}, {"n": 10**9}, {"a[0]": 10**4}, {"n": 1, "a[1]": 1}):
        with pytest.raises(InvalidInput):
            nim.build(values)


def test_a_total_counts_the_fields_of_inner_loops_and_no_skipped_branch():
    word = "x" * 1000
    problem_named("dictionaries").validate(lines(f"2 / 2 / {word} / {word} / 1 / {word}"))
    with pytest.raises(InvalidInput, match="3000"):
        problem_named("dictionaries").validate(lines(f"2 / 2 / {word} / {word} / 2 / {word} / x"))
    problem_named("optional_lists").validate(lines(f"3 / list 1000{' 0' * 1000} / ask / ask"))


def test_the_last_line_is_no_case():
    with pytest.raises(InvalidInput, match="there should be a case before the line '0 0'"):
        problem_named("pairs_until_zeros").validate(lines("0 0 / 0 0"))


@pytest.mark.parametrize("any_layout", [False, True])
@pytest.mark.parametrize(
    ("letter", "named"),
    [
        ("\xa0", "U+00A0 (no-break space)"),
        ("\u3000", "U+3000 (ideographic space)"),
        ("\u200b", "U+200B (zero width space)"),
        ("\ufeff", "U+FEFF (zero width no-break space)"),
        ("\x1f", "U+001F (a control character)"),
    ],
)
def test_an_invisible_character_is_named(letter, named, any_layout):
    with pytest.raises(InvalidInput) as caught:
        problem_named("nim").parse(lines(f"\ufeff1 / 2 / 3{letter}4"), any_layout=any_layout)
    assert str(caught.value) == f"line 3: column 2 holds the invisible character {named}"


def test_reach_and_the_official_limits():
    problem = problem_named("queries")
    reach = problem.reach(lines("5 2 / abcde / set 4 xyz / set 2 x"))
    assert reach == {"n": (5, 5), "q": (2, 2), "at": (2, 4), "text": (1, 3)}
    assert [problem.official_limits[name] for name in reach] == [(1, 10**4), (1, 10**4), (1, 10**4), (1, 20)]
    assert problem_named("numbers").reach(lines("3 / 4 -7 0")) == {"n": (3, 3), "a": (-7, 4)}
    assert problem_named("pairs_until_zeros").reach(lines("1 2 / 0 1 / 0 0"))["t"] == (2, 2)
