"""A bug's life: new, still failing, fixed, and back."""

import shutil

import pytest
from commands import duipai, write
from nights import junit, night, report, saved, states, statuses
from summing import BRUTE, READ, SMALLEST, WRONG


@pytest.mark.parametrize("last_cases", [1, 200], ids=["back on replay", "and found again"])
def test_one_bug_is_one_finding_from_night_to_night(pair, last_cases):
    folder = pair("sum", WRONG)
    first = night(folder, "--shrink-time", 0, "--seed", 1)
    name = first.finding["id"]
    assert (states(first), first.shrunk != SMALLEST) == ({name: "new"}, True)

    second = night(folder)
    assert (states(second), second.shrunk) == ({name: "still failing"}, SMALLEST)

    write(folder, {"fast.py": BRUTE})
    fixed = night(folder)
    assert (fixed.code, fixed.json["fixed"], states(fixed)) == (0, [name], {})
    assert "Fixed: sum" in report(folder)

    write(folder, {"fast.py": WRONG})
    assert states(night(folder, cases=last_cases)) == {name: "new"}
    assert "is back" in report(folder)
    assert saved(folder) == [f"sum-{name}"]


def test_another_kind_of_failure_is_another_finding(pair):
    folder = pair("sum", READ + "print(sum(a) + (a == [1, 2, 3]))\nassert n != 5\n")
    write(folder, {"in.txt": "3\n1 2 3\n"})
    duipai(folder, "shrink", "--input", "in.txt", "--shrink-time", 0)
    verdicts = [finding["verdict"] for finding in night(folder).json["findings"]]
    assert sorted(verdicts) == ["runtime-error", "wrong-answer"]


def test_findings_of_plain_runs_are_merged_but_not_deleted(pair):
    folder = pair("sum", WRONG)
    duipai(folder, "run", "--shrink-time", 0, "--seed", 1)
    smallest = duipai(folder, "run", "--json").finding["id"]
    assert duipai(folder, "report").code == 0
    assert not (folder / "reports/nightly.sqlite").exists()
    assert f"duipai repro {smallest}" in report(folder)
    assert junit(folder).get("failures") == "1"
    assert states(night(folder)) == {smallest: "new"}
    assert len(saved(folder)) == 2


def test_a_fixed_finding_that_a_plain_run_meets_again_is_open(pair):
    folder = pair("sum", WRONG)
    night(folder)
    night(write(folder, {"fast.py": BRUTE}))
    duipai(write(folder, {"fast.py": WRONG + "# again\n"}), "run")
    duipai(folder, "report")
    assert junit(folder).get("failures") == "1"


def test_a_solver_that_does_not_build_is_not_fixed(pair):
    folder = pair("sum", WRONG)
    night(folder)
    result = night(write(folder, {"fast.py": "def ("}))
    assert (result.finding["state"], result.json["fixed"]) == ("still failing", [])
    assert "could not be run again" in report(folder)


def test_a_finding_is_retired_when_its_solver_is_replaced(pair):
    folder = pair("sum", WRONG)
    night(folder)
    (folder / "fast.py").unlink()
    result = night(write(folder, {"sol.py": BRUTE}))
    assert (result.code, result.json["fixed"]) == (0, [])
    assert "Retired: sum" in report(folder)


def test_a_solver_is_not_blamed_for_an_input_that_the_format_now_forbids(declared):
    solver = READ + "print(sum(x for x in a if x > 1))\n"
    assert night(declared(solver)).code == 1
    folder = declared(solver, least=2)
    assert night(folder).code == 0
    assert "no longer follows the format" in report(folder, "index.html")


def test_a_moved_project_keeps_its_history(tmp_path, pair):
    name = night(pair("old/sum", WRONG)).finding["id"]
    moved = shutil.move(tmp_path / "old", tmp_path / "new") / "sum"
    assert states(night(moved)) == {name: "still failing"}


def test_folders_of_one_name_do_not_share_their_findings(tmp_path, pair):
    pair("round1/A", WRONG), pair("round2/A", BRUTE)
    name = night(tmp_path, "round1/A", "--shrink-time", 0, "--seed", 1).finding["id"]
    assert statuses(night(tmp_path, "round2/A")) == {"round2/A": "agreed"}
    both = night(tmp_path, "round1/A", "round2/A")
    assert (states(both), both.shrunk) == ({name: "still failing"}, SMALLEST)
    assert saved(tmp_path) == [f"A-{name}"]
    assert "| round1/A | ❌ failed" in report(tmp_path)
    assert "| round2/A | ✅ agreed" in report(tmp_path)


def test_deleting_a_finding_does_not_turn_its_night_green(pair):
    folder = pair("sum", WRONG)
    night(folder)
    shutil.rmtree(folder / "reports/failures")
    duipai(folder, "report")
    assert "✅" not in report(folder)
    assert junit(folder).get("errors") == "1"


def test_a_damaged_finding_is_told_and_left_alone(pair):
    folder = write(pair("sum", BRUTE), {"reports/failures/sum-abcdef/finding.json": "{"})
    result = night(folder)
    assert (result.code, result.json["cases"]) == (2, 200)
    assert "sum-abcdef" in result.json["message"]
    assert "sum-abcdef" in report(folder)
    assert saved(folder) == ["sum-abcdef"]
