"""Runs the real command, as a user would."""

import json
import os
import subprocess
import sysconfig
import textwrap
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

ROOT = Path(__file__).parent.parent
DUIPAI = str(Path(sysconfig.get_path("scripts")) / "duipai")


@dataclass
class Result:
    code: int
    out: str
    err: str
    folder: Path

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def finding(self):
        assert self.code == 1, self.out + self.err
        (finding,) = self.json["findings"]
        return finding

    @property
    def shrunk(self):
        return (self.folder / self.finding["input"]).read_text()

    @property
    def ran_as(self):
        return self.json["problems"][0]["ran_as"]


def duipai(folder, *words, stdin="", env=None, timeout=180):
    done = subprocess.run(
        [DUIPAI, *map(str, words)],
        cwd=folder,
        input=stdin.encode(),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | (env or {}),
        timeout=timeout,
    )
    result = Result(done.returncode, done.stdout.decode(), done.stderr.decode(), Path(folder))
    assert "internal error" not in result.err, result.err
    return result


def write(folder, files):
    """Write {name: text or bytes} into a folder, and return the folder."""
    for name, content in files.items():
        path = Path(folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode()
        )
    return Path(folder)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def marked_processes(mark):
    """The live processes that inherited TEST_MARK=mark."""
    found = []
    for process in psutil.process_iter():
        try:
            if process.environ().get("TEST_MARK") == mark:
                found.append(process)
        except psutil.Error:
            continue
    return found
