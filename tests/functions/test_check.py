import dataclasses
import enum
import itertools
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Literal

import numpy as np
import pytest
from commands import write
from duipai import DuipaiError, check
from hypothesis import strategies as st


def failure(*sides, **options):
    with pytest.raises(AssertionError) as raised:
        check(*sides, **options)
    return str(raised.value)


def call(*sides, **options):
    return "\n".join(line[4:] for line in failure(*sides, **options).splitlines() if line.startswith("    "))


def largest(a: list[int]):
    return max([0, *a])


def test_the_shrunk_call_is_python_with_both_results():
    assert failure(largest, lambda a: max(a, default=0)).splitlines()[1:] == [
        "    largest([-1])",
        "largest returned 0",
        "<lambda> returned -1",
    ]


def test_agreeing_functions_get_the_same_cases_each_time_and_others_for_another_seed():
    def cases(**options):
        seen = []

        def noted(a: list[int], s: str):
            seen.append((a, s))

        assert check(noted, lambda a, s: None, cases=300, **options) == 300
        return [case for case, _ in itertools.groupby(seen)]  # one that seems slow is timed again

    assert cases() == cases() != cases(seed=1)


def test_the_last_failure_is_tried_first():
    seen = []

    def noted(a: list[int]):
        seen.append(a)
        return len(a) > 2 and a[2] == 3

    failure(noted, lambda a: False)
    seen.clear()
    failure(noted, lambda a: False)
    assert seen[0] == [0, 0, 3]


def test_each_side_has_its_own_arguments_and_changes_to_them_are_the_result_of_a_procedure():
    def emptied(rows: list[list[int]]):
        return sum(row.pop() for row in rows for _ in row[:])

    def sort(a: list[int]):
        a[1:] = sorted(a[1:])

    check(emptied, emptied, cases=100)
    assert "sort left its arguments as [[1, 0]]" in failure(sort, list.sort)


def test_exceptions_are_compared_unless_ignored():
    def first(a: list[int]):
        return a[0] if a else 0

    assert "first returned 0\n<lambda> raised IndexError" in failure(first, lambda a: a[0])
    check(first, lambda a: a[0], ignore=IndexError, cases=200)
    check(first, lambda a: a[0], where=lambda a: len(a) > 0, cases=200)
    check(lambda a: a[0], lambda a: a[:][0], list[int], cases=200)


@pytest.mark.parametrize("options", [{}, {"where": lambda n: False}])
def test_agreement_on_nothing_is_an_error(options):
    def broken(n: int):
        return n.length

    with pytest.raises(DuipaiError, match="nothing was compared"):
        check(broken, broken, cases=50, **options)


def test_an_endless_loop_is_stopped_off_the_main_thread_even_if_it_catches_exceptions():
    def halved(n: int):
        while n:
            try:  # noqa: SIM105
                n //= 2
            except Exception:
                pass
        return 0

    with ThreadPoolExecutor(1) as thread:
        said = thread.submit(failure, halved, lambda n: 0, timeout=0.3).result()
    assert "halved(-1)\nhalved did not finish in 0.3 s" in said


def test_numbers_grow_only_while_calls_stay_quick():
    asked = []

    def slow(n: int):
        asked.append(n)
        return sum(range(n))

    check(slow, slow, cases=300)
    assert 1000 < max(asked) <= 2 * 10**7
    assert call(lambda n: n < 2**40, lambda n: True, int) == f"<lambda>({2**40})"


def test_a_naive_side_that_fails_or_is_slow_on_small_calls_does_not_keep_the_sizes_small():
    def down(n: int):
        return 0 if n == 0 else down(n - 1)

    def late(a: list[int]):
        time.sleep(0.004)
        return False

    def endless(n: int):
        while n:
            n -= 1

    assert call(lambda n: int(n > 20), down) == "<lambda>(21)"
    assert call(lambda a: len(a) > 4, late) == "<lambda>([0, 0, 0, 0, 0])"
    with pytest.raises(DuipaiError, match=r"endless takes too long on \(-\d\); pass where="):
        check(endless, endless, timeout=0.4)


class Colour(enum.Enum):
    RED = 1
    BLUE = 2


@dataclasses.dataclass
class Dot:
    x: Annotated[int, range(5, 9)]
    colour: Colour


@pytest.mark.parametrize(
    ("kind", "fails", "shown"),
    [
        (float, lambda x: x >= 2, "2.0"),
        (str, lambda s: s != s.strip(), "' '"),
        (bytes, lambda b: len(b) > 1, "b'\\x00\\x00'"),
        (int | None, lambda x: x is None, "None"),
        (Literal["a", "b"], lambda x: x == "b", "'b'"),
        (tuple[bool, int], lambda t: t[0] and t[1] > 1, "(True, 2)"),
        (tuple[int, ...], lambda t: len(t) == 2, "(0, 0)"),
        (set[int], lambda s: len(s) == 2, "{0, 1}"),
        (dict[str, list[int]], lambda d: any(d.values()), "{'': [0]}"),
        (list[Dot], lambda a: any(dot.colour.value > 1 for dot in a), "[Dot(x=5, colour=Colour.BLUE)]"),
        (range(3, 99), lambda n: n % 7 == 0, "7"),
        (st.lists(st.integers(5, 99)), lambda a: len(a) > 1, "[5, 5]"),
    ],
)
def test_each_kind_of_argument_is_generated_shrunk_and_written(kind, fails, shown):
    assert call(lambda x: bool(fails(x)), lambda x: False, kind) == f"<lambda>({shown})"


def test_strategies_annotations_and_keywords_mix():
    def scaled(a: "list[int]", unused=3, *, by):
        return len(a) * by < 6

    assert call(scaled, lambda a, by: True, by=st.integers(1, 2)) == "scaled([0, 0, 0], by=2)"


def test_examples_give_what_is_kept_and_what_varies():
    def kth(a, k, names):
        assert a == sorted(a) and 1 <= k <= len(a) and type(names) is dict
        return a[k - 1]

    examples = [([1, 4, 4, 7], 2, {"x": (1, 2)}), ([3, 8], 1, {})]
    check(kth, lambda a, k, names: a[k - 1], examples=examples, cases=300)
    assert call(kth, lambda a, k, names: a[:-1][k - 1], examples=examples) == "kth([1], 1, {})"


def test_results_are_compared_by_value():
    class Box:
        def __init__(self, value):
            self.value = value

    def halves(a: list[int]):
        return (Box([np.array([x / 3 * 3, np.nan])]) for x in a)

    check(halves, lambda a: [Box([[float(x), np.nan]]) for x in a], cases=100)
    assert call(halves, lambda a: [Box([[float(abs(x)), np.nan]]) for x in a]) == "halves([-1])"


def test_what_cannot_be_generated_is_named():
    def read(count: int, files: list[subprocess.Popen]): ...

    with pytest.raises(DuipaiError, match="cannot generate Popen for the parameter files of read"):
        check(read, read)
    with pytest.raises(DuipaiError, match="the parameter size of <lambda> has no annotation"):
        check(lambda size: 0, lambda size: 0)
    with pytest.raises(DuipaiError, match="no parameter case"):
        check(largest, largest, case=5)


class Sums:
    def __init__(self, n: Annotated[int, range(1, 9)]):
        self.items = [0] * n

    def add(self, at: Annotated[int, range(8)], value: int):
        self.items[at] += value
        return self

    def through(self, at: Annotated[int, range(8)]):
        return self.items[at] + sum(self.items[:at])

    def __len__(self):
        return len(self.items)


class Fenwick(Sums):
    def add(self, at, value):
        while at < len(self):
            self.items[at] += value
            at |= at + 1
        return self

    def through(self, at):
        return self.items[at] + self.through((at & at + 1) - 1) if at >= 0 else 0


class Short(Fenwick):
    def through(self, at):
        return self.items[at]


@pytest.mark.parametrize("options", [{}, {"value": st.integers(-5, 5)}])
def test_classes_take_sequences_of_calls(options):
    check(Fenwick, Sums, ignore=IndexError, cases=100, **options)
    assert call(Short, Sums, ignore=IndexError, **options) == "it = Short(3)\nit.add(0, 1)\nit.through(2)"


def test_closures_under_xdist(tmp_path):
    source = """
        import pytest
        from duipai import check

        @pytest.mark.parametrize("limit", [3, 5])
        def test_it(limit):
            def small(n: int):
                return n < limit
            check(small, lambda n: True)
    """
    command = [sys.executable, "-m", "pytest", "-n2", "-q"]
    done = subprocess.run(
        command, cwd=write(tmp_path, {"test_it.py": source}), capture_output=True, text=True
    )
    assert "2 failed" in done.stdout and "small(3)" in done.stdout and "small(5)" in done.stdout
