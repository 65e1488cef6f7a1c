"""The base of components that the engine writes into."""

import cython

COMPILED: bool = cython.compiled


class Exclusive:
    """A component that belongs to one entity: shared by two, it would be updated twice a tick."""

    if not cython.compiled:
        _owner = 0
