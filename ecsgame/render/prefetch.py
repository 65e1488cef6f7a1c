"""What `prefetch.pxd` does when there is no compiler: nothing."""

from typing import Any


def prefetch_row(items: list[Any], index: int, size: int) -> None:
    """Hints that an item of `size` bytes will soon be read. An index past the end is ignored."""
