"""Letting one process at a time change the files in a folder."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from time import sleep

# A holder needs a few milliseconds, so one that takes a second is stuck.
TRIES = 200
SECONDS_BETWEEN_TRIES = 0.005


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """A holder that dies does not keep the lock."""
    for _ in range(TRIES):
        with ExitStack() as unlock:
            if _try_lock(folder, unlock):
                yield
                return
        sleep(SECONDS_BETWEEN_TRIES)
    raise TimeoutError(errno.ETIMEDOUT, "another program is using the folder")


if sys.platform == "win32":

    def _try_lock(folder: Path, unlock: ExitStack) -> bool:
        """Windows will not delete a file that is open, so only one that nobody holds is cleared away."""
        path = folder / "ecsgame.lock"

        def clear() -> None:
            with suppress(OSError):
                path.unlink()

        clear()
        try:
            descriptor = os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY)
        except FileExistsError:
            return False
        unlock.callback(clear)
        unlock.callback(os.close, descriptor)
        return True

else:

    def _try_lock(folder: Path, unlock: ExitStack) -> bool:
        import fcntl

        descriptor = os.open(folder, os.O_RDONLY)
        unlock.callback(os.close, descriptor)
        # NFS cannot lock a folder, which is no reason not to write there.
        with suppress(OSError):
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return False
        return True
