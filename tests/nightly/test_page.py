"""The page in Chromium, on a desk and on a phone, and the same facts in the other files."""

import re
from dataclasses import replace

import pytest
from commands import duipai, write
from nights import junit, night, report
from summing import BRUTE, GEN, READ, WRONG

from harness.findings import folder as findings
from harness.jobs.nightly.rows import Coverage, ProblemRow, ResultRow, Timings
from harness.jobs.nightly.store import Store
from harness.jobs.outcome import Outcome
from harness.model.failure import Doubt
from harness.model.standing import Standing, Status
from harness.model.verdict import Verdict

DESK, PHONE = 1280, 390
WIDTHS = pytest.mark.parametrize("width", [DESK, PHONE])
NUMBERS = "input()\nprint(*(10**8 + i + ({} and i == 24) for i in range(30)))"
TOKEN = "input()\nprint('对' * 60_000 + '{}' + '对' * 39_999)"
LARGE_SHAPES = """
from harness.inputs import declare


@declare
def shapes(f):
    f.tree("edges", 40, weights=(1, 9))
    f.string("colours", 40, "NW", counts={"N": 30, "W": 10})
    f.grid("map", 2, 40, ".#a", counts={".": 70, "#": 5, "a": 5})
"""
# Whether nothing covers or clips the element, once the window (and no box inside it) has scrolled there.
IS_IN_VIEW = """element => {
    window.scrollBy(0, element.getBoundingClientRect().top - 100);
    const box = element.getClientRects()[0];
    return document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === element;
}"""
SMALLEST_LABEL = """() => Math.min(...[...document.querySelectorAll('svg text')].map(
    text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))"""


def row(page, name):
    return page.locator("#problems details").filter(has=page.locator(f"summary > b:text-is('{name}')"))


def cells(table):
    return [each.locator("td").all_inner_texts() for each in table.locator("tr").all()[1:]]


def loose(folder, **solvers):
    for name, solver in solvers.items():
        write(folder / name, {"gen.py": GEN, "brute.py": BRUTE, "fast.py": solver})


def stored_night(folder, coverage=None, timings=None, leads=0):
    with Store(folder / "reports") as store:
        number = store.begin_night(1, [])
        result = ResultRow(number, "sum", 1000, 900, coverage=coverage or Coverage(), leads=leads)
        store.put_result(result, ProblemRow("sum", timings=timings))
        store.end_night(number, "finished", "")


@pytest.fixture(scope="module")
def differences(tmp_path_factory):
    folder = tmp_path_factory.mktemp("differences")
    for name, program, right, wrong in [("numbers", NUMBERS, False, True), ("token", TOKEN, "对", "拍")]:
        programs = {"brute.py": program.format(right), "fast.py": program.format(wrong)}
        write(folder / name, {"gen.py": GEN, **programs})
    solvers = {"solvers/shapes/brute.py": "print(1)", "solvers/shapes/fast.py": "print(2)"}
    write(folder, {"generators/shapes.py": LARGE_SHAPES, **solvers})
    words = ["numbers", "token", "shapes", "--cases", 5, "--jobs", 1, "--shrink-time", 0]
    return duipai(folder, "nightly", *words)


@pytest.fixture(scope="module")
def morning(tmp_path_factory):
    """The second of two nights: one new finding, two old, two fixed, a broken problem and one left out."""
    folder = tmp_path_factory.mktemp("morning")
    loose(folder, a=BRUTE, b=WRONG, c=WRONG, d=WRONG, e=WRONG, f=BRUTE, g=BRUTE)
    night(folder, *"abcdefg", "--shrink-time", 0, "--seed", 1, cases=100)
    loose(folder, a=WRONG, d=BRUTE, e=BRUTE, f="def (")
    night(folder, *"abcdef", "--shrink-time", 0, "--seed", 1, cases=100)
    return folder


@WIDTHS
@pytest.mark.parametrize(
    ("name", "marks"), [("numbers", ["100000024", "100000025"]), ("token", ["对", "拍"])]
)
def test_the_difference_is_in_view(differences, visit, width, name, marks):
    card = visit(differences.folder, width).locator("#findings article", has_text=f"{name} fast.py")
    assert card.locator("mark").all_inner_texts() == marks
    assert all(mark.evaluate(IS_IN_VIEW) for mark in card.locator("mark").all())
    assert all(text.startswith("…") for text in card.locator(".outputs pre").all_inner_texts())
    links = [card.get_by_role("link", name=file).get_attribute("href") for file in ("expected", "output")]
    expected, output = ((differences.folder / "reports" / link).read_text() for link in links)
    assert (marks[1] in expected, marks[1] in output) == (name == "numbers", True)
    assert expected != output


def test_the_difference_is_named_wherever_there_is_no_mark(differences):
    for text in (differences.out, report(differences.folder), report(differences.folder, "junit.xml")):
        assert "line 1, token 25: expected '100000024', got '100000025'" in text
        assert "line 1, character 60,001: expected '对', got '拍'" in text
        assert f"…{'对' * 120}拍{'对' * 120}…" in text


@WIDTHS
def test_large_drawings_can_be_read(differences, visit, width):
    page = visit(differences.folder, width)
    assert page.evaluate(SMALLEST_LABEL) >= 11
    assert page.evaluate("document.documentElement.scrollWidth") == width
    tree, grid = page.locator(".drawing").all()
    (folder,) = differences.folder.glob("reports/failures/shapes-*")
    colours = (folder / "input.txt").read_text().splitlines()[39]
    labels = {"".join(text.split()) for text in tree.locator("g").all_text_contents()}
    assert labels == {f"{vertex}{colour}" for vertex, colour in enumerate(colours, 1)}
    assert len({*tree.locator("circle").evaluate_all("all => all.map(c => getComputedStyle(c).fill)")}) == 2
    assert "its item of colours" in tree.locator(".key").inner_text()
    assert grid.locator(".key code").all_inner_texts() == ["#", ".", "a"]


@WIDTHS
def test_the_first_screen_names_all_the_news(morning, visit, width):
    page = visit(morning, width, height=660)
    named = page.locator("#news li").evaluate_all(
        """all => all.filter(item => item.getBoundingClientRect().bottom <= innerHeight)
            .map(item => item.querySelector('b').innerText + ' ' + item.querySelector('.badge').innerText)"""
    )
    assert sorted(named) == ["a new", "b still failing", "c still failing", "d fixed", "e fixed", "f broken"]
    assert len(re.findall("^- ", report(morning).partition("##")[0], re.MULTILINE)) == 6


@WIDTHS
def test_a_problem_that_was_not_run_shows_no_counts_and_has_a_gap(morning, visit, width):
    left_out = row(visit(morning, width), "g")
    assert "not run since night 1" in left_out.locator("summary").inner_text()
    assert "100" not in left_out.locator("summary").inner_text()
    assert left_out.locator(".signs").inner_text() == "✓–"
    assert "| g | ➖ not run | – | – | – |" in report(morning)


@WIDTHS
def test_earlier_nights_have_dates_counts_and_results_in_words(morning, visit, width):
    page = visit(morning, width)
    latest, first = cells(row(page, "g").locator(".history"))
    assert (latest[0], *latest[2:]) == ("2", "– not run", "–", "–")
    assert (first[0], *first[2:4]) == ("1", "✓ agreed", "100")
    assert re.fullmatch(r"\d\d \w+ \d{4}", first[1])
    assert [each[2] for each in cells(row(page, "d").locator(".history"))] == ["✓ agreed", "✗ failed"]


def test_a_long_history_is_condensed_and_loses_no_night(tmp_path, visit):
    for _ in range(20):
        stored_night(tmp_path)
    duipai(tmp_path, "report")
    nights = [(each[0], each[3]) for each in cells(row(visit(tmp_path), "sum").locator(".history"))]
    assert nights == [*((str(number), "1k") for number in range(20, 13, -1)), ("1–13", "13k")]


def test_a_phone_shows_the_same_facts(differences, morning, visit):
    for folder in (differences.folder, morning):
        facts = "#problems summary > *, #problems td, pre"
        desk = visit(folder, DESK).locator(facts).all_inner_texts()
        page = visit(folder, PHONE)
        assert page.locator(facts).all_inner_texts() == desk
        hidden = """all => all.filter(each => each.textContent.trim() && (!each.checkVisibility()
            || each.getBoundingClientRect().right > innerWidth || each.scrollWidth > each.clientWidth + 1))"""
        assert page.locator(facts).evaluate_all(hidden + ".map(each => each.outerHTML)") == []


def test_a_plot_names_its_night_and_goes_when_its_source_changes(declared, visit):
    # A wrong answer on a sample ends the search at once, and leaves the measuring all the time it needs.
    solver = READ + "print(sum(a) + (a == [31, 41, 59]))\n"
    folder = declared(solver)
    write(folder / "solvers/total", {"samples/1.in": "3\n31 41 59\n", "samples/1.ans": "131\n"})
    night(folder, cases=5)
    assert (
        "No night has measured its time and memory at large sizes" in row(visit(folder), "total").inner_text()
    )
    night(folder, "--shrink-time", 0, cases=None)
    night(folder, cases=5)
    page = visit(folder, PHONE)
    assert "measured on night 2 (" in row(page, "total").inner_text()
    assert (page.locator(".plot").count(), page.evaluate(SMALLEST_LABEL) >= 11) == (1, True)
    declared(solver + "[0 for i in a for j in a for k in a]")
    night(folder, cases=5)
    assert visit(folder).locator(".plot").count() == 0
    for name in ("index.html", "summary.md", "junit.xml"):
        assert re.search(r"last measured on night 2 .* solvers/total/fast.py changed", report(folder, name))


def test_equal_curves_do_not_hide_each_other(tmp_path, visit):
    curve = [(10, 0.01, 9.0), (1000, 0.5, 9.0)]
    stored_night(tmp_path, timings=Timings("n", 1, {"a.py": curve, "b.py": curve}, True, night=1))
    duipai(tmp_path, "report")
    assert [dot.evaluate(IS_IN_VIEW) for dot in visit(tmp_path).locator(".plot circle").all()] == [True, True]


def test_a_lead_has_its_reason_and_is_not_green(pair, visit):
    folder = pair("sum", WRONG)
    duipai(folder, "run", "--jobs", 1, "--shrink-time", 0, "--reports", "elsewhere")
    found = findings.load(findings.folders(folder / "elsewhere")[0], folder).finding
    failure = replace(found.failure, doubt=Doubt.BEYOND_GENERATOR)
    lead = replace(found, failure=failure, remarks=("Two values are <equal>.",), folder=None)
    findings.save(lead, [], folder / "reports", folder)
    stored_night(folder, leads=1)
    duipai(folder, "report")
    page = visit(folder)
    assert page.title() == "No finding, 1 lead to check · duipai"
    assert (page.locator("header.lead").count(), row(page, "sum").locator(".badge").inner_text()) == (
        1,
        "lead",
    )
    assert page.locator(".signs").inner_text() == "?"
    (test,) = junit(folder).iter("testcase")
    assert test.find("skipped") is not None
    for text in (page.locator("#leads").inner_text(), test.findtext("system-out"), report(folder)):
        assert Doubt.BEYOND_GENERATOR.reason in text
        assert "Two values are" in text
    assert "✅" not in report(folder)


@WIDTHS
def test_solutions_and_what_was_not_tested_are_in_every_report(tmp_path, visit, width):
    filed = Verdict.TIMEOUT, Verdict.WRONG_ANSWER
    standings = [
        Standing("main.cpp", (), Status.PASSED),
        Standing("<b>.py", filed, Status.CAUGHT_BY_SEARCH, Verdict.TIMEOUT, tmp_path / "in/1.txt"),
    ]
    outcome = Outcome("sum", untested=["No case had n above 8."], standings=standings)
    stored_night(tmp_path, Coverage.of(outcome, tmp_path))
    duipai(tmp_path, "report")
    page = visit(tmp_path, width)
    assert cells(page.locator(".solutions")) == [
        ["main.cpp", "accepted", "passed", "", ""],
        ["<b>.py", "timeout or wrong-answer", "caught only by the search", "timeout", "in/1.txt"],
    ]
    assert "No case had n above 8." in page.locator(".untested").inner_text()
    for text in (report(tmp_path), junit(tmp_path).findtext("testsuite/system-out")):
        assert "No case had n above 8." in text
        assert re.search("timeout or wrong-answer.*caught only by the search.*in/1.txt", text)
