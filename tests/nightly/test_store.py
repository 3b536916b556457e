"""The store outlives kills, full disks, neighbours and releases."""

import json
import resource
import shlex
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from commands import DUIPAI, duipai, wait_until, write
from nights import junit, night, query, report, saved, states
from summing import BRUTE, WRONG

from harness.jobs.nightly.rows import ProblemRow, ResultRow
from harness.jobs.nightly.store import DETAILED_NIGHTS, KEPT_NIGHTS, TABLES, VERSION, Store

VERSION_1 = Path(__file__).parent / "version-1"


def wait_for_finding(process):
    return next(line.split()[-1] for line in process.stdout if "duipai repro" in line)


def test_a_kill_loses_no_reported_finding_and_is_not_green(tmp_path, pair, start):
    pair("wrong", WRONG), pair("good", BRUTE)
    process = start("wrong", "good")
    name = wait_for_finding(process)
    process.kill()
    process.wait()
    assert duipai(tmp_path, "report").code == 0
    assert f"duipai repro {name}" in report(tmp_path)
    assert "was killed" in report(tmp_path)
    assert int(junit(tmp_path).get("errors")) > 0
    assert states(night(tmp_path, "wrong", "good")) == {name: "still failing"}


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_writes_the_reports_first(tmp_path, pair, start, stop):
    pair("wrong", WRONG), pair("good", BRUTE)
    process = start("wrong", "good", "--json")
    wait_until((tmp_path / "reports/summary.md").exists)
    process.send_signal(stop)
    result = json.loads(process.communicate()[0])
    assert (process.returncode, len(result["findings"])) == (130, 1)
    assert "interrupted" in report(tmp_path)
    assert junit(tmp_path).get("failures") == "1"
    assert any("interrupted" in error.text for error in junit(tmp_path).iter("error"))


def test_two_runs_share_a_folder(tmp_path, pair, start):
    pair("wrong", WRONG), pair("a", BRUTE), pair("b", BRUTE)
    runs = [start("wrong", own, "--cases", 300, "--shrink-time", 0, "--json") for own in "ab"]
    first, second = (json.loads(run.communicate()[0]) for run in runs)
    assert "message" not in first | second
    assert (
        saved(tmp_path) == [f"wrong-{first['findings'][0]['id']}"] == [f"wrong-{second['findings'][0]['id']}"]
    )
    assert query(tmp_path, "SELECT ending FROM nights") == [("finished",)] * 2
    assert {suite.get("name") for suite in junit(tmp_path)} == {"wrong", "a", "b"}


@pytest.mark.parametrize("spare_blocks", [0, 9])
def test_a_full_disk_loses_nothing_and_the_next_night_carries_on(tmp_path, pair, spare_blocks):
    pair("old", WRONG), pair("new", WRONG)
    (tmp_path / "reports").mkdir()
    private, mount = ["unshare", "--map-root-user", "--mount"], "mount -t tmpfs -o size=512k small reports"
    if not shutil.which("unshare") or subprocess.run([*private, *mount.split()], cwd=tmp_path).returncode:
        pytest.skip("a private tmpfs cannot be mounted here")
    nightly = f"{shlex.quote(DUIPAI)} nightly --json --jobs 1 --cases 200 --shrink-time 0"
    script = f"""
        {mount} || exit
        {nightly} old > before.json
        cat /dev/zero > reports/filler
        truncate -s -{4096 * spare_blocks} reports/filler
        {nightly} new old > full.json
        cp reports/junit.xml junit.xml
        rm reports/filler
        {nightly} new old > after.json
    """
    subprocess.run([*private, "sh", "-c", script], cwd=tmp_path, capture_output=True)
    before, full, after = (
        json.loads((tmp_path / f"{n}.json").read_text()) for n in ("before", "full", "after")
    )
    assert full["status"] != "agreed"
    assert "full" in full["message"] or "No space" in full["message"]
    assert (tmp_path / "junit.xml").read_text().endswith("</testsuites>\n")
    assert "message" not in after
    assert len(after["findings"]) == 2
    assert before["findings"][0]["id"] in [each["id"] for each in after["findings"]]


def test_a_report_that_cannot_be_written_leaves_the_last_one(pair):
    folder = pair("sum", BRUTE)
    night(folder)
    page = report(folder, "index.html")
    with Store(folder / "reports"):  # which holds SQLite's own files open, so that they need not grow
        done = subprocess.run(
            [DUIPAI, "report"],
            cwd=folder,
            capture_output=True,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        )
    assert (done.returncode, report(folder, "index.html")) == (2, page)
    assert "cannot write the reports" in done.stderr


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_newer_store_is_refused_untouched(pair, journal):
    folder = pair("sum", BRUTE)
    path = folder / "reports/nightly.sqlite"
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"PRAGMA journal_mode = {journal}; CREATE TABLE later (x)")
        db.execute(f"PRAGMA user_version = {VERSION + 1}")
    before, page = path.read_bytes(), write(path.parent, {"index.html": "newer"}) / "index.html"
    for command in ("nightly", "report"):
        result = duipai(folder, command)
        assert result.code == 2
        assert "newer duipai" in result.err
    assert {each: each.read_bytes() for each in path.parent.iterdir()} == {path: before, page: b"newer"}


def test_a_file_that_is_no_store_is_named_and_kept(pair):
    folder = write(pair("sum", BRUTE), {"reports/nightly.sqlite": "my notes " * 50})
    result = night(folder)
    assert result.code == 2
    assert "nightly.sqlite is damaged" in result.err
    assert report(folder, "nightly.sqlite") == "my notes " * 50


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE results SET coverage = '{'",
        "UPDATE problems SET sources = '[1]'",
        "INSERT INTO findings VALUES ('a', '', 'no state', 0, 1, 0, '')",
        "DROP TABLE findings",
    ],
)
def test_a_damaged_store_is_named_at_once_and_leaves_no_green_report(pair, damage):
    folder = pair("sum", BRUTE)
    night(folder, cases=5)
    query(folder, damage)
    for command in ("report", "nightly"):
        result = duipai(folder, command)
        assert (result.code, "nightly.sqlite is damaged" in result.err) == (2, True)
    assert "could not start" in report(folder)
    assert junit(folder).get("errors") == "1"


def test_a_night_that_loses_its_target_leaves_no_green_report(tmp_path, pair):
    folder = pair("sum", BRUTE)
    night(tmp_path, "sum")
    folder.rename(tmp_path / "renamed")
    assert night(tmp_path, "sum").code == 2
    assert report(tmp_path).startswith("# ⚠️")


def test_a_night_that_is_killed_early_leaves_no_green_report(tmp_path, pair, start):
    pair("sum", BRUTE)
    night(tmp_path, "sum")
    marker = tmp_path / "searching"
    write(tmp_path, {"sum/gen.py": f"import time\nopen({str(marker)!r}, 'w')\ntime.sleep(5)"})
    process = start("sum")
    wait_until(marker.exists)
    process.kill()
    assert "was killed" in report(tmp_path)


def test_a_version_1_store_and_finding_still_open(pair):
    folder = pair("sum", WRONG)
    shutil.copytree(VERSION_1 / "failures", folder / "reports/failures")
    with closing(sqlite3.connect(folder / "reports/nightly.sqlite")) as db:
        db.executescript((VERSION_1 / "store.sql").read_text())
    assert duipai(folder, "report").code == 0
    assert "1 finding still failing" in report(folder)
    assert "time against n" in report(folder, "index.html")
    assert "the sources may have changed since" in report(folder, "index.html")
    assert query(folder, "PRAGMA user_version") == [(VERSION,)]
    with closing(sqlite3.connect(":memory:")) as old:
        old.executescript((VERSION_1 / "store.sql").read_text())
        for table in TABLES:
            rows = old.execute(f"SELECT * FROM {table}").fetchall()
            assert [row[: len(rows[0])] for row in query(folder, f"SELECT * FROM {table}")] == rows
    result = night(folder)
    assert (result.json["night"], result.finding["state"]) == (3, "still failing")
    assert saved(folder) == [path.name for path in (VERSION_1 / "failures").iterdir()]


def test_an_open_reader_does_not_hold_up_a_night(pair):
    folder = pair("sum", BRUTE)
    night(folder, cases=5)
    with closing(sqlite3.connect(folder / "reports/nightly.sqlite")) as reader:
        reader.execute("BEGIN")
        assert reader.execute("SELECT count(*) FROM nights").fetchall() == [(1,)]
        assert night(folder, cases=5).code == 0
        assert reader.in_transaction
    assert query(folder, "SELECT ending FROM nights") == [("finished",)] * 2


def test_old_nights_are_dropped(tmp_path):
    with Store(tmp_path / "reports") as store:
        store.put_result(ResultRow(store.begin_night(0, []), "deleted since", 5), ProblemRow("deleted since"))
        for _ in range(KEPT_NIGHTS + 1):
            store.begin_night(0, ["kept"])
        assert (len(store.nights()), len(store.results())) == (KEPT_NIGHTS, DETAILED_NIGHTS)
        assert (list(store.totals()), store.problems()) == (["kept"], {})
