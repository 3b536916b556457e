import pytest
from commands import duipai, write
from packages import ALSO_RIGHT, FIRST, FROM_ZERO, GENERATOR, KATTIS, RIGHT, caught, contents, notes, verdicts

LATER = "problem_format_version: 2025-09\n"
QUICK = "--json", "--jobs", "1", "--shrink-time", "3"


def command(folder, name, files, *flags):
    write(folder / "p", {name: text for name, text in (KATTIS | files).items() if text is not None})
    return duipai(folder, name, "p", *QUICK, *flags)


def test_each_solution_gets_the_verdict_of_its_folder(tmp_path):
    files = {
        "problem.yaml": LATER + "limits: {time_limit: 0.2}\nconstants: {one: 1}",
        "include/python3/extra.py": "ONE = {{one}}",
        "submissions/accepted/b.py": "import extra; input(); print(extra.ONE * max(map(int, input().split())))",
        "submissions/run_time_error/two/main.py": "import util",
        "submissions/run_time_error/two/util.py": "1 / 0",
        "submissions/time_limit_exceeded/slow.py": "while True: pass",
        "submissions/accepted/other.xyz": "?",
        "input_validators/format.ctd": "INT(1, 50, n) NEWLINE REP(n, SPACE) INT(-99, 99) END NEWLINE",
    }
    result = command(tmp_path, "test", files)
    assert result.code == 0 and len(verdicts(result)) == 10
    assert caught(result) == {
        "wrong_answer/first.py": "wrong-answer",
        "run_time_error/two": "runtime-error",
        "time_limit_exceeded/slow.py": "timeout",
    }
    assert "accepted/other.xyz" in notes(result)


def test_a_failing_accepted_solution_is_shrunk_and_nothing_is_written_in_the_package(tmp_path):
    package = write(tmp_path / "p", KATTIS | {"submissions/accepted/0.py": FIRST})
    before = contents(package)
    result = duipai(package, "test", *QUICK)
    assert result.finding["solver"] == "accepted/0.py" and result.finding["validity"] == "validator"
    assert len(result.shrunk.split()) == 3
    assert duipai(package / "data", "repro").code == 1
    assert contents(package) == before


def test_a_survivor_is_the_news_and_its_input_is_exported(tmp_path):
    files = {
        "submissions/wrong_answer/zero.py": FROM_ZERO,
        "generators/gen.py": GENERATOR,
        "generators/generators.yaml": "data: {secret: {data: [big: 'gen.py 40 {seed}']}}",
    }
    result = command(tmp_path, "test", files)
    assert result.code == 1 and result.json["survived"] == ["wrong_answer/zero.py"]
    result = command(tmp_path, "run", files, "--cases", "64", "--seed", "1", "--plain", "--export", "new")
    assert result.shrunk == "1\n-1\n" and result.json["survived"] == []
    assert {each["solver"]: each["is_new"] for each in result.json["caught"]} == {
        "wrong_answer/first.py": False,
        "wrong_answer/zero.py": True,
    }
    assert {p.suffix: p.read_text() for p in (tmp_path / "new").iterdir()} == {
        ".in": "1\n-1\n",
        ".ans": "-1\n",
    }


def test_with_no_generator_the_validators_vouch_for_inferred_inputs(tmp_path):
    files = {"submissions/wrong_answer/zero.py": FROM_ZERO, "submissions/wrong_answer/right.py": ALSO_RIGHT}
    result = command(tmp_path, "run", files, "--cases", "1500", "--seed", "1")
    assert result.finding["solver"] == "wrong_answer/zero.py" and result.finding["validity"] == "validator"
    assert result.json["survived"] == ["wrong_answer/right.py"]


@pytest.mark.parametrize(
    "fault", [FROM_ZERO, "input(); m = max(map(int, input().split())); assert m >= 0; print(m)"]
)
def test_a_faulty_reference_is_blamed_and_not_the_others(tmp_path, fault):
    files = {
        "submissions/accepted/a.py": fault,
        "submissions/accepted/b.py": RIGHT,
        "submissions/accepted/c.py": ALSO_RIGHT,
        "generators/gen.py": "import random; print(1); print(random.randint(-9, 9))",
    }
    result = command(tmp_path, "run", files, "--cases", "100", "--seed", "1", "--plain")
    assert result.finding["solver"] == "accepted/a.py" and result.shrunk == "1\n-1\n"


def test_a_night_reports_a_survivor(tmp_path):
    files = {"submissions/wrong_answer/zero.py": FROM_ZERO}
    result = command(tmp_path, "nightly", files, "--cases", "1500", "--seed", "1")
    assert result.finding["solver"] == "wrong_answer/zero.py" and len(result.json["caught"]) == 2


def test_groups_set_the_flags_of_the_validators(tmp_path):
    files = {
        "problem.yaml": "validator_flags: case_sensitive",
        "data/secret/near/testdata.yaml": "output_validator_flags: float_absolute_tolerance 2",
        "data/secret/near/1.in": "2\n4 5\n",
        "data/secret/near/1.ans": "5\n",
        "data/secret/small/testdata.yaml": "input_validator_flags: '1'",
        "data/secret/small/1.in": "2\n4 5\n",
        "data/secret/small/1.ans": "5\n",
    }
    result = command(tmp_path, "test", files)
    assert verdicts(result)["wrong_answer/first.py", "secret/near/1"] == "accepted"
    assert result.code == 2 and "valid.py rejects secret/small/1" in result.json["message"]


def test_tests_that_are_only_in_generators_yaml_are_made(tmp_path):
    files = {
        "data/secret/1.in": None,
        "generators/gen.py": GENERATOR,
        "generators/generators.yaml": """
            data:
              secret:
                data:
                  - hand: {in: "2\\n1 2"}
                  - some: {generate: "gen.py {count} {seed}", count: [3, 9]}
        """,
    }
    result = command(tmp_path, "test", files)
    assert result.code == 0
    assert {test for _, test in verdicts(result)} == {
        "sample/1",
        "secret/1-hand",
        "secret/2-some-3",
        "secret/2-some-9",
    }


@pytest.mark.parametrize(
    ("rule", "code"),
    [("secret: {required: [WA]}", 0), ("sample: {permitted: [AC]}", 1), ("sample: {required: [TLE]}", 1)],
)
def test_demands_on_single_groups(tmp_path, rule, code):
    files = {"problem.yaml": LATER, "submissions/submissions.yaml": f"wrong_answer/{{first,x}}.*: {{{rule}}}"}
    assert command(tmp_path, "test", files).code == code


def test_an_interactive_problem_of_two_passes(tmp_path):
    files = {
        "problem.yaml": LATER + "type: [interactive, multi-pass]",
        "output_validator/judge.py": """
            import os, sys
            given, answer, feedback = sys.argv[1:]
            print(open(given).read(), end="", flush=True)
            if input() != open(answer).read().strip():
                sys.exit(43)
            if not os.path.exists(feedback + "seen"):
                open(feedback + "seen", "w").close()
                open(feedback + "nextpass.in", "w").write("2\\n0 " + open(answer).read())
            sys.exit(42)
        """,
        "submissions/wrong_answer/late.py": "n = input(); print(max(map(int, input().split())) * (n != '2'))",
    }
    result = command(tmp_path, "test", files)
    assert result.code == 0 and len(caught(result)) == 2


def test_a_lower_score_catches_a_partial_solution_and_does_not_blame_an_accepted_one(tmp_path):
    files = {
        "problem.yaml": "type: scoring\nvalidation: custom score",
        "output_validators/v/build": "#!/bin/sh\ncp score.txt run\n",
        "output_validators/v/score.txt": '#!/bin/sh\ncat > "$3/score.txt"\nexit 42\n',
        "submissions/wrong_answer/first.py": None,
        "submissions/partially_accepted/first.py": FIRST,
        "submissions/accepted/b.py": FIRST,
    }
    result = command(tmp_path, "test", files)
    assert result.code == 0 and caught(result) == {"partially_accepted/first.py": "wrong-answer"}
    assert [lead["solver"] for lead in result.json["leads"]] == ["accepted/b.py"]


@pytest.mark.parametrize(
    ("files", "name"),
    [
        ({"problem.yaml": LATER + "type: submit-answer"}, "submit-answer"),
        ({"problem.yaml": "problem_format_version: 2031-01"}, "2031-01"),
        ({"problem.yaml": "validator_flags: sorted"}, "sorted"),
        ({"problem.yaml": "validation: custom"}, "no output validator"),
        ({"problem.yaml": "limits: ["}, "problem.yaml cannot be read"),
        ({"problem.yaml": "limits: 3"}, "misshapen"),
        ({"static_validator/a.py": ""}, "static_validator"),
        ({"data/secret/1.yaml": "args: [x]"}, "`args`"),
        ({"data/secret/1.files/x": ""}, ".files"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(tmp_path, files, name):
    result = command(tmp_path, "test", files)
    assert result.code == 2 and name in result.err


def test_a_score_is_held_against_the_references_when_the_answer_is_no_output(tmp_path):
    files = {
        "problem.yaml": "type: scoring\nvalidation: custom score",
        "output_validators/v.py": "import sys; open(sys.argv[3] + 'score.txt', 'w').write(str(int(input()))); exit(42)",
        "data/sample/1.ans": "any\n",
        "data/secret/1.ans": "any\n",
    }
    result = command(tmp_path, "test", files)
    assert result.code == 0 and list(caught(result)) == ["wrong_answer/first.py"]


@pytest.mark.parametrize(("name", "code"), [("accepted/a.py", 0), ("accepted/b.py", 1)])
def test_only_the_main_solution_may_be_far_over_the_limit(tmp_path, name, code):
    files = {"problem.yaml": LATER + "limits: {time_limit: 0.1}", f"submissions/{name}": "while True: pass"}
    result = command(tmp_path, "test", files, "--shrink-time", "0")
    assert result.code == code
    assert [each["solver"] for each in result.json["findings" if code else "leads"]] == [name]
