"""Spreads work over processes, and leaves none behind."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from marksheet.core.errors import MarksheetError

Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_WORKERS_ON_WINDOWS = 61


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def map_in_processes(
    function: Callable[[Task], Result], tasks: Sequence[Task], workers: int
) -> Iterator[Result]:
    """The results in the order of the tasks."""
    if workers < 2 or len(tasks) < 2:
        yield from map(function, tasks)
        return
    import multiprocessing
    import threading
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # A forked worker starts with the model loaded. Forking is only safe from a lone thread.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    others = set(multiprocessing.active_children())
    most = _MOST_WORKERS_ON_WINDOWS if sys.platform == "win32" else workers
    pool = ProcessPoolExecutor(min(workers, most, len(tasks)), context, _start_worker)
    try:
        with _interrupts_held():
            results = pool.map(function, tasks)
        yield from results
    except BrokenProcessPool:
        raise MarksheetError("a worker process was killed; try again with --jobs 1") from None
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers started here inherit the hold, so Ctrl-C cannot reach one before it is ready."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    import multiprocessing
    import threading

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    threading.Thread(target=exit_with_parent, daemon=True).start()
