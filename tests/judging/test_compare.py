import pytest
from commands import duipai, write
from hypothesis import given, settings
from hypothesis import strategies as st
from summing import GEN

from harness.judging import compare
from harness.model.rules import Rules


@pytest.mark.parametrize(
    ("rules", "answer", "output", "same"),
    [
        (Rules(), "1 2\n", "1\r\n2  \r\n\r\n", True),
        (Rules(), "1 2", "12", False),
        (Rules(), "1", "1 1", False),
        (Rules(), "1", "01", False),
        (Rules(), "Yes", "YES", False),
        (Rules("ignore-case"), "Yes", "YES\n", True),
        (Rules("lines"), "1 2\n3\n", "1 2 \r\n3\r\n\r\n", True),
        (Rules("lines"), "1 2\n3\n", "1\n2 3\n", False),
        (Rules("exact"), "1\n", "1\r\n", False),
        (Rules(tolerance=1e-6), "1000000000000", "1000000000001", False),
        (Rules(tolerance=1e-3), "0.25", "0.251", True),
        (Rules(tolerance=1e-3), "0.25", "0.2511", False),
        (Rules(tolerance=1e-6), "1e9", "1000000900.0", True),
        (Rules(tolerance=1e-6), "0", "-0.0000001", True),
        (Rules(tolerance=1e-6), "1.0", "nan", False),
        (Rules(tolerance=1e-6), "1e999", "5.0", False),
        (Rules(tolerance=1e-6), "1.0 2.0", "1.0", False),
    ],
)
def test_comparisons(rules, answer, output, same):
    assert compare.comparison(rules)(answer.encode(), output.encode()) is same


texts = st.text("ab \n\r", max_size=12).map(str.encode)


@settings(derandomize=True, max_examples=300, database=None, deadline=None)
@given(texts, texts)
def test_comparing_in_pieces_is_comparing_tokens(answer, output):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compare, "CHUNK_BYTES", 2)
        assert compare.comparison(Rules())(answer, output) == (answer.split() == output.split())
        assert compare.comparison(Rules())(answer, answer.replace(b" ", b"\n\n"))


@pytest.mark.parametrize(
    ("answer", "output", "strict", "shown", "lenient"),
    [
        ("Yes", "YES", [], "pass --compare ignore-case", ["--compare", "ignore-case"]),
        ("0.3333333", "0.333333", [], "pass --tolerance 1e-6", ["--tolerance", "1e-6"]),
        ("1", "1 \r", ["--compare", "exact"], "1·\\r↵", []),
    ],
)
def test_the_screen_shows_a_difference_of_form(tmp_path, answer, output, strict, shown, lenient):
    write(tmp_path, {"gen.py": GEN, "brute.py": f"print({answer!r})", "fast.py": f"print({output!r})"})
    result = duipai(tmp_path, "run", *strict)
    assert result.code == 1
    assert shown in result.out
    assert duipai(tmp_path, "run", "--cases", 5, *lenient).code == 0
