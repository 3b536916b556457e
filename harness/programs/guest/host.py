"""Runs a Python script once per case without starting the interpreter again: `host.py SCRIPT ARGUMENTS`.

In "fork" mode each case is a child. In "reset" mode each case runs in this process, whose state is put back
afterwards. With no DUIPAI_HOST variable the script runs once, which is how a generator runs fresh.
harness/programs/warm.py describes the shared memory. This file runs on the user's interpreter: 3.8 or later.
"""

from __future__ import annotations

import atexit
import builtins
import gc
import io
import os
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from time import monotonic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, ModuleType
    from typing import Any

Module = type(sys)
COUNT, DONE, CHILD, UNSOUND, EXPECTED, STATUS, PEAK, CURSOR, ROOM = range(9)
SEEDS, INPUT_ENDS, OUTPUT_ENDS, REWINDS = range(9, 13)
FIRST_OWN_FD = 200
IDLE = b"\6"
IS_WINDOWS = sys.platform == "win32"
BINARY = getattr(os, "O_BINARY", 0)
NEWLINE = None if IS_WINDOWS else "\n"  # as the interpreter sets up its streams
STATUS_MASK = 0xFFFFFFFF if IS_WINDOWS else 255
MAXRSS_PER_KILOBYTE = 1024 if sys.platform == "darwin" else 1
HERE = os.path.dirname(os.path.abspath(__file__))
HARNESS = os.path.dirname(os.path.dirname(HERE)) + os.sep
STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
BUFFERED_FILES = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)
HEAP_TYPE = 1 << 9
HEAVY_SECONDS = 0.002
IS_CPYTHON = sys.implementation.name == "cpython"


def load_draws() -> Any:
    module = Module("duipai_draws")
    module.__file__ = os.path.join(HERE, "draws.py")
    sys.modules[module.__name__] = module
    SourceFileLoader(module.__name__, module.__file__).exec_module(module)
    module.install()
    return module


class Script:
    """One script, run from its first line to the end of the interpreter's shutdown."""

    def __init__(self) -> None:
        self.arguments = sys.argv[1:]
        self.path = sys.argv[1]
        with open(self.path, "rb") as file:
            self.code = compile(file.read(), self.path, "exec", dont_inherit=True)
        self.draws = load_draws() if "DUIPAI_DRAWS" in os.environ else None
        self.script_path = os.environ.get("DUIPAI_SCRIPT")
        self.tape_path = os.environ.get("DUIPAI_TAPE", "")
        self.pipes = [os.environ[name] for name in ("DUIPAI_PIPE0", "DUIPAI_PIPE1") if name in os.environ]
        self.collects = True
        sys.path[0] = os.path.dirname(os.path.realpath(self.path))

    def run(self, seed: int) -> int:
        main = sys.modules["__main__"] = Module("__main__")
        names = main.__dict__
        names.update(__file__=self.path, __builtins__=builtins, __annotations__={}, __cached__=None)
        sys.argv = [str(seed) if word == "{seed}" else word for word in self.arguments]
        if self.draws:
            self.draws.begin(seed, self.read_script())
        status = self.execute(names)
        if "threading" in sys.modules:
            join_threads()
        atexit._run_exitfuncs()
        atexit._clear()
        status = flush_output(status)
        sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
        if self.collects:  # as at the interpreter's end: finalizers run, and open files are flushed
            flush_open_files()
            del main, names, sys.modules["__main__"]
            gc.collect()
            flush_open_files()
            status = flush_output(status)
        else:
            names.clear()
        if self.script_path:
            with open(self.tape_path, "wb") as tape:
                tape.write(self.draws.end())  # type: ignore[union-attr]
        return status

    def open_pipes(self) -> None:
        """In a dialogue, stdin and stdout are named pipes. A setting is a descriptor's digit and a path."""
        for setting in self.pipes:
            fd = int(setting[0])
            end = os.open(setting[1:], os.O_WRONLY if fd else os.O_RDONLY)
            os.dup2(end, fd)
            os.close(end)

    def read_script(self) -> bytes | None:
        if not self.script_path:
            return None
        with open(self.script_path, "rb") as file:
            return file.read()

    def execute(self, names: dict[str, Any]) -> int:
        try:
            exec(self.code, names)
        except SystemExit as request:
            if request.code is None or isinstance(request.code, int):
                return (request.code or 0) & STATUS_MASK
            print(request.code, file=sys.stderr)
            return 1
        except BaseException as error:
            own_frame = error.__traceback__
            trace = own_frame and own_frame.tb_next
            sys.excepthook(type(error), error.with_traceback(trace), trace)
            return 1
        return 0


def join_threads() -> None:
    threading = sys.modules["threading"]
    while waiting := [t for t in threading.enumerate() if not t.daemon and t is not threading.main_thread()]:
        waiting[0].join()


def flush_open_files() -> None:
    """The collector misses a file that a library's cache keeps alive, and may close one before its buffer."""
    for each in gc.get_objects():
        if type(each) in BUFFERED_FILES:
            try:  # noqa: SIM105  (contextlib is slow to import)
                each.flush()
            except (ValueError, OSError):  # closed or detached
                pass


def flush_output(status: int) -> int:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        try:
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
        except ValueError:  # detached
            pass
        except Exception:
            return 120
    return status


class LocalModules:
    """An import finder by which the user's own modules run again in each case, from compiled code."""

    def __init__(self) -> None:
        self.known: dict[str, tuple[ModuleSpec, CodeType]] = {}
        self.libraries = set(sys.modules)
        self.count = 0
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return self.known[name][0] if name in self.known else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(self.known[module.__name__][1], module.__dict__)

    def forget(self) -> None:
        for name in self.known:
            sys.modules.pop(name, None)
        if len(sys.modules) == self.count:
            return
        for name in sys.modules.keys() - self.libraries:
            spec = getattr(sys.modules[name], "__spec__", None)
            if spec is None or not self.is_local(spec):
                self.libraries.add(name)
                continue
            code = spec.loader.get_code(name) if spec.origin else compile("", name, "exec")
            if not spec.origin:  # a folder with no __init__.py
                spec.submodule_search_locations = list(spec.submodule_search_locations)
            spec.loader = self
            self.known[name] = spec, code
            del sys.modules[name]
        self.count = len(sys.modules)

    def is_local(self, spec: ModuleSpec) -> bool:
        if spec.origin and not spec.origin.endswith(".py"):
            return False
        place = spec.origin or next(iter(spec.submodule_search_locations or ()), "")
        if place.startswith(os.path.join(HARNESS, "catalogue")):
            return True
        installed = "site-packages" in place or "dist-packages" in place
        return bool(place) and not installed and not place.startswith((STANDARD_LIBRARY, HARNESS))


class Reset:
    """Runs each case in this process."""

    def __init__(self, script: Script, libraries: list[str], trusted: bool) -> None:
        self.script = script
        self.standard = [keep_descriptor(os.dup(fd)) for fd in range(3)]
        self.streams: tuple[Any, Any, Any] = sys.stdin, sys.stdout, sys.stderr
        self.encoding, self.errors = sys.stdout.encoding, sys.stdout.errors
        self.path = sys.path[:]
        self.recursion = sys.getrecursionlimit()
        self.digits = sys.get_int_max_str_digits() if hasattr(sys, "get_int_max_str_digits") else None
        self.modules = None if trusted else LocalModules()
        self.random = None if script.draws or "random" not in libraries else sys.modules["random"]
        self.watched = [] if trusted else watch(["sys", "builtins", *libraries])
        self.argv = sys.argv

    def run(self, seed: int) -> int:
        self.script.open_pipes()
        source = io.BufferedReader(io.FileIO(0, "r", False))
        sink = io.BufferedWriter(io.FileIO(1, "w", False))
        sys.stdin = sys.__stdin__ = io.TextIOWrapper(source, self.encoding, self.errors, NEWLINE)  # type: ignore[misc]
        sys.stdout = sys.__stdout__ = io.TextIOWrapper(sink, self.encoding, self.errors, NEWLINE)  # type: ignore[misc]
        sys.stdin.mode, sys.stdout.mode = "r", "w"  # type: ignore[misc]
        del source, sink
        if self.random:
            self.random.seed()
        started = monotonic()
        status = self.script.run(seed)
        # In CPython, a large memo in a cycle does not set the collector off.
        if IS_CPYTHON and monotonic() - started > HEAVY_SECONDS:
            gc.collect()
        sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__ = self.streams  # type: ignore[misc]
        sys.argv = self.argv
        sys.path[:] = self.path
        sys.setrecursionlimit(self.recursion)
        if self.digits is not None:
            sys.set_int_max_str_digits(self.digits)
        gc.enable()
        if "decimal" in sys.modules:
            sys.modules["decimal"].setcontext(sys.modules["decimal"].Context())
        if self.modules:
            self.modules.forget()
        if self.script.collects:
            os.closerange(3, FIRST_OWN_FD)
        if self.script.collects or self.script.pipes:
            for fd, saved in enumerate(self.standard):
                os.dup2(saved, fd)
        return status

    def is_sound(self) -> bool:
        """Whether the cases so far left the libraries, and stderr, as they found them."""
        try:
            for names, before in self.watched:
                if names != before:
                    added = names.keys() - before.keys()
                    if not all(isinstance(names[name], Module) for name in added):
                        return False
                    before.update((name, names[name]) for name in added)  # submodules that were imported
                    if names != before:
                        return False
            threading = sys.modules.get("threading")
            return not sys.stderr.closed and (threading is None or threading.active_count() == 1)
        except Exception:  # a replaced value that cannot even be compared
            return False


def watch(libraries: list[str]) -> list[tuple[Any, dict[str, Any]]]:
    modules = [sys.modules[name] for name in libraries if name in sys.modules]
    classes = {
        value: None
        for module in modules
        if not module.__name__.startswith("numpy")
        for value in vars(module).values()
        if isinstance(value, type) and value.__flags__ & HEAP_TYPE
    }
    return [(vars(owner), dict(vars(owner))) for owner in (*modules, *classes)]


own_descriptors = iter(range(FIRST_OWN_FD, 2 * FIRST_OWN_FD))


def keep_descriptor(fd: int) -> int:
    """Move a descriptor to where the script will not meet it."""
    moved = next(own_descriptors)
    os.dup2(fd, moved, inheritable=False)
    os.close(fd)
    return moved


def write_by_seeking(fd: int, data: memoryview, start: int) -> int:
    os.lseek(fd, start, 0)
    return os.write(fd, data)


def read_by_seeking(fd: int, size: int, start: int) -> bytes:
    os.lseek(fd, start, 0)
    return os.read(fd, size)


pwrite, pread = getattr(os, "pwrite", write_by_seeking), getattr(os, "pread", read_by_seeking)


def like(stream: Any, mode: str) -> Any:
    return open(stream.fileno(), mode, -1, stream.encoding, stream.errors, NEWLINE, closefd=False)


class Channel:
    def __init__(self, lines: list[str]) -> None:
        import mmap

        inputs, (shared_path, stdout, *paths) = int(lines[0]), lines[2:]
        self.wake, self.reply = (keep_descriptor(os.dup(fd)) for fd in (0, 1))
        shared, *files = (keep_descriptor(os.open(p, os.O_RDWR | BINARY)) for p in (shared_path, *paths))
        self.inputs, self.written, self.outputs = files[:inputs], files[inputs:], files[inputs:-1]
        source = os.open(paths[0], os.O_RDONLY | BINARY)
        sink = os.dup(2) if stdout == paths[-1] else os.open(stdout, os.O_WRONLY | BINARY)
        for fd, opened in enumerate((source, sink)):
            os.dup2(opened, fd)
            os.close(opened)
        # The interpreter's own streams were made for our pipes, and a forked case uses them.
        sys.stdin = sys.__stdin__ = like(sys.stdin, "r")  # type: ignore[misc]
        sys.stdout = sys.__stdout__ = like(sys.stdout, "w")  # type: ignore[misc]
        # mmap keeps a copy of the descriptor, but needs it only to resize.
        self.bytes = memoryview(mmap.mmap(shared, 0))
        self.words = self.bytes.cast("q")

    def serve(self, run: Callable[[int], int], is_sound: Callable[[], bool]) -> None:
        while os.write(self.reply, IDLE) and os.read(self.wake, 1):
            self.run_batch(run)
            if not is_sound():
                self.words[UNSOUND] = 1

    def run_batch(self, run: Callable[[int], int]) -> None:
        words, data, lseek, ftruncate = self.words, self.bytes, os.lseek, os.ftruncate
        seeds, taken, given, cursor = words[SEEDS], words[INPUT_ENDS], words[OUTPUT_ENDS], words[CURSOR]
        expected, room, rewinds = words[EXPECTED], words[ROOM], words[REWINDS]
        stdout, *others, stderr = self.written
        sizes = dict.fromkeys(self.inputs, len(data))
        done = 0
        while done < words[COUNT] and cursor <= room:
            for fd, before in sizes.items():
                size = sizes[fd] = pwrite(fd, data[words[taken] : words[taken + 1]], 0)
                taken += 1
                if size < before:
                    ftruncate(fd, size)
            if not (done and rewinds) or lseek(2, 0, 1):
                ftruncate(stdout, 0)
                ftruncate(stderr, 0)
                lseek(2, 0, 0)
            for fd in others:
                ftruncate(fd, 0)
            lseek(0, 0, 0)
            lseek(1, 0, 0)
            status = words[STATUS] = run(words[seeds + done])
            if status != expected:
                if rewinds:
                    ftruncate(stdout, lseek(1, 0, 1))
                return
            for fd in self.outputs:
                text = pread(fd, lseek(1, 0, 1) if rewinds and fd == stdout else lseek(fd, 0, 2), 0)
                data[cursor : cursor + len(text)] = text
                given += 1
                cursor = words[given] = cursor + len(text)
            done = words[DONE] = done + 1

    def run_forked(self, script: Script, seed: int) -> int:
        child = os.fork()
        if not child:
            status = 1
            try:
                os.setpgid(0, 0)
                os.close(self.wake)
                os.close(self.reply)
                if not script.draws and "numpy.random" in sys.modules:
                    sys.modules["numpy.random"].seed()
                script.open_pipes()
                status = script.run(seed)
            finally:
                os._exit(status)
        self.words[CHILD] = child
        _, status, usage = os.wait4(child, 0)
        try:  # noqa: SIM105  (contextlib is slow to import)
            os.killpg(child, 9)
        except OSError:
            pass
        self.words[CHILD] = 0
        self.words[PEAK] = max(self.words[PEAK], usage.ru_maxrss // MAXRSS_PER_KILOBYTE)
        return os.WEXITSTATUS(status) if os.WIFEXITED(status) else -os.WTERMSIG(status)


def main() -> None:
    script = Script()
    if "DUIPAI_HOST" not in os.environ:
        os._exit(script.run(int(os.environ["DUIPAI_SEED"])))
    mode, *lines = os.environ.pop("DUIPAI_HOST").split("\n")
    channel = Channel(lines)
    libraries = os.environ.pop("DUIPAI_LIBRARIES").split()
    traits = os.environ.pop("DUIPAI_TRAITS").split()
    for name in libraries:
        try:  # noqa: SIM105
            __import__(name)
        except ImportError:  # the script will meet the error itself, and may handle it
            pass
    atexit._clear()
    if mode == "reset":
        script.collects = "opens-files" in traits
        reset = Reset(script, libraries, "trusted" in traits)
    gc.collect()
    if IS_CPYTHON:
        gc.freeze()
    if mode == "reset":
        channel.serve(reset.run, reset.is_sound)
    else:
        channel.serve(lambda seed: channel.run_forked(script, seed), lambda: True)


if __name__ == "__main__":
    host = sys.modules["__main__"]  # the script takes this name, and the module must outlive that
    main()
