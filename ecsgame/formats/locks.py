"""Letting one process at a time change the files in a folder."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import sleep

# A holder needs a few milliseconds, so one that takes a second is stuck.
TRIES = 200
SECONDS_BETWEEN_TRIES = 0.005


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system lets go of the lock if its holder dies, and no file is left behind."""
    for _ in range(TRIES):
        if (descriptor := _try_lock(folder)) is not None:
            try:
                yield
            finally:
                os.close(descriptor)
            return
        sleep(SECONDS_BETWEEN_TRIES)
    raise TimeoutError(errno.ETIMEDOUT, "another program is using the folder")


if sys.platform == "win32":

    def _try_lock(folder: Path) -> int | None:
        try:
            return os.open(folder / "lock", os.O_CREAT | os.O_EXCL | os.O_WRONLY | os.O_TEMPORARY)
        except FileExistsError:
            return None

else:

    def _try_lock(folder: Path) -> int | None:
        import fcntl

        descriptor = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(descriptor)
            return None
        except OSError:
            pass  # NFS cannot lock a folder, which is no reason not to write there
        return descriptor
