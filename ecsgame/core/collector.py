"""Holds off Python's cycle collector while many objects are made that will all be kept."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Its passes would find nothing, and take half the time of restoring a large world."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


@contextmanager
def loading_code() -> Iterator[None]:
    """Modules last for good, so the collector is also spared its passes over them as they grow old."""
    with collector_paused():
        yield
        # Together these move every object to the oldest generation, without visiting any.
        if not gc.get_freeze_count():
            gc.freeze()
            gc.unfreeze()
