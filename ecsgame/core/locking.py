"""The lock that threads take turns at, since esper has one current world for the whole process."""

import logging
from threading import Lock, get_ident

# Seconds. No tick takes this long, so the holder is probably waiting for the thread that is waiting for it.
LONGEST_QUIET_WAIT = 10.0


class FairLock:
    """A reentrant lock. Unlike with an RLock, a thread that lets go cannot get back in ahead of a waiter."""

    def __init__(self) -> None:
        self.lock, self.turnstile = Lock(), Lock()
        self.owner: int | None = None
        self.depth = 0

    def __enter__(self) -> None:
        thread = get_ident()
        if self.owner != thread:
            if not self.turnstile.locked() and self.lock.acquire(False):
                self.owner, self.depth = thread, 1
                return
            with self.turnstile:
                if not self.lock.acquire(timeout=LONGEST_QUIET_WAIT):
                    logging.getLogger("ecsgame").warning(
                        "A world is waiting for another thread's tick to end. "
                        "A system must not wait for a thread that uses another world."
                    )
                    self.lock.acquire()
                self.owner = thread
        self.depth += 1

    def __exit__(self, *error: object) -> None:
        self.depth -= 1
        if not self.depth:
            self.owner = None
            self.lock.release()

    def has_waiter(self) -> bool:
        return self.turnstile.locked()

    def reset_after_fork(self) -> None:
        """Only the thread that forked lives on in the child, so whatever another held is freed."""
        self.turnstile = Lock()
        if self.owner != get_ident():
            self.lock, self.owner, self.depth = Lock(), None, 0
