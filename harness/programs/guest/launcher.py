"""Starts fresh processes for the harness, one at a time.

A child's peak memory is reported as at least that of the process that started it, so that process is kept
small: it imports next to nothing.
"""

import marshal
import os
import stat
import sys

SIGKILL, SIGPIPE, SIGXFSZ = 9, 13, 25
Stream = tuple[int, str, int]


def reply(message: int | str | tuple[int, float, int, bool] | None) -> None:
    data = marshal.dumps(message)
    os.write(1, len(data).to_bytes(2, "little") + data)


def launch(
    command: list[str], environment: dict[str, str], folder: str, stdin: int, others: list[Stream]
) -> None:
    os.chdir(folder)
    actions: list[tuple[object, ...]] = [(os.POSIX_SPAWN_DUP2, stdin, 0)]
    actions += [(os.POSIX_SPAWN_OPEN, fd, path, flags, 0) for fd, path, flags in others]
    child = os.posix_spawn(
        command[0], command, environment, file_actions=actions, setpgroup=0, setsigdef=(SIGPIPE, SIGXFSZ)
    )
    reply(child)
    _, status, usage = os.wait4(child, 0)
    try:  # noqa: SIM105  (contextlib is slow to import)
        os.killpg(child, SIGKILL)
    except OSError:
        pass
    was_read = stat.S_ISREG(os.fstat(stdin).st_mode) and os.lseek(stdin, 0, os.SEEK_CUR) > 0
    reply((os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, usage.ru_maxrss, was_read))


def main() -> None:
    while size := int.from_bytes(sys.stdin.buffer.read(4), "little"):
        command, environment, folder, streams = marshal.loads(sys.stdin.buffer.read(size))
        stdin = os.open(*streams[0][1:])  # opened here, to see afterwards whether the program read it
        try:
            launch(command, environment, folder, stdin, streams[1:])
        except OSError as error:
            reply(error.strerror)
        os.close(stdin)


if __name__ == "__main__":
    main()
