import pytest

from harness.reporting.text import excerpt, shrunk_size


@pytest.mark.parametrize("width", [7, 8, 9])
def test_no_cut_or_mark_splits_a_character(width):
    text = ("对拍" * 50).encode()
    for at in range(60, 66):
        before, marked, after = excerpt(text, (at, at + 1), width=width)
        assert marked == "对拍"[at // 3 % 2]
        assert (before[0], after[-1]) == ("…", "…")
        assert (len(before), len(after), set(before + after)) == (width + 1, width + 1, set("对拍…"))


def test_every_cut_is_marked_and_nothing_else_is():
    assert excerpt(b"a b\nc\n", (2, 3)) == ("a ", "b", "\nc\n")
    assert excerpt(b"x" * 100_000 + b"\n", (0, 100_000), width=3) == ("", "xxx…", "\n")
    assert excerpt(b"x" * 100_000 + b"\n", width=3) == ("", "", "xxx…\n")
    assert excerpt(b"1\n2\n3\n4\n5\n6\n7\n8\n", (6, 7), lines=4) == ("…3\n", "4", "\n5\n6\n… 2 more lines")


def test_outputs_in_another_encoding_do_not_look_alike():
    assert excerpt("对".encode("gbk")) != excerpt("错".encode("gbk"))


def test_only_a_smaller_input_is_called_shrunk():
    assert shrunk_size(b"1", b"1 2") == "1 token, shrunk from 2 tokens"
    assert shrunk_size(b"1 1", b"7 9") == "2 tokens, simplified"
    assert shrunk_size(b"7 9", b"7 9") == "2 tokens"
