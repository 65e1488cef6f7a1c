"""Counting work, which unlike time is the same on every machine."""

import sys


def lines_run(action):
    """How many lines of Python `action()` runs. Compiled code counts only where it calls back."""
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += event == "line"
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        action()
    finally:
        sys.settrace(before)
    return count


def growth(job, size):
    """How many times the work of `job(size)` it takes to do ten times that size."""
    job(size)
    return lines_run(lambda: job(10 * size)) / lines_run(lambda: job(size))
