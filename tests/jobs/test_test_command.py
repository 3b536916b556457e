from commands import duipai, write


def workspace(folder, fast, **samples):
    assert duipai(folder, "new", "p").code == 0
    for path in (folder / "solvers/p").rglob("*.*"):
        path.unlink()
    files = {f"solvers/p/samples/{name.replace('_', '.')}": text for name, text in samples.items()}
    return write(folder, {"solvers/p/fast.py": fast, **files})


def verdicts(result):
    return {(each["solver"], each["test"]): each["verdict"] for each in result.json["results"]}


SUM = "input(); print(sum(map(int, input().split())))"
SAMPLES = {"a_in": "1\n5\n", "a_ans": "5\n", "b_in": "2\r\n3 4\r\n", "b_out": "7"}


def test_samples_need_no_brute_force(tmp_path):
    result = duipai(workspace(tmp_path, SUM, **SAMPLES), "test", "p")
    assert result.code == 0, result.err
    assert "samples/b" in result.out and "AC 0." in result.out and "PASSED" in result.out


def test_every_test_is_run_after_a_failure(tmp_path):
    workspace(tmp_path, "input(); print(7)", **SAMPLES)
    result = duipai(tmp_path, "test", "p", "--json")
    assert verdicts(result) == {
        ("fast.py", "samples/a"): "wrong-answer",
        ("fast.py", "samples/b"): "accepted",
    }
    assert result.shrunk == "1\n5\n"
    assert duipai(tmp_path, "repro").code == 1
    write(tmp_path, {"solvers/p/fast.py": SUM})
    assert duipai(tmp_path, "repro").code == 0


def test_a_test_with_no_answer_is_not_called_passed(tmp_path):
    workspace(tmp_path, "print(0)", a_in="1\n5\n")
    result = duipai(tmp_path, "test", "p", "--json")
    assert result.code == 2 and verdicts(result) == {("fast.py", "samples/a"): "unjudged"}
    write(tmp_path, {"solvers/p/brute.py": SUM})
    assert duipai(tmp_path, "test", "p", "--json").finding["verdict"] == "wrong-answer"


def test_a_little_over_the_limit_is_a_lead(tmp_path):
    slow = "import time\nwhile time.process_time() < 0.3: pass\n" + SUM
    workspace(tmp_path, slow, a_in="1\n5\n", a_ans="5\n")
    result = duipai(tmp_path, "test", "p", "--json", "--time-limit", "0.25")
    assert result.code == 0 and [lead["verdict"] for lead in result.json["leads"]] == ["timeout"]
    result = duipai(tmp_path, "test", "p", "--json", "--time-limit", "0.05", "--shrink-time", "0")
    assert result.finding["verdict"] == "timeout"


def test_no_tests(tmp_path):
    result = duipai(write(tmp_path, {"fast.py": SUM}), "test")
    assert result.code == 2 and "no stored test" in result.err
