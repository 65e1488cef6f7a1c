"""What `prefetch.pxd` does when there is no compiler: nothing."""

from typing import Any


def prefetch(start: object, size: int) -> None:
    """Hints that `size` bytes of an object will soon be read."""


def prefetch_item(items: list[Any], index: int, size: int) -> None:
    """The same for an item of a list. An index past either end is ignored."""


def prefetch_point(point: object) -> None:
    """The same for just the two numbers of a Position, Velocity or Rotation."""


def prefetch_point_at(points: list[Any], index: int) -> None:
    """The same for an item of a list of those. An index past either end is ignored."""


def prefetch_entry(items: list[Any], index: int) -> None:
    """The same for a long list's own pointer to an item."""


def prefetch_nested(pairs: object, index: int) -> None:
    """The same for what comes some way after `index`, among `(entity, components)` pairs and Nones."""
