"""One world's esper event handlers.

esper takes a collected handler out of whichever world is current at that moment, in whichever thread.
These tables hold handlers with no such callback, and skip the dead.
"""

from collections.abc import Iterator
from typing import Any
from weakref import ref


class HandlerSet:
    """Stands in for esper's set of weak references, and keeps them in the order added."""

    def __init__(self) -> None:
        self.references: dict[ref[Any], None] = {}

    def add(self, reference: ref[Any]) -> None:
        self.references[type(reference)(reference())] = None

    def remove(self, reference: ref[Any]) -> None:
        del self.references[reference]

    def __contains__(self, reference: object) -> bool:
        return reference in self.references

    def __len__(self) -> int:
        return len(self.references)

    def __iter__(self) -> Iterator[ref[Any]]:
        for reference in list(self.references):
            # Held here, so that it is still alive when esper calls it.
            handler = reference()
            if handler is None:
                self.references.pop(reference, None)
            elif reference in self.references:
                yield reference


class HandlerRegistry(dict[str, HandlerSet]):
    def __setitem__(self, name: str, empty: object) -> None:
        super().__setitem__(name, HandlerSet())
