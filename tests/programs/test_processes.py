"""No process outlives the harness."""

import os
import signal
import subprocess

import pytest
from commands import DUIPAI, duipai, marked_processes, wait_until, write
from summing import BRUTE, GEN, READ, WRONG

SPAWNS = """
import subprocess, sys, time
spin = [sys.executable, "-c", "open(%r, 'w')\\nwhile True: pass"]
subprocess.Popen(spin); subprocess.Popen(spin, start_new_session=True)
time.sleep(3600)
"""


def start(folder, *flags):
    (folder / "tmp").mkdir()
    env = os.environ | {"TEST_MARK": str(folder), "TMPDIR": str(folder / "tmp")}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen([DUIPAI, "run", *map(str, flags)], cwd=folder, env=env, text=True, **pipes)


def test_a_timeout_ends_the_programs_children(tmp_path):
    write(tmp_path, {"gen.py": GEN, "brute.py": BRUTE, "fast.py": SPAWNS % str(tmp_path / "spinning")})
    result = duipai(
        tmp_path, "run", "--json", "--time-limit", 0.3, "--shrink-time", 0, env={"TEST_MARK": str(tmp_path)}
    )
    assert result.finding["verdict"] == "timeout"
    assert (tmp_path / "spinning").exists()
    assert marked_processes(str(tmp_path)) == []


@pytest.mark.parametrize(
    ("sent", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 130), (signal.SIGKILL, -9)]
)
def test_a_signal_leaves_nothing_behind(tmp_path, sent, code):
    write(tmp_path, {"gen.py": GEN, "brute.py": BRUTE, "fast.py": SPAWNS % str(tmp_path / "spinning")})
    with start(tmp_path, "--time-limit", 1000) as harness:
        wait_until((tmp_path / "spinning").exists)
        harness.send_signal(sent)
        said = harness.communicate(timeout=60)[0]
    assert harness.returncode == code
    assert "Traceback" not in said
    assert "AGREED" not in said
    wait_until(lambda: not marked_processes(str(tmp_path)))
    assert list((tmp_path / "tmp").iterdir()) == []


def test_ctrl_c_while_shrinking_keeps_the_best_so_far(tmp_path):
    gen = "import random\nn = random.randint(1, 4000); print(n); print(*[random.randint(1, 99) for _ in range(n)])"
    log = tmp_path / "sizes"
    fast = (
        "import time; time.sleep(0.03)\n"
        + READ
        + f"print(sum(a) + (n > 20)); print(n, file=open({str(log)!r}, 'a'))"
    )
    write(tmp_path, {"gen.py": gen, "brute.py": BRUTE, "fast.py": fast})

    def has_shrunk():
        failing = [int(n) for n in log.read_text().split() if int(n) > 20] if log.exists() else []
        return sum(n < failing[0] for n in failing) > 2

    with start(tmp_path, "--seed", 1, "--jobs", 1) as harness:
        wait_until(has_shrunk)
        harness.send_signal(signal.SIGINT)
        said = harness.communicate(timeout=60)[0]
    (folder,) = (tmp_path / "reports" / "failures").iterdir()
    assert harness.returncode == 130
    assert "best so far" in said
    assert (
        20
        < int((folder / "input.txt").read_text().split()[0])
        < int((folder / "original.txt").read_text().split()[0])
    )


def test_watch_replays_saved_failures_after_each_save(tmp_path):
    write(tmp_path, {"gen.py": GEN, "brute.py": BRUTE, "fast.py": WRONG})
    with start(tmp_path, "--watch", "--cases", 300) as harness:

        def next_round():
            return "".join(iter(harness.stdout.readline, "Waiting for a save; Ctrl-C ends.\n"))

        try:
            assert "FAILED" in next_round()
            write(tmp_path, {"fast.py": WRONG + "# still wrong\n"})
            again = next_round()
            assert "FAILED" in again
            assert "Searched" not in again
            write(tmp_path, {"fast.py": "print("})
            assert "does not compile" in next_round()
            write(tmp_path, {"fast.py": BRUTE})
            fixed = next_round()
            assert "now passes" in fixed
            assert "AGREED: 300 cases" in fixed
        finally:
            harness.send_signal(signal.SIGINT)
    assert harness.returncode == 130
