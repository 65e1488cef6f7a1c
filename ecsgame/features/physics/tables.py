# cython: infer_types=True
"""The tables of bodies, shapes and contacts. No result may depend on which row anything is in."""

# ruff: noqa: F821 - the compiled-only lines take names from the .pxd
# mypy: disable-error-code="name-defined,attr-defined,assignment,no-redef,operator,has-type,var-annotated"

from typing import Any

import cython

from ecsgame.features.physics.indices import Indices

if not cython.compiled:
    from ecsgame.features.physics.rows import BodyRow, ContactRow, ShapeRow

# Rows are allocated a page at a time. Each page is as large as all before it, within these bounds.
SMALLEST_PAGE = 64
LARGEST_PAGE = 4096
CACHE_LINE = 64
# Bytes. Rows of two halves lie in blocks: this much of first halves, and then as much of second ones.
HALF_APART = 4096
BODY_HALF = 256
SHAPE_HALF = 64


class Pool:
    """The rows of one table, which never move. Row 0 is never handed out, so 0 can mean none."""

    def __init__(self, kind: Any, half: cython.int) -> None:
        """`kind` is the class of a row or, compiled, its size. `half` is that of a first half, or 0."""
        self.kind = kind
        self.free = Indices()
        self.size = 0
        self.rows: list[Any] = []
        if cython.compiled:
            assert not half or HALF_APART < kind <= HALF_APART + half
            self.half, self.stride = half, half or (kind + CACHE_LINE - 1) // CACHE_LINE * CACHE_LINE
            self.pages, self.directory = [], bytearray()
        self.add()

    def add(self) -> cython.int:
        """The number of a row of zeros."""
        if not self.free.count:
            self._grow(min(max(self.size, SMALLEST_PAGE), LARGEST_PAGE))
        index = self.free.pop()
        if cython.compiled:
            memset(self.addresses[index], 0, self.stride)
            if self.half:
                memset(self.addresses[index] + HALF_APART, 0, self.half)
        else:
            self.rows[index] = self.kind()
        return index

    def remove(self, index: cython.int) -> None:
        self.free.append(index)

    def _grow(self, more: cython.int) -> None:
        if cython.compiled:
            page = bytearray(more * (self.stride + self.half) + (HALF_APART if self.half else CACHE_LINE))
            self.pages.append(page)
            first: cython.p_char = page
            first += -cython.cast(cython.size_t, first) % (HALF_APART if self.half else CACHE_LINE)
            self.directory += bytes(more * cython.sizeof(cython.p_char))
            self.addresses = cython.cast(cython.pp_char, cython.cast(cython.p_char, self.directory))
            for i in range(more):
                block = i * self.half // HALF_APART
                self.addresses[self.size + i] = first + i * self.stride + block * HALF_APART
        else:
            self.rows += [None] * more
        for i in range(more):
            self.free.append(self.size + more - 1 - i)
        self.size += more


class Tables:
    """`bodies[0]` is the ground: a static body at the origin, with no shape.

    What a struct cannot hold is beside it: `outlines` by shape, and `paths` by body. A path lists the bends
    on a body's way through this tick, as (fraction of the tick, x, y).
    """

    def __init__(self) -> None:
        if cython.compiled:
            self.body_pool = Pool(cython.sizeof(BodyFields), BODY_HALF)
            self.shape_pool = Pool(cython.sizeof(ShapeFields), SHAPE_HALF)
            self.contact_pool = Pool(cython.sizeof(ContactFields), 0)
        else:
            self.body_pool = Pool(BodyRow, 0)
            self.shape_pool = Pool(ShapeRow, 0)
            self.contact_pool = Pool(ContactRow, 0)
        self.outlines: list[Any] = []
        self.paths: dict[int, Any] = {}
        self._find_rows()
        self.bodies[0].cosine = 1.0

    def add_body(self) -> BodyRow:
        index = self.body_pool.add()
        self._find_rows()
        self.bodies[index].index = index
        return self.bodies[index]

    def add_shape(self) -> ShapeRow:
        index = self.shape_pool.add()
        self._find_rows()
        if index >= len(self.outlines):
            self.outlines += [None] * (self.shape_pool.size - len(self.outlines))
        self.shapes[index].index = index
        return self.shapes[index]

    def add_contact(self) -> ContactRow:
        index = self.contact_pool.add()
        self._find_rows()
        self.contacts[index].index = index
        return self.contacts[index]

    def _find_rows(self) -> None:
        if cython.compiled:
            self.bodies = cython.cast(BodyRows, self.body_pool.addresses)
            self.shapes = cython.cast(ShapeRows, self.shape_pool.addresses)
            self.contacts = cython.cast(ContactRows, self.contact_pool.addresses)
        else:
            self.bodies: list[BodyRow] = self.body_pool.rows
            self.shapes: list[ShapeRow] = self.shape_pool.rows
            self.contacts: list[ContactRow] = self.contact_pool.rows
