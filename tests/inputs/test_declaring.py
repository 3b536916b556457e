"""Declarations as users write them, mistakes included."""

import textwrap
from argparse import ArgumentParser

import pytest

from harness.cli import options
from harness.cli.flags import add_rules
from harness.inputs.loading import load_problem
from harness.model.errors import DuipaiError
from harness.model.rules import Rules
from harness.model.target import Target

FORMAT = """\
from harness.inputs import Subtask, declare
@declare
def p(f):
    n = f.integer("n", 1, 100, brute=6)
    f.array("a", n, 0, 1000)
"""


@pytest.fixture
def load(tmp_path):
    def load(extra="", source=FORMAT):
        path = tmp_path / "my-problem.py"
        path.write_text(source + textwrap.dedent(extra))
        return load_problem(path)

    return load


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("def p(f):", "def p(f)", r":3: SyntaxError"),
        ("f.array", "f.aray", r":5: AttributeError"),
        ("1000", "1e9", r":5: the limits and sizes of a must be integers, not 1000000000.0 \(write 10\*\*9"),
        ("0, 1000", "9, 1", r":5: .*no value of a is both at least 9 and at most 1"),
        ('"a"', '"n"', r":5: n is declared twice"),
        ('f.array("a", n, 0, 1000)', 'f.require(n > 100, "too few")', r":5: .*no valid input.*too few"),
        (
            'f.array("a", n, 0, 1000)',
            'next(f.rows("r", n))',
            r":2: rows and cases need a `for` loop that runs to its end",
        ),
        ('f.array("a", n, 0, 1000)', 'f.cases("t", 1, 5)', r":2: rows and cases need a `for` loop"),
        ("1000", "10^5", r":5: .*10 \^ 5 is an xor; write \*\* for a power"),
        ("1000", "2 * 10^5", r":5: .*2 \* 10 \^ 5 is an xor"),
        ("1000", "10**5000", r":5: a is too long for an integer"),
        ('array("a", n, 0, 1000)', 'string("s", n, "a-z")', r":5: the alphabet of s must list every letter"),
        ('array("a", n, 0, 1000)', 'tree("e", n, weights=9)', r":5: the weights of e are written \(lo, hi\)"),
        ('f.array("a", n, 0, 1000)', 'list(f.rows("r", n, total=9))', r":5: a total is written like"),
        ("@declare", "@declare(2)", r":2: declare decorates a function and takes options by name"),
        ("@declare", "@declare(checker=1)", r":2: the checker must be a path or a function"),
        ("@declare", "@declare(weights={'equal': -1})", r":2: the weight of 'equal' must be an integer"),
        ("@declare", "@declare(subtasks=[('s', 1, {'n': 1e1})])", r":2: bounds must be integers"),
        ("1000)", "1000)" + "\np.literal('x', '1\\n1')" * 2, r":7: there are two cases named 'x'"),
        ("@declare", "", r":1: expected one format decorated with @declare, but found 0"),
        ("@declare", "@declare(compare='line')", r":2: no comparison named 'line'; did you mean 'lines'"),
        ("@declare", "@declare(timelimit=1)", r":2: no option named 'timelimit'; did you mean 'time_limit'"),
        ("@declare", "@declare(tolerance=1, compare='exact')", r":2: a tolerance compares tokens"),
        ("@declare", "@declare(memory_limit=1.5)", r":2: the memory limit 1.5 is not an integer"),
        ("@declare", "@declare(checker='gone.cpp')", r":2: there is no file .*gone.cpp"),
        ("@declare", "@declare(time_limit=-1)", r":2: the time limit -1 is not a number from"),
        ("@declare", "@declare(subtasks=[Subtask('s', 1, {'m': 1})])", r":2: no numeric field named 'm'"),
        ("1000)", "1000)\np.literal('x', '2\\n1')", r":6: the case 'x' is invalid: line 2: a has 1 value"),
        (
            'f.array("a", n, 0, 1000)',
            'list(f.cases("t", 1, 5, total={"m": 9}))',
            r":5: total: no integer or word named 'm'",
        ),
    ],
)
def test_a_mistake_is_reported_at_its_line(load, old, new, message):
    with pytest.raises(DuipaiError, match=r"my-problem\.py" + message):
        load(source=FORMAT.replace(old, new))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("case.b = 1", r":9: AttributeError: no field named 'b'"),
        ("case.a[0] = -1", r":7: family 'odd-one' made an invalid input: line 2: a\[0\] is -1"),
        ("case.a = [0] * 101", r":7: family 'odd-one' made an invalid input: line 1: n is 101"),
        ("case.a = 5", r":7: family 'odd-one' made an invalid input"),
        ("return '1 1'", r":7: family 'odd-one' returns a value, but should assign"),
        ("case.a = [0] * 50", r":7: family 'odd-one' always makes n larger than the level allows"),
    ],
)
def test_a_broken_family_is_named(load, body, message):
    problem = load(f"\n@p.family\ndef odd_one(case, draw):\n    {body}\n")
    with pytest.raises(DuipaiError, match=r"my-problem\.py" + message):
        problem.generate("odd-one", 0, problem.brute_level)


def test_a_format_with_randomness_of_its_own_is_refused(load):
    source = "import random\nown = random.Random(1)\n" + FORMAT.replace('"a", n', '"a", own.randint(1, 50)')
    with pytest.raises(DuipaiError, match="the format rejects its own input"):
        load(source=source)


def test_lengths_follow_an_edit_and_stay_within_the_level(load):
    problem = load("""
        @p.family
        def doubled(case, draw):
            case.a *= 2
    """)
    for seed in range(20):
        parsed = problem.parse(problem.generate("doubled", seed, problem.brute_level))
        assert parsed.n <= 6
        assert parsed.a == parsed.a[: parsed.n // 2] * 2


def test_helpers_are_private_to_their_folder_and_never_stale(tmp_path):
    def limit_with(folder, limit):
        folder.mkdir(exist_ok=True)
        (folder / "_limits.py").write_text(f"MOST = {limit}\n")
        (folder / "p.py").write_text("from _limits import MOST\n" + FORMAT.replace("100,", "MOST,"))
        problem = load_problem(folder / "p.py")
        assert [path.name for path in problem.sources] == ["p.py", "_limits.py"]
        return problem.size(problem.levels - 1)

    folders = [tmp_path / "one", tmp_path / "two", tmp_path / "one"]
    assert [limit_with(folder, limit) for folder, limit in zip(folders, (20, 30, 40), strict=True)] == [
        20,
        30,
        40,
    ]


def test_paths_are_resolved_beside_the_declaration(load, tmp_path):
    for name in ("check.cpp", "gen.py"):
        (tmp_path / name).touch()
    problem = load("p.program('gen.py')", FORMAT.replace("@declare", "@declare(checker='check.cpp')"))
    assert problem.checker == tmp_path / "check.cpp"
    assert (problem.families["gen"].kind, problem.families["gen"].path) == ("program", tmp_path / "gen.py")


STRATEGY = """
    @p.strategy_family
    def lists(most):
        from hypothesis import strategies as st
        values = st.lists(st.integers(LOW, most["a"]), min_size=1, max_size=most["n"])
        return values.map(lambda a: f"{len(a)}\\n{' '.join(map(str, a))}")
"""


@pytest.mark.parametrize("low", [0, 900])
def test_a_strategy_is_a_family_that_hypothesis_shrinks(load, low):
    problem = load(STRATEGY.replace("LOW", str(low)))
    level = problem.brute_level
    texts = [problem.generate("lists", seed, level) for seed in range(30)]
    assert texts == [problem.generate("lists", seed, level) for seed in range(30)]
    assert len(set(texts)) > 20
    assert all(problem.fits_level(text, level) and min(problem.parse(text).a) >= low for text in texts)

    def fails(text):
        return max(problem.parse(text).a) >= 910

    seed = next(seed for seed, text in enumerate(texts) if fails(text) and len(text.split()) > 3)
    assert problem.shrink_strategy("lists", seed, level, fails) == b"1\n910\n"
    assert problem.shrink_strategy("lists", seed, level, lambda _: False) is None


def test_an_invalid_strategy_is_named(load):
    problem = load(STRATEGY.replace('LOW, most["a"]', "-5, -1"))
    with pytest.raises(DuipaiError, match="family 'lists' made an invalid input"):
        problem.generate("lists", 0, 0)


@pytest.mark.parametrize(
    ("flag", "value"),
    [("tolerance", 0), ("time-limit", 2), ("memory-limit", 1), ("compare", "lines"), ("input-file", "a.in")],
)
def test_a_declaration_and_a_flag_give_the_same_rules(load, flag, value):
    parser = ArgumentParser()
    add_rules(parser)
    flags = options.flags_of(parser.parse_args([f"--{flag}", str(value)]))
    declared = load(source=FORMAT.replace("@declare", f"@declare({flag.replace('-', '_')}={value!r})")).rules
    assert declared == flags.apply(Target("p", ())).rules != Rules()
    assert declared.time_limit_stated == (flag == "time-limit")
