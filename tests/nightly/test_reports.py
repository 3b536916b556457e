"""The three reports, as their readers get them."""

import re
import shutil
import subprocess
from html.parser import HTMLParser

import pytest
from commands import ROOT, duipai, write
from markdown_it import MarkdownIt
from nights import junit, night, report
from summing import BRUTE, GEN

from harness.inputs.picture import GraphPicture
from harness.reporting.night import drawings

HOSTILE = (
    "</pre><script>document.title='owned'</script><img src=x onerror=alert(1)>]]>&amp;{{7*7}}"
    "\x1b[2J\x00\u202e'); DROP TABLE results;--\n```\n# owned\n````\n[x](http://a.invalid)|"
)
HOSTILE_NAME = "<img src=x>|*a*_[b](c)`'\"#?%"
OWN_MARKDOWN = {
    "h1",
    "h2",
    "p",
    "pre",
    "code",
    "strong",
    "table",
    "thead",
    "tbody",
    "tr",
    "th",
    "td",
    "ul",
    "li",
}
SHAPES = """
from harness.inputs import declare


@declare
def shapes(f):
    n = f.integer("n", 3, 5)
    f.tree("tree", n)
    f.graph("roads", n, 2, directed=True, weights=(1, 9))
    f.grid("map", 2, n, ".#<")
"""


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    """A night on which an answer, a crash, a broken reference and a folder's name are all markup."""
    folder = tmp_path_factory.mktemp("hostile")
    raw = HOSTILE.encode() + b"\xff\n"
    prints = f"import sys\ninput()\nsys.stdout.buffer.write({raw!r})\nsys.stderr.buffer.write({raw!r})\n"
    programs = {HOSTILE_NAME: (BRUTE, prints), "agrees": (prints, prints), "broken": (prints + "1/0", BRUTE)}
    for name, (brute, fast) in programs.items():
        write(folder / name, {"gen.py": GEN, "brute.py": brute, "fast.py": fast})
    solvers = {"solvers/shapes/brute.py": "print(1)", "solvers/shapes/fast.py": "print(2)"}
    write(folder, {"generators/shapes.py": SHAPES, **solvers})
    result = duipai(folder, "nightly", *programs, "shapes", "--cases", 30, "--jobs", 1, "--shrink-time", 0)
    assert result.code == 1
    return result


def test_output_stays_text_in_the_terminal(hostile):
    assert "\\x1b[2J\\x00\\u202e" in hostile.out
    assert not re.search("[\x1b\x00\u202e]", hostile.out + hostile.err)


def test_output_stays_text_in_the_page(hostile):
    page = Page(report(hostile.folder, "index.html"))
    assert not {"script", "img", "link", "iframe"} & set(page.tags)
    assert not [name for name, _ in page.attributes if name == "src" or name.startswith("on")]
    assert page.text.count("</pre><script>") >= 3
    assert HOSTILE_NAME in page.text
    assert not re.search("[\x1b\x00\u202e]", page.text)
    links = [value for name, value in page.attributes if name == "href" and not value.startswith("#")]
    assert links
    assert all((hostile.folder / "reports" / link).is_file() for link in links)


def test_output_stays_text_in_junit(hostile):
    suites = {suite.get("name"): suite for suite in junit(hostile.folder)}
    assert "]]>&amp;{{7*7}}\\x1b" in suites[HOSTILE_NAME].find(".//failure").text
    assert "<script>" in suites["broken"].find(".//error").text


def test_output_stays_text_in_markdown(hostile):
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(report(hostile.folder))
    page = Page(html)
    assert set(page.tags) <= OWN_MARKDOWN
    assert (page.tags.count("h1"), page.tags.count("td")) == (1, 4 * 7)
    assert page.text.count(HOSTILE_NAME) == 3


def test_trees_graphs_and_grids_are_drawn(hostile):
    page = Page(report(hostile.folder, "index.html"))
    labels = {value for name, value in page.attributes if name == "aria-label"}
    assert labels >= {"the graph tree", "the graph roads", "the grid map"}
    assert page.tags.count("marker") == 1


def test_loops_and_parallel_edges_are_drawn_apart():
    edges = [(1, 2), (1, 2), (2, 1), (3, 3), (3, 3)]
    (graph,) = drawings.draw([GraphPicture("g", [1, 2, 3, 4], edges, [5, 6, 7, 8, 9], True, False)])
    middles, places = [line.middle for line in graph.lines], list(graph.vertices.values())
    assert min(abs(a - b) for a in middles for b in middles if a is not b) > 12
    assert min(abs(a - b) for a in places for b in places if a is not b) > 2 * drawings.RADIUS


def test_the_page_fits_a_phone_in_chromium(hostile, visit):
    page = visit(hostile.folder, width=360)
    assert page.title() == "2 new findings, 1 broken problem · duipai"
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert (page.locator("#findings article").count(), page.locator("script").count()) == (2, 0)


def test_a_problem_that_was_left_out_is_neither_passed_nor_failed(tmp_path, pair):
    pair("a", "def ("), pair("b", BRUTE)
    night(tmp_path, "a")
    assert night(tmp_path, "b").code == 0
    assert re.match("# ✅ 1 problem agreed\n\n.*; 1 other problem not run", report(tmp_path))
    assert junit(tmp_path).attrib.items() >= {"tests": "2", "errors": "0"}.items()
    assert set(junit(tmp_path).attrib) == {"name", "time", "tests", "failures", "errors"}  # as the schema has
    assert {suite.get("name"): suite.get("skipped") for suite in junit(tmp_path)} == {"a": "1", "b": "0"}


def test_there_is_no_report_about_nothing(tmp_path):
    result = duipai(tmp_path, "report")
    assert (result.code, list(tmp_path.iterdir())) == (2, [])
    assert "no night and no finding" in result.err


def test_the_workflow_passes_actionlint():
    if not shutil.which("actionlint"):
        pytest.skip("actionlint is not on PATH")
    done = subprocess.run(
        ["actionlint", *ROOT.glob(".github/workflows/*.yml")], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout
