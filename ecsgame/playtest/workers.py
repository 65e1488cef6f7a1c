"""Doing jobs in this process, or in one for each core."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Any, Protocol

from ecsgame.errors import EcsGameError

SECONDS_BETWEEN_REPORTS = 0.25

Progress = Callable[[int], object]
# A function, whose first parameter is a Job, and its arguments.
Call = tuple[Any, ...]


class Workers(Protocol):
    def __call__(self, calls: Sequence[Call], progress: Progress) -> list[Any]:
        """The results, in order. Each function is also given a `progress` to call with its ticks."""


def in_this_process(calls: Sequence[Call], progress: Progress) -> list[Any]:
    return [function(*arguments, progress) for function, *arguments in calls]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def processes(count: int) -> Iterator[Workers]:
    if count == 1:
        yield in_this_process
        return
    # Forking would copy the locks of the caller's threads, and its OpenGL context.
    context = multiprocessing.get_context("spawn")
    ticks, others = context.SimpleQueue(), set(multiprocessing.active_children())
    # Windows can wait for no more than 61.
    pool = ProcessPoolExecutor(min(count, 61) if os.name == "nt" else count, context, _start, (ticks,))

    def share_out(calls: Sequence[Call], progress: Progress) -> list[Any]:
        futures, is_done = [pool.submit(*call, _tell) for call in calls], False
        while not is_done:
            is_done = not wait(futures, SECONDS_BETWEEN_REPORTS).not_done
            while not ticks.empty():
                progress(ticks.get())
        return [future.result() for future in futures]

    try:
        yield share_out
    except BrokenProcessPool:
        raise EcsGameError("a process died while it was playing. To see why, use one worker.") from None
    finally:
        # Left to itself, the pool would finish its runs after Ctrl+C.
        for process in set(multiprocessing.active_children()) - others:
            process.terminate()
        pool.shutdown(cancel_futures=True)


_ticks: Any = None


def _start(ticks: Any) -> None:
    global _ticks
    _ticks = ticks
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _tell(ticks: int) -> None:
    parent = multiprocessing.parent_process()
    if parent is not None and not parent.is_alive():
        os._exit(1)
    _ticks.put(ticks)
