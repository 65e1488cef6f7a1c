"""A world's entities in the few flat arrays and lists that a snapshot keeps, and back again."""

from array import array
from typing import Any, NamedTuple

import cython

from ecsgame.core.copying import clone
from ecsgame.core.motion import Numbers, Position, Rotation, Velocity
from ecsgame.core.records import Reader
from ecsgame.core.tags import Tags
from ecsgame.errors import EcsGameError

if not cython.compiled:
    from ecsgame.core.motion import first_of, second_of

    address = id

Entities = dict[int, dict[type[Any], Any]]


class Packed(NamedTuple):
    """Each entity's id and number of components, and then the class and contents of each component in turn.

    A Position, Velocity or Rotation is None in `parts`, and takes the next two `numbers`. A flat dataclass
    is a tuple of its values, which equal ones share. Anything else is a deep copy, alone in a list.
    """

    ids: Any
    sizes: Any
    kinds: Any
    parts: Any
    numbers: Any


class Addresses:
    """A set of objects' addresses, without the cost of a Python integer for each."""

    def __init__(self, most: int) -> None:
        self.mask = (1 << (2 * most + 1).bit_length()) - 1
        self.places = array("q", [0]) * (self.mask + 1)

    def add(self, address: cython.longlong) -> cython.bint:
        """Says whether it is new. Objects made together lie together, and so do their places here."""
        place: cython.Py_ssize_t = ((address >> 5) + (address >> 14) * 40503) & self.mask
        step: cython.Py_ssize_t = 1
        while self.places[place] != address:
            if not self.places[place]:
                self.places[place] = address
                return True
            place = (place + step) & self.mask
            step += 1
        return False


def pack(entities: dict[Any, Any], copies: dict[int, Any]) -> Packed:
    """Call it last, so that a component which anything else in `copies` refers to stays the same object."""
    components: dict[Any, Any]
    reader: Reader | None
    row: cython.Py_ssize_t = 0
    at: cython.Py_ssize_t = 0
    count: cython.Py_ssize_t = 0
    total: cython.Py_ssize_t = sum(map(len, entities.values()))
    kinds: list[Any] = [None] * total
    parts: list[Any] = [None] * total
    packed = Packed(_zeros("q", len(entities)), _zeros("i", len(entities)), kinds, parts, None)
    all_numbers = _zeros("d", 2 * min(total, 3 * len(entities)))
    ids, sizes, numbers = packed.ids, packed.sizes, all_numbers
    readers: dict[Any, Any] = {}
    met: Addresses = Addresses(total)
    for entity, components in entities.items():
        ids[row], sizes[row] = entity, len(components)
        row += 1  # noqa: SIM113 - enumerate would stop the dict's loop from being compiled
        for kind, component in components.items():
            kinds[at] = kind
            if type(component) is kind and (kind is Position or kind is Velocity or kind is Rotation):
                numbers[count], numbers[count + 1] = first_of(component), second_of(component)
                count += 2
            elif type(component) is Tags:
                parts[at] = component
            else:
                reader = readers.get(kind)
                if reader is None:
                    reader = readers[kind] = Reader(kind)
                if type(component) is kind and met.add(address(component)):
                    parts[at] = reader.values_of(component)
                if parts[at] is None:
                    parts[at] = _copied(entity, component, copies)
            at += 1
    packed = packed._replace(numbers=all_numbers[:count])
    copied = {type(twin) for twin in copies.values()} & {Position, Velocity, Rotation, *readers}
    return _keep_identities(entities, packed, copies, copied) if copied else packed


def pack_as_is(entities: Entities) -> Packed:
    """For entities that nothing else will change. It keeps the very objects."""
    sizes = array("i", [len(components) for components in entities.values()])
    kinds = [kind for components in entities.values() for kind in components]
    parts = [[part] for components in entities.values() for part in components.values()]
    return Packed(array("q", entities), sizes, kinds, parts, array("d"))


def unpack(packed: Any, copies: dict[int, Any] | None) -> dict[Any, Any]:
    """With no `copies` it hands out the snapshot's own objects, which are only to be read."""
    reader: Reader | None
    handle: Numbers
    row: cython.Py_ssize_t
    at: cython.Py_ssize_t = 0
    count: cython.Py_ssize_t = 0
    kinds: list[Any] = packed.kinds
    parts: list[Any] = packed.parts
    ids, sizes, numbers = packed.ids, packed.sizes, packed.numbers
    readers: dict[Any, Any] = {}
    entities = {}
    for row in range(len(ids)):
        components: dict[Any, Any] = {}
        end: cython.Py_ssize_t = at + sizes[row]
        while at < end:
            kind, part = kinds[at], parts[at]
            at += 1
            if part is None:
                components[kind] = handle = _blank_handle(kind)
                handle._first, handle._second = numbers[count], numbers[count + 1]
                count += 2
            elif type(part) is tuple:
                reader = readers.get(kind)
                if reader is None:
                    reader = readers[kind] = Reader(kind)
                components[kind] = reader.make(part)
            elif type(part) is Tags:
                components[kind] = part
            else:
                components[kind] = part[0] if copies is None else clone(part[0], copies)
        entities[ids[row]] = components
    return entities


def distinct_parts(packed: Any) -> list[list[Any]]:
    """The tuples and deep copies, once each, in a list for each class."""
    at: cython.Py_ssize_t
    parts: list[Any] = packed.parts
    met: Addresses = Addresses(len(parts))
    by_kind: dict[Any, list[Any]] = {}
    for at in range(len(parts)):
        part = parts[at]
        if part is not None and type(part) is not Tags and met.add(address(part)):
            by_kind.setdefault(packed.kinds[at], []).append(part)
    return list(by_kind.values())


@cython.cfunc
def _blank_handle(kind: Any) -> Any:
    """Naming the class lets the compiler call its allocator directly."""
    if kind is Position:
        return Position.__new__(Position)
    return Velocity.__new__(Velocity) if kind is Velocity else Rotation.__new__(Rotation)


def _zeros(typecode: str, length: int) -> Any:
    return array(typecode, [0]) * length


def _copied(entity: Any, component: Any, copies: dict[int, Any]) -> list[Any]:
    try:
        return [clone(component, copies)]
    except EcsGameError as error:
        raise EcsGameError(f"entity {entity}: {error}") from None


def _keep_identities(entities: dict[Any, Any], packed: Any, copies: dict[int, Any], copied: set[Any]) -> Any:
    """Swaps in the deep copy of each component that has one, as it is shared or referred to."""
    components: dict[Any, Any]
    at: cython.Py_ssize_t = 0
    count: cython.Py_ssize_t = 0
    parts: list[Any] = packed.parts
    numbers, start = array("d"), 0
    for components in entities.values():
        for component in components.values():
            part = parts[at]
            if type(part) is not list and type(component) in copied and id(component) in copies:
                parts[at] = [copies[id(component)]]
                if part is None:
                    numbers += packed.numbers[start:count]
                    start = count + 2
            count += 2 if part is None else 0
            at += 1
    return packed._replace(numbers=numbers + packed.numbers[start:])
