"""Loads the tagger on a second core while the command itself is still starting.

NumPy's import is a third of the time that one page takes. A child forked at the very start pays
it meanwhile, and then parses what the parent sends. This module must stay cheap to import.
"""

import atexit
import marshal
import os
import sys
from io import BufferedReader, BufferedWriter
from typing import Any

_KILL = 9

_child: "_Child | None" = None


class _Child:
    def __init__(self, pid: int, requests: BufferedWriter, replies: BufferedReader) -> None:
        self.pid, self.requests, self.replies = pid, requests, replies
        self.parent = os.getpid()


def start(module: str, function: str) -> None:
    """`function` takes and gives a list of what `marshal` can carry. An empty list warms it up."""
    global _child
    if sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2:
        return
    try:
        (request_end, requests), (replies, reply_end) = os.pipe(), os.pipe()
        pid = os.fork()
    except OSError:
        return
    if not pid:
        try:
            for descriptor in (0, 1, 2, requests, replies):
                os.close(descriptor)
            _serve(module, function, os.fdopen(request_end, "rb"), os.fdopen(reply_end, "wb"))
        finally:
            os._exit(0)
    os.close(request_end)
    os.close(reply_end)
    _child = _Child(pid, os.fdopen(requests, "wb"), os.fdopen(replies, "rb"))
    atexit.register(stop)


def ask(request: object) -> object:
    """The child's answer, or None if there is no child or it has failed."""
    if _child is None or _child.parent != os.getpid():
        return None
    try:
        _send(request, _child.requests)
        return _receive(_child.replies)
    except (OSError, EOFError, ValueError):
        stop()
        return None


def stop() -> None:
    global _child
    child, _child = _child, None
    if child and child.parent == os.getpid():
        try:
            os.kill(child.pid, _KILL)
            child.requests.close()
        except OSError:
            pass


def _serve(module: str, function: str, requests: BufferedReader, replies: BufferedWriter) -> None:
    __import__(module)
    answer = getattr(sys.modules[module], function)
    answer([])
    while True:
        _send(answer(_receive(requests)), replies)


def _send(value: Any, stream: BufferedWriter) -> None:
    # As one block of bytes, because marshal reads any other value from a stream piece by piece.
    marshal.dump(marshal.dumps(value), stream)
    stream.flush()


def _receive(stream: BufferedReader) -> object:
    return marshal.loads(marshal.load(stream))  # nosec: only the other end of our own fork writes
