"""Which file gets which role. Nothing is run."""

import json

import pytest
from commands import write

from harness.model.errors import DuipaiError
from harness.targets.choosing import Flags, choose, choose_one

SOLVES = "int main() { int n; std::cin >> n; std::cout << n; }"
DRAWS = "// no scanf here\nint main() { std::cout << rand(); }"
LOOP = 'int main() { while (1) { system("gen > in"); if (system("fc a.out b.out")) break; } }'
CHECKS = "int main(int, char **argv) { std::ifstream in(argv[1]); }"
DECLARES = "from duipai import declare\n@declare(time_limit=3)\ndef p(f):\n    f.integer('n', 1, 9)\n"
SAMPLE = {"samples/1.in": "1\n", "samples/1.ans": "1\n"}


def folder_of(path, solvers, others=None):
    return write(path, {f"{name}.cpp": SOLVES for name in solvers.split()} | (others or {}))


def stems(target):
    return " ".join(
        spec.path.stem for spec in (*target.generators, target.reference, *target.solvers) if spec
    )


def target_of(folder, name=None, **flags):
    return choose_one(name, Flags.of(flags, folder), folder)


@pytest.mark.parametrize(
    "pair",
    [
        *("brute a", "slow std", "std my", "std test", "ans test", "biaoda test", "baoli ac", "ac wa"),
        *("right me", "brute_force my_sol", "sol_brute sol", "bruteForce Main", "暴力 正解", "std P1001"),
    ],
)
def test_usual_pairs_of_names(tmp_path, pair):
    others = {"x.cpp": DRAWS, "duipai.cpp": LOOP, "check.sh": "./x > in\ndiff a b\n", "template.cpp": SOLVES}
    target = target_of(folder_of(tmp_path, pair, others))
    assert (stems(target), target.checker, target.guesses) == (f"x {pair}", None, ())


@pytest.mark.parametrize(
    ("brute", "generator"),
    [
        ("A_brute", "A_gen"),
        ("A__Good", "A__Generator"),
        ("a-bf", "a-data"),
        ("bruteA", "genA"),
        ("brute", "gen"),
    ],
)
@pytest.mark.parametrize("name", ["A", "a", "A.cpp"])
def test_a_problem_takes_its_own_files(tmp_path, name, brute, generator):
    folder_of(tmp_path, f"A B B_brute {brute}", {f"{generator}.cpp": DRAWS, "B_gen.cpp": DRAWS})
    assert stems(target_of(tmp_path, name)) == f"{generator} {brute} A"
    assert stems(target_of(tmp_path, "B_gen.cpp")) == "B_gen B_brute B"


def test_a_contest_folder_is_all_its_equipped_problems(tmp_path):
    folder_of(tmp_path, "A A_brute B C C_slow", {"A_gen.cpp": DRAWS, "C1.in": "1", "C1.out": "1"})
    assert [stems(choice.load()) for choice in choose([], Flags(), tmp_path)] == [
        "A_gen A_brute A",
        "C_slow C",
    ]


def test_a_contest_may_have_a_folder_for_each_problem(tmp_path):
    for name in "ab":
        folder_of(tmp_path / name, "main brute", SAMPLE)
    assert [choice.load().name for choice in choose([], Flags(), tmp_path)] == ["a", "b"]


@pytest.mark.parametrize("other", ["B", "B_brute", "good_pairs"])
@pytest.mark.parametrize("name", [None, "A", "A.cpp"])
def test_another_problem_s_file_is_never_the_reference(tmp_path, name, other):
    folder_of(tmp_path, f"A B {other}", {"gen.cpp": DRAWS})
    if name is None and other == "B_brute":
        assert stems(target_of(tmp_path)) == "gen B_brute B"
        return
    with pytest.raises(DuipaiError, match=r"there is no brute force|the solution could be"):
        target_of(tmp_path, name)


def test_a_guessed_reference_is_owned_up_to(tmp_path):
    target = target_of(folder_of(tmp_path, "sol other", {"gen.cpp": DRAWS}))
    assert stems(target) == "gen other sol"
    assert "either side may be wrong" in target.guesses[0]
    assert stems(target_of(tmp_path, solvers=["other.cpp"])) == "gen sol other"


@pytest.mark.parametrize(("solvers", "expected"), [("A tourist", "tourist A"), ("A A_old B", "A_old A")])
def test_a_second_solution_serves_as_the_reference(tmp_path, solvers, expected):
    target = target_of(folder_of(tmp_path, solvers, {"A_gen.cpp": DRAWS}), "A")
    assert (stems(target), len(target.guesses)) == (f"A_gen {expected}", 1)


@pytest.mark.parametrize("solvers", ["A B", "06 09", "abc278c abc278d"])
def test_two_problems_are_not_held_against_each_other(tmp_path, solvers):
    folder_of(tmp_path, solvers, {"gen.cpp": DRAWS})
    with pytest.raises(DuipaiError, match="the solution could be"):
        target_of(tmp_path)
    with pytest.raises(DuipaiError, match="there is no brute force"):
        target_of(tmp_path, solvers.split()[0])


def test_judges_are_used_unless_they_may_be_another_problem_s(tmp_path):
    folder_of(tmp_path, "A A_brute validator", {"gen.cpp": DRAWS, "checker.cpp": CHECKS})
    target = target_of(tmp_path, "A")
    assert (target.checker.name, target.validators[0].name) == ("checker.cpp", "validator.cpp")
    target = target_of(folder_of(tmp_path, "B"), "A")
    assert (target.checker, target.validators) == (None, ())
    assert "name it A_checker.cpp" in target.guesses[0]


def test_a_checker_of_fixed_files_is_left_out_with_a_word(tmp_path):
    target = target_of(folder_of(tmp_path, "sol brute checker", {"gen.cpp": DRAWS}))
    assert target.checker is None
    assert "checker.cpp was not used" in target.guesses[0]


@pytest.mark.parametrize("name", ["gen.py", "A_gen.py", "format.py"])
def test_a_declaration_works_in_any_folder(tmp_path, name):
    target = target_of(folder_of(tmp_path, "A brute", {name: DECLARES, "data.cpp": DRAWS}), "A")
    assert (target.declaration.name, target.generators, target.rules.time_limit) == (name, (), 3)


def test_a_declaration_needs_no_solvers(tmp_path):
    write(tmp_path, {"generators/lonely.py": DECLARES})
    assert target_of(tmp_path, "lonely").declaration.name == "lonely.py"


def test_a_stray_file_does_not_hide_a_built_in_problem(tmp_path):
    assert target_of(folder_of(tmp_path, "nim"), "nim").folder.name == "nim"


def test_settings_hold_roles_and_rules_and_flags_win(tmp_path):
    settings = """
        time-limit = 1
        checker = false
        [problems.A]
        brute = "B.cpp"
        gen = ["x.cpp 5"]
        samples = false
        tolerance = 1e-6
    """
    folder_of(tmp_path, "A B", {"x.cpp": DRAWS, "A_checker.cpp": CHECKS, "duipai.toml": settings} | SAMPLE)
    target = target_of(tmp_path)
    assert (stems(target), target.generators[0].arguments) == ("x B A", ("5",))
    assert (target.checker, target.tests, target.rules.time_limit, target.rules.tolerance) == (
        None,
        (),
        1,
        1e-6,
    )
    assert target_of(tmp_path, "A", time_limit=5).rules.time_limit == 5


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("time-limt = 1", "did you mean 'time-limit'"),
        ("[language.cpp]", r"neither \[languages.NAME\]"),
        ("problems = 3", "a table for each problem"),
        ("brute = 3", "must be a file or a command"),
        ("brute = 'absent.cpp'", "absent.cpp: no such file"),
        ("time-limit = true", "cannot be True"),
        ("time-limit = '1s'", "not a number"),
        ("compare = []", "no comparison named"),
    ],
)
def test_bad_settings_are_named(tmp_path, settings, message):
    folder_of(tmp_path, "sol brute", {"gen.cpp": DRAWS, "duipai.toml": settings})
    with pytest.raises(DuipaiError, match=f"duipai.toml: .*{message}"):
        target_of(tmp_path)


@pytest.mark.parametrize(
    "layout",
    [
        *("test/sample-1.in test/sample-1.out", "in_1.txt out_1.txt", "in1.txt ans1.txt", "1.in 1.out"),
        *("samples/x.in samples/x.ans", "A1.in A1.ans", "A_1.in A_1.out", "A_input0.txt A_output0.txt"),
        *(
            "A/test/sample-1.in A/test/sample-1.out",
            "samples/A/1.in samples/A/1.ans",
            "tests/a-1.in tests/a-1.out",
        ),
    ],
)
def test_layouts_of_samples(tmp_path, layout):
    given, answer = layout.split()
    target = target_of(folder_of(tmp_path, "A brute", {given: b"\xef\xbb\xbf1 2\r\n", answer: "3"}), "A")
    assert [test.read() for test in target.tests] == [(b"1 2\n", b"3\n")]


def test_cph_keeps_samples_in_json(tmp_path):
    tests = [{"input": "1", "output": "2"}, {"input": "", "output": ""}, {"input": "3", "output": " "}]
    path = f".cph/.A.cpp_{'0' * 32}.prob"
    folder_of(tmp_path, "A B", {path: json.dumps({"tests": tests})})
    assert [test.read() for test in target_of(tmp_path, "A").tests] == [(b"1\n", b"2\n"), (b"3\n", None)]
    write(tmp_path, {path: "{"})
    with pytest.raises(DuipaiError, match="is not as cph writes it"):
        target_of(tmp_path, "A")


def test_samples_of_other_problems_and_leftovers_are_not_taken(tmp_path):
    names = ["E1_1.in", "E1_1.out", "E2_1.in", "E2_1.out", "F1.in", "F1.out", "E1.in", "E1.out"]
    folder_of(tmp_path / "contest", "E1 E2", dict.fromkeys(names, "1"))
    assert [test.label for test in target_of(tmp_path, "contest/E1").tests] == ["E1_1"]
    leftovers = dict.fromkeys(["data.in", "data.out", "1.in", "1.out", "data/1.in", "data/1.out"], "1")
    folder_of(
        tmp_path,
        "sol brute",
        leftovers | {"gen.cpp": DRAWS, "go.bat": "sol < 1.in > 1.out\nsol > data\\%1.out"},
    )
    assert target_of(tmp_path).tests == ()
