"""The harness's side of a warm host: a process that runs one program on a whole batch of cases.

The host is started with DUIPAI_HOST, whose lines are MODE, INPUTS, OUTPUTS, SHARED, STDOUT and FILE...: its
rung, the numbers of input and output files, and the paths of the shared memory, of the program's stdout and
of those files, with stderr's last. The first input is the program's stdin. The host's own stdin and stdout
are pipes: it writes the byte IDLE when it is idle, and reads a byte to start.

The shared memory starts with the 64-bit words named below. SEEDS, INPUT_ENDS and OUTPUT_ENDS give the index
of a table of words; the last two list byte offsets, the start of the first text and then the end of each.
For each case the host fills the input files, empties the others, runs the program, stores STATUS, appends
the output files at CURSOR and adds one to DONE. It stops at COUNT, at a STATUS other than EXPECTED, or when
CURSOR passes ROOM. With REWINDS, the program writes to stdout through descriptor 1 alone, so the host may
rewind that file instead of emptying it, which is much quicker. It sets UNSOUND if its results cannot be
believed.
"""

import mmap
import os
import time
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import accumulate
from pathlib import Path

from harness.programs import system
from harness.programs.arena import Arena
from harness.programs.fresh import TICK_SECONDS
from harness.programs.program import Launch, RunMode
from harness.programs.stopwatch import Stopwatch
from harness.programs.streams import Scratch, Streams

COUNT, DONE, CHILD, UNSOUND, EXPECTED, STATUS, PEAK, CURSOR, ROOM = range(9)
SEEDS, INPUT_ENDS, OUTPUT_ENDS, REWINDS = range(9, 13)
HEADER_WORDS = 16
SHARED_BYTES = 1 << 29  # only the pages in use take memory
BATCH_BYTES = 1 << 21
BATCH_SECONDS = 0.3
START_SECONDS = 10
IDLE = b"\6"


class Stop(Enum):
    """Why a host did not go on to the next case."""

    FINISHED = auto()
    FAILED = auto()  # the case ended with another status, and its output is still in the files
    SLOW = auto()
    HEAVY = auto()  # some case of the batch may have passed the memory limit
    UNSOUND = auto()


@dataclass
class Served:
    texts: list[bytes]  # the outputs of the finished cases, in order
    stop: Stop
    status: int = 0


class Host:
    def __init__(
        self,
        arena: Arena,
        launch: Launch,
        command: list[str],
        variables: dict[str, str],
        folder: Path,
        streams: Streams,
    ) -> None:
        self.launch = launch
        self._arena = arena
        self._inputs, self._outputs = len(streams.inputs), len(streams.outputs)
        self._rewinds = launch.mode is RunMode.RESET and not (streams.reopened or streams.merged)
        self._streams, self._shared = streams, Scratch(arena.folder)
        os.lseek(self._shared.fd, SHARED_BYTES - 1, os.SEEK_SET)
        os.write(self._shared.fd, b"\0")
        self._bytes = mmap.mmap(self._shared.fd, SHARED_BYTES)
        self._words = memoryview(self._bytes).cast("q")
        (wake, self._wake), (replies, reply) = os.pipe(), os.pipe()
        self._replies = system.Reader(replies)
        _, (_, stdout, _), (_, stderr_path, stderr_flags) = streams.standard()
        stderr = os.open(str(stderr_path), stderr_flags)
        lines = [launch.mode, self._inputs, self._outputs, self._shared.path, stdout]
        setting = "\n".join(map(str, [*lines, *(file.path for file in streams.files)]))
        command, variables = system.with_judge_limits(command, variables)
        try:
            self._process = arena.start(
                command,
                variables | {"DUIPAI_HOST": setting},
                cwd=folder,
                stdin=wake,
                stdout=reply,
                stderr=stderr,
            )
        finally:
            for fd in (wake, reply, stderr):
                os.close(fd)
        self._ready = False
        self.alive = True

    def begin(self, texts: Sequence[bytes], seeds: Sequence[int], expected: int) -> None:
        """Start on a prefix of the cases. `texts` holds each case's inputs in turn."""
        if self._ready or self._wait_until_ready():
            self._send(texts, seeds, expected)

    def finish(self, patience: float, megabytes: float, partner: "Host | None" = None) -> Served:
        if not self._ready:
            return self._end(Served([], Stop.UNSOUND))
        words = self._words
        expected = words[EXPECTED]
        stop = self._watch(patience, megabytes, partner)
        reply = IDLE if stop else self._replies.read()
        if not reply:
            self._arena.check()
            words[STATUS], self.alive = self._process.wait(), False
            stop = Stop.FAILED if words[STATUS] != expected else Stop.UNSOUND
        if words[UNSOUND] or reply not in (IDLE, b""):
            return self._end(Served([], Stop.UNSOUND))
        if stop is Stop.SLOW:
            self._kill()
        elif (
            stop is Stop.HEAVY
            or max(words[PEAK] / 1024, system.peak_megabytes(self._process.pid)) > megabytes
        ):
            return self._end(Served([], Stop.HEAVY))
        elif stop is None:
            stop = Stop.FINISHED if words[STATUS] == expected else Stop.FAILED
        first = words[OUTPUT_ENDS]
        ends = words[first : first + words[DONE] * self._outputs + 1].tolist()
        texts = list(map(self._bytes.__getitem__, map(slice, ends, ends[1:])))
        if os.linesep != "\n":
            texts[:: self._outputs] = map(self._streams.answer, texts[:: self._outputs])
        return Served(texts, stop, words[STATUS])

    def _wait_until_ready(self) -> bool:
        watch = Stopwatch(self._process.pid)
        while not system.ready([self._replies], TICK_SECONDS):
            self._arena.check()
            if watch.read() > START_SECONDS:
                return False
        self._ready = self._replies.read() == IDLE
        self._arena.check()
        return self._ready

    def _send(self, texts: Sequence[bytes], seeds: Sequence[int], expected: int) -> None:
        count = len(texts) // self._inputs
        if count > 1 and sum(map(len, texts)) > BATCH_BYTES:
            fitting = sum(total <= BATCH_BYTES for total in accumulate(map(len, texts)))
            count = max(1, fitting // self._inputs)
            texts = texts[: count * self._inputs]
        input_ends = HEADER_WORDS + count
        output_ends = input_ends + len(texts) + 1
        start = 8 * (output_ends + count * self._outputs + 1)
        ends = array("q", accumulate(map(len, texts), initial=start))
        cursor = ends[-1]
        header = [count, 0, 0, 0, expected, expected, 0, cursor, cursor + BATCH_BYTES]
        header += [HEADER_WORDS, input_ends, output_ends, self._rewinds]
        words = self._words
        words[: len(header)] = array("q", header)
        if seeds:
            words[HEADER_WORDS:input_ends] = array("q", seeds[:count])
        words[input_ends:output_ends] = ends
        words[output_ends] = cursor
        self._bytes[start:cursor] = b"".join(texts)
        try:
            os.write(self._wake, b".")
        except OSError:
            words[UNSOUND] = 1

    def _watch(self, patience: float, megabytes: float, partner: "Host | None") -> Stop | None:
        """Wait for the reply, unless one case takes too long or too much."""
        words, started = self._words, time.monotonic()
        watched, watch = -1, None
        while not system.ready([self._replies], min(TICK_SECONDS, patience / 3)):
            self._arena.check()
            done, pid = words[DONE], words[CHILD] or self._process.pid
            if time.monotonic() - started > BATCH_SECONDS:
                words[COUNT] = min(words[COUNT], done + 1)
            if done != watched:
                watched, watch = done, None
            elif watch is None or watch.pid != pid:
                watch = Stopwatch(pid, system.usage(pid)[0])
            elif watch.read([partner._process.pid] if partner else []) > patience:
                return Stop.SLOW
            elif watch.megabytes > megabytes:
                return Stop.HEAVY
        return None

    def _end(self, served: Served) -> Served:
        self._kill()
        return served

    def _kill(self) -> None:
        if self.alive:
            self.alive = False
            system.kill_family(self._process.pid)
            self._process.wait()
        if child := self._words[CHILD]:
            self._words[CHILD] = 0
            system.kill_family(child)

    def close(self) -> None:
        self._kill()
        self._words.release()
        self._bytes.close()
        os.close(self._wake)
        self._replies.close()
        self._shared.close()
