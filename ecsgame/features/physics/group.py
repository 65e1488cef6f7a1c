"""Colliders that every mask and listener treats alike."""

from __future__ import annotations

from typing import Any

import cython

ALL_BITS = 0xFFFFFFFF


class Group:
    """One combination of masks and of the tags that listeners name.

    A `mixed` group stands for every combination with its tags, so it may meet anything. `pushes` and
    `reports` tell whether any group at all has that business with this one.
    """

    def __init__(self, number: cython.Py_ssize_t, tags: frozenset[str], masks: Any) -> None:
        self.number = number
        self.tags = tags
        self.mixed = masks is None
        masks = masks or (ALL_BITS, ALL_BITS, ALL_BITS, True, False)
        self.category, self.collision, self.contact, self.dynamic, self.sensor = masks
        self.pushes = self.reports = False

    def may_push(self, other: Group) -> bool:
        """Whether a member of either group can be pushed by a member of the other."""
        if self.sensor or other.sensor:
            return False
        return bool(
            (self.dynamic and self.collision & other.category)
            or (other.dynamic and other.collision & self.category)
        )

    def may_report(self, other: Group, tag_pairs: Any) -> bool:
        """Whether members can be reported without pushing. Those that push are reported when solved."""
        if self.may_push(other) and not (self.mixed or other.mixed):
            return False
        return bool(self.contact & other.contact) or any(
            (first in self.tags and second in other.tags) or (first in other.tags and second in self.tags)
            for first, second in tag_pairs
        )
