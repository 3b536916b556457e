"""`duipai shrink --input` on a problem with no generator and no declared format."""

import pytest
from commands import duipai, write

READ = "n = int(input())\na = list(map(int, input().split()))\n"
PROGRAMS = {
    "brute.py": READ + "print(len(a))\n",
    "fast.py": READ + "print(len(set(a)))\n",
}
VALIDATOR = READ + "assert 1 <= n == len(a) and min(a) >= 5\n"
TEST = b"8\n310 120 950 470 880 120 640 230\n"


@pytest.mark.parametrize(
    "text",
    [TEST, TEST.replace(b"\n", b"\r\n"), b"\xef\xbb\xbf" + TEST, TEST.rstrip(), TEST.replace(b"\n", b"\r")],
    ids=["plain", "CRLF", "BOM", "no final newline", "CR"],
)
def test_a_validator_sets_the_limits_however_the_file_was_saved(tmp_path, text):
    write(tmp_path, PROGRAMS | {"valid.py": VALIDATOR, "test.txt": text})
    result = duipai(tmp_path, "shrink", ".", "--input", "test.txt", "--validator", "valid.py", "--json")
    assert result.shrunk == "2\n5 5\n"


def test_without_a_validator_values_stay_in_the_range_shown(tmp_path):
    write(tmp_path, PROGRAMS | {"test.txt": TEST})
    result = duipai(tmp_path, "shrink", ".", "--input", "test.txt", "--json")
    assert result.shrunk == "2\n120 120\n"
    assert "unvalidated" in (result.out + result.err).lower()
