"""Undoing a registration."""

from collections.abc import Callable


class Handle:
    """Returned by whatever registers a callback."""

    def __init__(self, cancel: Callable[[], None]) -> None:
        self._cancel = cancel

    def cancel(self) -> None:
        """Stops further calls. Safe to call twice, or from the callback itself."""
        self._cancel()
