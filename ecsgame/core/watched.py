"""Lets physics pass over what stands still, until one of its components is written to.

Only a compiled class sees writes cheaply. Uncompiled, nothing is watched and everything is polled.
"""

from typing import TYPE_CHECKING

import cython


class Writes:
    """Counts writes to watched components, in every world. A new count only has them all polled again."""

    def __init__(self) -> None:
        self.count = 0


WRITES = Writes()


class Watched:
    if not cython.compiled:
        _watched = False

    if cython.compiled and not TYPE_CHECKING:

        def __setattr__(self, name, value):
            write(self, name, value)


def write(component: Watched, name: object, value: object) -> cython.int:
    """What `setattr` does to a compiled component."""
    notice(component)
    return PyObject_GenericSetAttr(component, name, value)  # type: ignore  # noqa: F821 - from the .pxd


def notice(component: Watched) -> None:
    """Compiled code goes round `__setattr__`, so it calls this when it changes what may be standing still."""
    if component._watched:
        component._watched = False
        WRITES.count += 1
