"""`--scheduler`, against real Dask processes on loopback."""

import json
import os
import shutil
import signal
import socket
import subprocess
import uuid

import psutil
import pytest
from commands import DUIPAI, duipai, marked_processes, wait_until, write

from benchmarks.cluster import LoopbackCluster

pytest.importorskip("distributed")
pytestmark = pytest.mark.xdist_group("cluster")

DOUBLING = {
    "gen.py": "import sys\nprint(sys.argv[1])\n",
    "brute.py": "n = int(input())\nprint(n + n)\n",
    "fast.py": "print(2 * int(input()))\n",
}


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    with LoopbackCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """One worker of two threads, whose programs carry a mark."""
    with LoopbackCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.mark = uuid.uuid4().hex
        cluster.worker = cluster.add_worker(2, TEST_MARK=cluster.mark, ON_WORKER="1")
        yield cluster


@pytest.fixture
def empty(scheduler):
    """A scheduler for a test that brings its own workers."""
    yield scheduler
    for worker in scheduler.processes[1:]:
        worker.kill()
        worker.wait()


def run(folder, cluster, *words, **options):
    return duipai(folder, "run", *words, "--scheduler", cluster.address, "--json", **options)


@pytest.fixture
def start(tmp_path):
    """Starts a search in the background."""
    started = []

    def begin(cluster, *words):
        command = [DUIPAI, "run", "--scheduler", cluster.address, "--json", *words]
        started.append(
            subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        )
        return started[-1]

    yield begin
    for client in started:
        client.kill()
        client.communicate()


def is_searching(worker):
    """Whether it has more than its arena's warden."""
    return len(psutil.Process(worker.pid).children()) > 2


def is_released(cluster):
    return [process.pid for process in marked_processes(cluster.mark)] == [cluster.worker.pid]


def test_a_local_run_imports_no_dask(tmp_path):
    result = duipai(write(tmp_path, DOUBLING), "run", "--cases", 5, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert result.code == 0
    assert "harness.search.cluster" in result.err
    assert "distributed" not in result.err


def test_a_missing_extra_is_named(tmp_path):
    write(tmp_path, DOUBLING | {"site/sitecustomize.py": "import sys\nsys.modules['distributed'] = None\n"})
    result = duipai(tmp_path, "run", "--scheduler", "127.0.0.1:1", env={"PYTHONPATH": str(tmp_path / "site")})
    assert result.code == 2
    assert "pip install '.[cluster]'" in result.err


def test_a_declared_problem_agrees_and_is_then_released(tmp_path, cluster):
    result = run(tmp_path, cluster, "nim", "--cases", 200)
    assert (result.code, result.json["cases"], result.err) == (0, 200, "")
    wait_until(lambda: is_released(cluster))


def test_a_finding_is_shrunk_and_names_the_local_files(tmp_path, cluster):
    files = {
        "gen.py": "import random\nprint(random.randint(1, 1000))\n",
        "fast.py": "n = int(input())\nprint(2 * n + (n >= 700))\n",
    }
    result = run(write(tmp_path, DOUBLING | files), cluster)
    assert result.shrunk == "700\n"
    assert duipai(tmp_path, "repro").code == 1
    assert duipai(write(tmp_path, DOUBLING), "repro").code == 0


SPREAD_OUT = {
    "p/gen.py": "import sys\nfrom helper import shown\nprint(shown(sys.argv[1]))\n",
    "p/helper.py": "shown = int\n",
    "p/brute.py": "print(int(input()) * int(open('factor.txt').read()))\n",
    "p/factor.txt": "6\n",
    "p/fast.c": """
        #include <stdio.h>
        #include <stdlib.h>
        #include <sys/stat.h>
        #include <unistd.h>
        #include "../near/two.h"
        #include <three.h>
        int main(void) {
            long long n;
            scanf("%lld", &n);
            if (getenv("WAIT") && n % 20 == 0) mkdir(getenv("WAIT"), 0700), sleep(600);
            printf("%lld\\n", n * ONE * TWO * THREE);
        }
    """,
    "near/two.h": "#define TWO 2\n",
    "far/three.h": "#define THREE 3\n",
}


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_a_new_worker_takes_over_from_a_dead_one_without_our_disk(tmp_path, empty, start, ending):
    """The solver waits on the first worker, so that one certainly dies with a batch in hand."""
    project, waiting, mark = write(tmp_path / "题 目", SPREAD_OUT), tmp_path / "waiting", uuid.uuid4().hex
    flags = json.dumps(["-DONE=1", f"-I{project / 'far'}"], ensure_ascii=False)
    write(project, {"p/duipai.toml": f"[languages.c]\nflags = {flags}\n"})
    first = empty.add_worker(WAIT=str(waiting), TEST_MARK=mark)
    client = start(empty, project / "p", "--cases", "500", "--time-limit", "600")
    wait_until(lambda: waiting.exists() or client.poll() is not None)
    shutil.rmtree(project)
    empty.add_worker(DUIPAI_CACHE=str(tmp_path / "cache"))
    first.send_signal(ending)
    result = json.loads(client.communicate(timeout=120)[0])
    assert (result["status"], result["cases"], result["distinct"]) == ("agreed", 500, 500), result
    wait_until(lambda: not marked_processes(mark))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_programs_are_released_however_the_client_ends(tmp_path, cluster, start, ending):
    write(tmp_path, DOUBLING | {"fast.py": "import time\ntime.sleep(600)\n"})
    client = start(cluster, "--time-limit", "600")
    wait_until(lambda: is_searching(cluster.worker))
    client.send_signal(ending)
    _, said = client.communicate(timeout=60)
    assert (client.returncode, said) == (130 if ending == signal.SIGINT else -ending, b"")
    wait_until(lambda: is_released(cluster))


def test_a_failure_that_only_a_worker_shows_is_no_finding(tmp_path, cluster):
    fast = "import os\nprint(2 * int(input()) + ('ON_WORKER' in os.environ))\n"
    result = run(write(tmp_path, DOUBLING | {"fast.py": fast}), cluster)
    assert (result.code, result.json["findings"]) == (2, [])
    assert "fast.py fails on the worker tcp://127.0.0.1" in result.err
    assert "but passes here" in result.err


def test_a_slow_worker_blames_nobody(tmp_path, cluster):
    fast = "import os\nwhile 'ON_WORKER' in os.environ:\n    pass\nprint(2 * int(input()))\n"
    result = run(write(tmp_path, DOUBLING | {"fast.py": fast}), cluster, "--cases", 2, "--time-limit", 0.3)
    assert (result.code, result.json["cases"]) == (0, 2)


def test_a_broken_reference_is_named_with_its_worker(tmp_path, cluster):
    result = run(write(tmp_path, DOUBLING | {"brute.py": "raise KeyError\n"}), cluster)
    assert result.code == 2
    assert "the reference brute.py failed: KeyError (on the worker tcp://" in result.err


def test_an_unreachable_scheduler(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        result = duipai(write(tmp_path, DOUBLING), "run", "--scheduler", address)
    assert result.code == 2
    assert result.err.startswith(f"error: cannot reach a Dask scheduler at {address}")


def test_a_scheduler_with_no_workers(tmp_path, empty):
    result = run(write(tmp_path, DOUBLING), empty)
    assert result.code == 2
    assert "no worker" in result.err


def test_a_scheduler_that_dies(tmp_path, start):
    write(tmp_path, DOUBLING | {"fast.py": "import time\ntime.sleep(600)\n"})
    with LoopbackCluster(tmp_path) as cluster:
        worker = cluster.add_worker()
        client = start(cluster, "--time-limit", "600")
        wait_until(lambda: is_searching(worker))
        cluster.scheduler.kill()
        _, said = client.communicate(timeout=120)
    assert (client.returncode, said.decode()) == (2, f"error: lost the scheduler at {cluster.address}\n")


def test_a_worker_with_no_compiler(tmp_path, empty):
    write(tmp_path, DOUBLING | {"other.c": "int main(void) { return 0; }\n"})
    empty.add_worker(PATH=os.devnull)
    result = run(tmp_path, empty, "--fast", "other.c")
    assert result.code == 2
    assert "on the worker tcp://127.0.0.1" in result.err
    assert "other.c needs gcc, which is not installed" in result.err


def test_a_worker_of_another_version(tmp_path, empty):
    write(tmp_path, DOUBLING | {"site/duipai-0.0.1.dist-info/METADATA": "Name: duipai\nVersion: 0.0.1\n"})
    empty.add_worker(PYTHONPATH=str(tmp_path / "site"))
    result = run(tmp_path, empty)
    assert result.code == 2
    assert "has duipai 0.0.1" in result.err


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_tls(tmp_path):
    making = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=duipai -keyout key.pem -out cert.pem"
    subprocess.run(making.split(), cwd=tmp_path, check=True, capture_output=True)
    prefix = "DASK_DISTRIBUTED__COMM__TLS__"
    variables = {f"{prefix}CA_FILE": str(tmp_path / "cert.pem")}
    for role in ("SCHEDULER", "WORKER", "CLIENT"):
        variables |= {
            f"{prefix}{role}__{part.upper()}": str(tmp_path / f"{part}.pem") for part in ("key", "cert")
        }
    with LoopbackCluster(write(tmp_path, DOUBLING), variables, "tls") as cluster:
        cluster.add_worker()
        assert run(tmp_path, cluster, "--cases", 20, env=variables).code == 0
        assert run(tmp_path, cluster, "--cases", 20).code == 2
