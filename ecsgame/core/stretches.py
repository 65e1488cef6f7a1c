"""Entities that were spawned together lie side by side in the columns, where a loop can be vectorised.

Compiled code uses the same functions from `stretches.pxd`.
"""

from functools import reduce
from operator import or_
from typing import Any

from ecsgame.core.columns import Columns


def side_by_side(slots: Any, start: int, end: int) -> bool:
    """Whether these rows, of which there is at least one, all have slots, which count up by one."""
    first: int = slots[start]
    return first >= 0 and list(slots[start:end]) == list(range(first, first + end - start))


def any_has(columns: Columns, start: int, end: int) -> int:
    """The bits of `has` that are set in any of these slots."""
    return reduce(or_, columns.has[start:end], 0)
