"""What a night searches, and what it says about it."""

import json
import socket

import pytest
from commands import duipai, write
from nights import junit, night, query, report, saved, statuses
from summing import BRUTE, READ, SMALLEST, WRONG

from harness.jobs.nightly import schedule
from harness.jobs.nightly.rows import ProblemRow
from harness.jobs.nightly.schedule import NightProblem
from harness.jobs.outcome import Outcome
from harness.search.loop import Search
from harness.search.pool import WorkerPool
from harness.sources.source import MOST_TINY, Budget, SearchSetup
from harness.targets.choosing import Flags, choose_one

SEVEN_INPUTS = {"gen.py": "import random\nprint(1)\nprint(random.randint(1, 7))"}


def coverage(folder):
    return json.loads(query(folder, "SELECT coverage FROM results ORDER BY night")[-1][0])


def test_it_goes_on_after_a_finding_and_after_a_broken_problem(tmp_path, pair):
    (
        pair("wrong", WRONG),
        pair("broken", "def ("),
        pair("good", BRUTE),
        write(tmp_path, {"empty/notes.txt": ""}),
    )
    result = night(tmp_path, "wrong", "broken", "empty", "good")
    assert result.shrunk == SMALLEST
    assert statuses(result) == {"wrong": "failed", "broken": "error", "empty": "error", "good": "agreed"}
    assert "fast.py does not compile" in result.json["message"]
    assert junit(tmp_path).attrib.items() >= {"tests": "4", "failures": "1", "errors": "2"}.items()
    assert "1 new finding, 2 broken problems" in report(tmp_path)


def test_a_seed_repeats_a_night_and_otherwise_each_has_new_ones(pair):
    folder = write(pair("good", BRUTE), SEVEN_INPUTS)
    results = [night(folder, *words) for words in (["--seed", 10**30], ["--seed", 10**30], [])]
    assert [(each.code, each.json["status"], each.json["cases"]) for each in results] == [
        (0, "agreed", 200)
    ] * 3
    first, again, other = (each.json["problems"][0]["families"] for each in results)
    assert first == again != other
    assert "All agreed" in report(folder)


@pytest.mark.parametrize(
    "files", [{"gen.py": "raise SystemExit(3)"}, {"brute.py": "pass", "fast.py": "pass"}]
)
def test_a_night_that_compared_nothing_is_not_green(pair, files):
    folder = write(pair("sum", BRUTE), files)
    result = night(folder)
    assert (result.code, result.json["status"]) == (2, "error")
    assert junit(folder).get("errors") == "1"
    assert "✅" not in report(folder)


def test_however_short_the_night_every_problem_is_searched(tmp_path, pair):
    pair("round1/A", BRUTE), pair("round2/A", BRUTE)
    result = night(tmp_path, "round1/A", "round2/A", "--time", 0.01, cases=None)
    assert statuses(result) == {"round1/A": "agreed", "round2/A": "agreed"}
    assert all(problem["cases"] for problem in result.json["problems"])


def test_one_solvers_finding_does_not_stop_the_others(pair):
    folder = write(pair("sum", WRONG), {"other.py": BRUTE})
    for _ in range(2):
        result = night(folder, "--fast", "fast.py", "--fast", "other.py")
        assert result.finding["solver"] == "fast.py"
        assert coverage(folder)["solvers"]["other.py"] >= 200


def test_distinct_inputs_are_counted_over_all_of_a_problems_turns(tmp_path, pair):
    write(pair("few", BRUTE), SEVEN_INPUTS)
    pair("wrong", WRONG)  # the time that it leaves is a second turn for the other
    result = night(tmp_path, "few", "wrong", "--time", 2, "--shrink-time", 0, "--plain", cases=None)
    assert result.json["problems"][0]["distinct"] == 7


def test_the_sanitizers_find_what_the_plain_build_survives(pair):
    source = (
        '#include <stdio.h>\nint main() { int n, x, s = 0; scanf("%d", &n); volatile int big = 2147483647;'
    )
    source += ' big += n; while (n--) scanf("%d", &x), s += x; printf("%d\\n", s); }'
    folder = pair("sum", source, "c")
    result = night(folder)
    if any("Not checked under the sanitizers" in note for note in coverage(folder)["notes"]):
        pytest.skip("the sanitizers' libraries are not installed")
    assert "signed integer overflow" in result.json["leads"][0]["explanation"]
    assert "1 lead to check" in report(folder)
    strict = night(folder, "--strict")
    assert (strict.code, strict.json["leads"][0]["state"]) == (1, "still failing")
    assert query(folder, "SELECT leads FROM results") == [(1,), (1,)]
    assert (result.code, result.json["cases"]) == (0, 200)
    assert len(list((folder / "reports/leads").iterdir())) == 1


def test_limits_finds_a_crash_beyond_the_brute_force_and_the_page_plots_it(declared):
    # The wrong answer on a sample ends the search at once, and leaves `limits` the rest of its share.
    folder = declared(READ + "assert n < 3000\nprint(sum(a) + (a == [31, 41, 59]))\n", most=5000)
    write(folder / "solvers/total", {"samples/1.in": "3\n31 41 59\n", "samples/1.ans": "131\n"})
    for state in ("new", "still failing"):
        findings = night(folder, "--shrink-time", 0, cases=None).json["findings"]
        assert sorted((each["verdict"], each["state"]) for each in findings) == [
            ("runtime-error", state),
            ("wrong-answer", state),
        ]
    assert len(saved(folder)) == 2
    assert "time against n" in report(folder, "index.html")


def test_an_unreachable_scheduler_ends_the_night_at_once(tmp_path, pair):
    pytest.importorskip("distributed")
    pair("a", BRUTE), pair("b", BRUTE)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        result = night(tmp_path, "a", "b", "--scheduler", address)
    assert result.code == 2
    assert address in result.json["message"]
    assert "Nothing was checked" in report(tmp_path)


def test_bad_targets_leave_no_store(tmp_path):
    result = duipai(tmp_path, "nightly", "nimm")
    assert (result.code, list(tmp_path.iterdir())) == (2, [])
    assert "did you mean nim?" in result.err


def slot(name, **state):
    return NightProblem(name, [name], None, Outcome(name), ProblemRow(name), **state)


def test_time_favours_changed_and_fruitful_problems_and_starves_none():
    slots = [slot("changed", changed=True), slot("plain"), slot("dry", novelty=0), slot("over", is_done=True)]
    left = 8 * 3600
    while turn := schedule.next_turn(slots, left):
        turn[0].spent += turn[1]
        left -= turn[1]
    changed, plain, dry, over = (each.spent for each in slots)
    assert (changed / plain, plain / dry, over) == pytest.approx((3, 4, 0), rel=0.01)


def test_a_night_over_the_catalogue_allows_the_largest_enumeration():
    slots = [slot(str(number)) for number in range(22)]
    assert Budget(schedule.due(slots[0], slots, 3600)).tiny == MOST_TINY


def test_an_enumeration_that_is_cut_into_steps_misses_no_input(declared):
    folder = declared(BRUTE)
    with WorkerPool(choose_one("total", Flags(), folder), 1) as pool:
        search = Search(SearchSetup(pool.built, 1, Budget(seconds=3)), pool)
        while search.tiny.is_under_way:
            search.run(search.seconds + 0.001)
    assert search.tiny.claim.startswith(f"all {search.tally.families['tiny'].cases:,} inputs")
