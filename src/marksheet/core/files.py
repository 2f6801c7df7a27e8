"""Writes files so that a reader sees the old content or the new, never a part."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_TERMINATIONS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]


@contextmanager
def _termination_deferred() -> Iterator[None]:
    """A signal that would end the process on the spot waits until the block is done."""
    received: list[int] = []
    before = {}
    with suppress(ValueError):  # only the main thread may handle signals
        for number in _TERMINATIONS:
            before[number] = signal.signal(number, lambda number, _: received.append(number))
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        for each in received:
            signal.raise_signal(each)


@_termination_deferred()
def write_atomically(path: Path, content: bytes, *, durable: bool = True) -> None:
    """Replace the file, keeping its mode and owner. A link at `path` is replaced, not followed.

    `durable=False` skips the flush to disk, for files that can be made again.
    """
    temporary = path.with_name(f".{path.name[:100]}.{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            if path.is_file() and not path.is_symlink():
                _copy_ownership(path.stat(), temporary)
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        temporary.replace(path)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise


@contextmanager
def locked_folder(folder: Path) -> Iterator[None]:
    """Wait for other marksheet processes that change files here. Windows has no such lock."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):  # some network file systems take no locks
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def _copy_ownership(old: os.stat_result, new: Path) -> None:
    if sys.platform != "win32":
        with suppress(OSError):  # only root may give a file away
            os.chown(new, old.st_uid, old.st_gid)
    new.chmod(old.st_mode & 0o7777)
