import shutil
import subprocess
import textwrap

import pytest
from commands import DUIPAI, write
from playwright.sync_api import sync_playwright
from summing import BRUTE, GEN

DECLARATION = """
from harness.inputs import declare


@declare(time_limit=1)
def total(f):
    n = f.integer("n", 1, {most}, brute=6)
    f.array("a", n, {least}, 99)
"""


@pytest.fixture
def pair(tmp_path):
    """Writes a loose folder that adds up numbers, with the given solver."""

    def add(name, solver, suffix="py"):
        return write(tmp_path / name, {"gen.py": GEN, "brute.py": BRUTE, f"fast.{suffix}": solver})

    return add


@pytest.fixture
def declared(tmp_path):
    """Makes the folder a workspace whose one problem adds up numbers."""

    def add(solver, most=50, least=1):
        declaration = textwrap.dedent(DECLARATION.format(most=most, least=least))
        files = {"generators/total.py": declaration, "solvers/total/brute.py": BRUTE}
        return write(tmp_path, files | {"solvers/total/fast.py": solver})

    return add


@pytest.fixture
def start(tmp_path):
    """Starts `duipai nightly` without waiting for it."""
    started = []

    def run(*words):
        command = [DUIPAI, "nightly", "--jobs", "1", *map(str, words)]
        started.append(subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True))
        return started[-1]

    yield run
    for process in started:
        with process:
            process.kill()


@pytest.fixture(scope="module")
def visit():
    """Opens a folder's report in Chromium, with every problem unfolded."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        page = playwright.chromium.launch(executable_path=chromium, args=flags).new_page()

        def show(folder, width=1280, height=720):
            page.set_viewport_size({"width": width, "height": height})
            page.goto((folder / "reports/index.html").as_uri())
            page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
            return page

        yield show
