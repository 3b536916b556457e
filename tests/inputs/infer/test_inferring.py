from random import Random

import pytest

from harness.inputs.infer.choosing import infer
from harness.inputs.loading import load_problem
from harness.model.errors import InvalidInput


def lines(text):
    return text.replace("/", "\n").encode() + b"\n"


def inferred(*samples, outputs=(), reference=None):
    return infer(list(map(lines, samples)), outputs, reference)


def generated(reading, count=60):
    problem = reading.problem
    families = list(problem.families)
    return [
        problem.generate(families[seed % len(families)], seed, seed % (problem.brute_level + 1))
        for seed in range(count)
    ]


def accepts(reading, text):
    try:
        reading.problem.validate(lines(text))
    except InvalidInput:
        return False
    return True


def named(inference, name):
    return next(reading for reading in inference.readings if reading.name == name)


def running(program):
    """A reference made of a function of the input's numbers."""

    def run(text):
        try:
            return str(program(list(map(int, text.split())))).encode() + b"\n"
        except (IndexError, ValueError, AssertionError):
            return None

    return lambda texts: list(map(run, texts))


# Samples, a new input that the likely reading should accept, and one that it should refuse.
FORMATS = {
    "array": (["3/5 1 5", "1/1000000000"], "2/7 999", "2/7 0"),
    "permutation": (["3/2 3 1", "5/5 1 4 2 3"], "4/4 1 3 2", "3/1 1 2"),
    "sorted": (["5/1 3 3 8 20", "7/2 4 9 11 11 30 75"], "3/1 1 2", "3/2 1 3"),
    "k up to n": (["5 2/1 4 2 9 4", "4 4/7 7 1 30"], "3 3/1 1 1", "2 3/1 1"),
    "list, then a mark": (
        ["3 2/3 1 2 3 o/2 2 3 x", "4 4/1 4 x/3 2 3 4 o/2 4 1 o/4 1 2 3 4 x"],
        "3 2/1 2 x/2 1 3 o",
        "3 2/1 2 x/2 1 o",
    ),
    "value, then a list": (["3/30 0/50 1 1/70 2 1 2", "2/900 0/8 1 1"], "2/5 0/6 1 1", "2/5 0/6 2 1"),
    "tournament": (["3/-xx/o-x/oo-", "4/-oxo/x-xx/oo-o/xox-"], "3/-ox/x-o/ox-", "3/-ox/o-o/ox-"),
    "start and goal": (
        ["3/1 3/3 2/..#/#../...", "4/3 2/4 2/..../.#../..../#..."],
        "2/1 1/2 2/.#/#.",
        "2/1 1/1 1/.#/#.",
    ),
    "tree": (["4/1 2/3 2/2 4", "3/3 1/1 2"], "5/5 1/1 2/4 2/3 4", "4/1 2/2 3/3 1"),
    "parents": (["5/1 1 2 2", "4/1 2 3"], "3/1 1", "3/2 1"),
    "graph": (["4 3/1 2 5/3 2 1/4 1 9", "5 2/5 1 100/2 3 1"], "3 1/3 1 7", "3 1/2 2 7"),
    "ranges": (["5 3/3 1 4 1 9/1 3/2 2/4 5", "2 2/7 7/1 2/1 1"], "3 1/1 2 2/2 3", "3 1/1 2 2/3 2"),
    "queries": (
        ["5 4/9 2 2 4 8/add 1 3 20/sum 2 4/add 2 2 1/sum 1 5"],
        "3 1/1 1 1/sum 1 3",
        "3 1/1 1 1/sum 1 4",
    ),
    "maze": (["2 3/S.#/..G", "3 2/G#/../#S"], "2 2/SG/##", "2 2/SG/S#"),
    "cases": (["3/4/0110/1/1/6/101011"], "1/2/10", "1/2/12"),
    "to a mark": (["2/1 2/3/9 5 5/0"], "2/4 4/0", "2/4 4"),
    "words": (["atcoder/coder", "abc/ab", "banana/nan"], "xyzzy/zy", "XY/X"),
    "reals": (["2/1.50 -2.25", "3/0.10 3.00 9.99"], "2/-1.25 0.50", "2/1.125 1"),
    "power of two": (["2/1 4 2 5", "1/3 1", "3/1 1 2 3 5 8 13 21"], "1/9 9", "3/1 2 3 4 5 6"),
    "counted rows": (["3 4/2 1 4/1 3/3 1 2 4", "2 5/4 1 2 3 5/1 2"], "2 3/1 1/2 1 3", "2 3/1 1/2 1 4"),
    "distances": (["3/0 1 3/1 0 2/3 2 0", "2/0 70/70 0"], "2/0 5/5 0", "2/0 5/4 0"),
    "prime": (["3 998244353", "16 999999937"], "5 999999929", "5 999999930"),
    "quotes": (['3/a"\\', '4/""a\\'], '3/\\\\"', "3/a'a"),
}


@pytest.mark.parametrize("name", FORMATS)
def test_structure_is_declared(name, tmp_path):
    samples, allowed, forbidden = FORMATS[name]
    inference = inferred(*samples)
    likely = inference.readings[min(1, len(inference.readings) - 1)]
    assert accepts(likely, allowed), likely.source
    assert not accepts(likely, forbidden), likely.source

    for source in [inference.declaration, *(reading.source for reading in inference.readings)]:
        (tmp_path / "gen.py").write_text(source)
        problem = load_problem(tmp_path / "gen.py")
        for sample in samples:
            problem.validate(lines(sample))
    for reading in inference.readings:
        assert all(map(inference.parse, generated(reading, 12)))
    assert [inference.assumptions(lines(sample)) for sample in samples] == [[]] * len(samples)


def test_the_declaration_reads_like_one_written_by_hand():
    inference = inferred("4 2/3 1 3 900000000/1 2/4 4", "1 3/7/1 1/1 1/1 1", "5 1/1 1 2 8 2/2 5")
    assert inference.declaration.endswith(
        "from duipai import declare\n\n\n@declare\ndef problem(f):\n"
        '    n = f.integer("n", 1, 10**5, brute=6)  # guess: 1 to 5 seen\n'
        '    q = f.integer("q", 1, 10**5, brute=6)  # guess: 1 to 3 seen\n'
        '    f.array("a", n, 1, 10**9)  # guess: 1 to 900000000 seen\n'
        '    f.intervals("lr", q, 1, n)  # guess: 1 to 4, 1 to 5 seen\n'
    )


def test_bolder_readings_name_their_assumptions():
    inference = inferred("3/5 1 9", "4/20 7 3 8")
    close, wide = inference.readings[0], named(inference, "wide")
    assert not accepts(close, "3/5 5 9")
    assert accepts(wide, "3/5 5 1000000000")
    assert inference.assumptions(lines("3/9 1 2")) == []
    assert inference.assumptions(lines("3/5 5 1")) == ["a may have equal values"]
    assert inference.assumptions(lines("1/5")) == ["n may be 1; the samples have at least 3"]
    assert inference.assumptions(lines("3/5 1 4000")) == ["a may be 4000; the samples have at most 20"]
    doubts = [inference.doubt(lines(text)) for text in ("3/9 1 2", "3/5 5 1", "1/4000", "3/1 2")]
    assert doubts == sorted(set(doubts))
    assert (doubts[0], doubts[-1]) == (0, 1)


def test_shrinking_takes_on_no_serious_assumption():
    keeps = inferred("3/5 1 9", "4/20 7 3 8").keeper(lines("4/4000 7 3 8"))
    assert keeps(lines("2/4000 1"))
    assert not keeps(lines("1/4000"))


def test_a_rule_that_cannot_be_declared_is_still_doubted():
    inference = inferred("(())", "()()", "(()())")
    assert inference.doubt(lines("())(")) > 0.5 > inference.doubt(lines("()(())"))


@pytest.mark.parametrize(
    ("samples", "likely", "bold"),
    [
        (["6/+ 5/+ 2/- 5/+ 7/- 2/- 7", "2/+ 1/+ 1"], "2/+ 3/- 3", "2/+ 3/- 2"),
        (["3/1 2 1 3 2 3", "2/2 1 1 2"], "2/1 2 1 2", "2/1 2 2 2"),
        (["3 2/3 2 5/4 1", "2 3/6 1/4 2 3"], "2 2/2 1/4 3", "2 2/2 1/4 2"),
    ],
)
def test_a_guarantee_made_in_words_makes_an_input_bold(samples, likely, bold):
    inference = inferred(*samples)
    assert (inference.is_bold(lines(likely)), inference.is_bold(lines(bold))) == (False, True)


def test_the_reference_settles_a_lower_limit():
    samples = ["3/5 1 5", "4/2 7 2 8"]
    assert accepts(inferred(*samples).readings[-1], "1/5")
    inference = inferred(*samples, reference=running(lambda numbers: numbers[1] + numbers[2]))
    assert not any(accepts(reading, "1/5") for reading in inference.readings)


def test_the_reference_settles_which_number_is_the_count():
    def last_of_m(numbers):
        return numbers[1 + numbers[1]]

    sample = "3 3/50 70 20"
    assert inferred(sample).parse(lines("2 4/1 2 3 4")) is None
    assert inferred(sample, reference=running(last_of_m)).parse(lines("2 4/1 2 3 4"))


def test_values_stay_small_for_a_reference_that_needs_it():
    def slow(numbers):
        assert max(numbers) < 10**6
        return 0

    for program, is_capped in ((slow, True), (sum, False)):
        wide = named(inferred("3/5 1 5", "2/7 30", reference=running(program)), "wide")
        largest = max(int(token) for text in generated(wide) for token in text.split())
        assert (largest <= 30) == is_capped


def test_a_generator_is_widened_to_the_magnitudes_of_the_samples():
    def output(random):
        n = random.randint(1, 5)
        return lines(f"1/{n} {random.randint(1, n)}/{' '.join(str(random.randint(1, 9)) for _ in range(n))}")

    outputs = [output(Random(seed)) for seed in range(80)]
    inference = inferred("1/2 1/1000000000000 3", outputs=outputs)
    wide = named(inference, "wide")
    assert accepts(wide, "2/1 1/999999999999/1 1/4")
    assert not accepts(wide, "1/1 2/4")
    assert "there may be several cases" in inference.assumptions(lines("2/1 1/4/1 1/4"))


def test_a_thousand_cases_can_be_split():
    random = Random(1)
    rows = [f"{random.randint(1, 99)} {random.randint(1, 99)}" for _ in range(1000)]
    text = lines("/".join(["1000", *rows]))

    def sums(texts):
        answers = ([sum(map(int, line.split())) for line in each.splitlines()[1:]] for each in texts)
        return [" ".join(map(str, answer)).encode() for answer in answers]

    assert infer([], [text], sums).single_cases(text) == [lines(f"1/{row}") for row in rows]


def test_samples_as_users_save_them():
    clean = [b"3\n5 1 5\n", b"2\n7 30\n"]
    saved = [b"\xef\xbb\xbf3\r\n5 1 5 \r\n\r\n", b"\n2\n\n7 30"]
    assert infer(saved).declaration == infer(clean).declaration


@pytest.mark.parametrize("samples", [[], [b""], [b"\xff\xfe a\n"], [b"3\n1 2 3\n", b"a b\nc\nd e f\n"]])
def test_no_declaration_fits(samples):
    assert infer(samples) is None
