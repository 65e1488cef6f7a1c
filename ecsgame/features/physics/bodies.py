# cython: infer_types=True
"""Keeps a row of the body table, with its shapes, for each entity that has a Collider or a Body."""

from math import nan
from typing import Any

import cython

from ecsgame.core.motion import Acceleration, Rotation, Velocity
from ecsgame.core.tags import Tags
from ecsgame.errors import InvalidValueError
from ecsgame.features.characters.components import Character
from ecsgame.features.hierarchy.components import Parent
from ecsgame.features.physics.aabb import Aabb
from ecsgame.features.physics.broad_phase import BroadPhase
from ecsgame.features.physics.changes import Changes, Inbox
from ecsgame.features.physics.components import Body, Collider
from ecsgame.features.physics.family import Limbs, body_of_limb, colliders_by_part, whole_shape
from ecsgame.features.physics.indices import Indices
from ecsgame.features.physics.limits import NO_NUMBER
from ecsgame.features.physics.tables import Tables
from ecsgame.geometry.outline import Outline, Solid

if not cython.compiled:
    from math import fabs

    from ecsgame.core.columns import BODY, COLLIDER
    from ecsgame.features.physics.limits import (
        ALL_BITS,
        FARTHEST,
        LIGHTEST,
        RADIANS,
        check_collider,
        wrong_type,
    )
    from ecsgame.features.physics.rows import BodyRow, ShapeRow
    from ecsgame.geometry.outline import NOTHING, solid_of
    from ecsgame.maths import cos, sin

# A double holds a whole number of this many bits exactly.
HASH_BITS = 2**52 - 1


class Source:
    """The components that a row is read from, less those that are in the world's columns."""

    def __init__(self) -> None:
        self.collider: Collider | None = None
        self.body: Body | None = None
        self.acceleration: Acceleration | None = None
        self.tags: Any = ()
        # Whether it has the Velocity and the Rotation that a Body needs.
        self.complete = False
        self.parts = 0
        self.solid: Solid = NOTHING


class Bodies:
    """`active` lists the rows that each tick looks at. The rest are the static set, and cost nothing.

    Rows whose entities have gone wait in `departed` until their contacts have ended.
    """

    def __init__(self, tables: Tables, changes: Changes, broad_phase: BroadPhase) -> None:
        self.tables = tables
        self.changes = changes
        self.inbox: Inbox = changes.simulation
        self.broad_phase = broad_phase
        self.by_entity: dict[int, int] = {}
        self.by_slot = Indices()
        self.sources: list[Any] = [Source()]
        self.active = Indices()
        self.box = Aabb()
        self.departed: list[int] = []
        # Whether other listeners may now be due to hear of a contact that sleeps.
        self.regrouped_sleepers = False

    def follow_entities(self) -> None:
        """Catches up with the entities and components that have come and gone."""
        self.changes.collect()
        if self.inbox.entities:
            entities, self.inbox.entities = sorted(set(self.inbox.entities)), []
            for entity in entities:
                components = self.changes.components_of(entity)
                if components is not None:
                    self._bind(entity, components)
                elif entity in self.by_entity:
                    self._retire(self.tables.bodies[self.by_entity[entity]])

    def read_changes(self) -> None:
        """Reads the Colliders and Bodies that were written to, and activates whatever was."""
        while self.inbox.slots.count:
            slot = self.inbox.last_slot()
            index = self.by_slot.items[slot] if slot < len(self.by_slot.items) else 0
            if index:
                body = self.tables.bodies[index]
                self.activate(body)
                if self.inbox.marks.items[slot] & (COLLIDER | BODY):
                    try:
                        self._read(body)
                    except NO_NUMBER as error:
                        raise wrong_type(body.entity, error) from None
            self.inbox.drop_last_slot()

    def watch(self, tag_pairs: frozenset[Any]) -> None:
        """Regroups every shape for the pairs of tags that listeners now name."""
        index: cython.int
        part: cython.int
        source: Source
        shapes = []
        for index in self.by_entity.values():
            body = self.tables.bodies[index]
            self.activate(body)
            part = body.first_shape
            while part:
                self.broad_phase.withdraw(self.tables.shapes[part])
                shapes.append(part)
                part = self.tables.shapes[part].next
        self.broad_phase.watch(tag_pairs)
        for part in shapes:
            shape = self.tables.shapes[part]
            source = self.sources[shape.body.index]
            self.broad_phase.enrol(shape, source.tags)

    def activate(self, body: BodyRow) -> None:
        body.idle = 0
        if body.active_index < 0:
            body.active_index = self.active.count
            self.active.append(body.index)
            part = body.first_shape
            while part:
                self.broad_phase.make_moving(self.tables.shapes[part])
                part = self.tables.shapes[part].next

    def make_static(self, body: BodyRow) -> None:
        """The last active body takes its place."""
        self._deactivate(body)
        body.start_x = body.end_x = body.x
        body.start_y = body.end_y = body.y
        body.fast, body.skin = False, 0.0
        part = body.first_shape
        while part:
            self.broad_phase.make_static(self.tables.shapes[part])
            part = self.tables.shapes[part].next

    def turn_to(self, body: BodyRow, angle: float) -> None:
        """Works out the bounds of its shapes, and where its centre of mass is, at an angle in degrees."""
        box: Aabb = self.box
        body.turned_to, body.cosine, body.sine = angle, 1.0, 0.0
        if angle != 0 and not body.round:
            body.cosine, body.sine = cos(angle * RADIANS), sin(angle * RADIANS)
        body.arm_x = body.cosine * body.centre_x - body.sine * body.centre_y
        body.arm_y = body.sine * body.centre_x + body.cosine * body.centre_y
        part = body.first_shape
        while part:
            shape = self.tables.shapes[part]
            box.of_outline(self.tables.outlines[part], body.cosine, body.sine)
            shape.left, shape.top, shape.right, shape.bottom = box.left, box.top, box.right, box.bottom
            part = shape.next

    def shape_of(self, entity: Any, part: cython.int) -> ShapeRow:
        """Row 0 if the entity has no such part."""
        return self.part_of(self.tables.bodies[self.by_entity.get(entity, 0)], part)

    def part_of(self, body: BodyRow, part: cython.int) -> ShapeRow:
        shape = self.tables.shapes[body.first_shape]
        while shape.index and shape.part != part:
            shape = self.tables.shapes[shape.next]
        return shape

    def pressed_against(self, entity: Any) -> list[Any]:
        """For each solid contact: its part, counting back from its last; the other entity and part; and
        the normal out of that.
        """
        found = []
        index: cython.int = self.by_entity.get(entity, 0)
        body = self.tables.bodies[index]
        source: Source = self.sources[body.index]
        edge = body.first_edge
        while edge:
            contact = self.tables.contacts[edge >> 1]
            if contact.solid and not contact.ignored:
                own, other = (contact.b if edge & 1 else contact.a), (contact.a if edge & 1 else contact.b)
                sign = 1.0 if edge & 1 else -1.0
                normal = (sign * contact.normal_x, sign * contact.normal_y)
                found.append((source.parts - 1 - own.part, other.body.entity, other.part, normal))
            edge = contact.next[edge & 1]
        return sorted(found)

    def add_departed(self, entity: Any, parts: cython.int) -> BodyRow:
        """A row for an entity that went just before a snapshot, whose contacts have yet to end."""
        body = self._add(entity)
        self._add_shapes(body, parts)
        self._deactivate(body)
        body.gone = True
        self.departed.append(body.index)
        return body

    def release(self, body: BodyRow) -> None:
        """Frees the rows of a departed body."""
        part = body.first_shape
        while part:
            self.tables.shape_pool.remove(part)
            self.tables.outlines[part] = None
            part = self.tables.shapes[part].next
        self.sources[body.index] = None
        self.tables.body_pool.remove(body.index)

    def _add(self, entity: Any) -> BodyRow:
        body = self.tables.add_body()
        body.entity, body.slot, body.active_index = entity, -1, -1
        body.x = body.y = body.angle = body.stepped_settings = nan
        if body.index >= len(self.sources):
            self.sources += [None] * (self.tables.body_pool.size - len(self.sources))
        self.sources[body.index] = Source()
        self.activate(body)
        return body

    def _add_shapes(self, body: BodyRow, count: cython.int) -> None:
        source: Source = self.sources[body.index]
        source.parts = count
        for part in range(count - 1, -1, -1):
            shape = self.tables.add_shape()
            shape.body, shape.part, shape.next = body, part, body.first_shape
            body.first_shape = shape.index

    def _retire(self, body: BodyRow) -> None:
        part = body.first_shape
        while part:
            self.broad_phase.withdraw(self.tables.shapes[part])
            part = self.tables.shapes[part].next
        self._deactivate(body)
        self._leave_slot(body)
        del self.by_entity[body.entity]
        body.gone = True
        self.departed.append(body.index)

    def _deactivate(self, body: BodyRow) -> None:
        if body.active_index >= 0:
            last = self.tables.bodies[self.active.pop()]
            self.active.items[body.active_index], last.active_index = last.index, body.active_index
            body.active_index = -1

    def _leave_slot(self, body: BodyRow) -> None:
        if body.slot >= 0 and self.by_slot.items[body.slot] == body.index:
            self.by_slot.items[body.slot] = 0

    def _bind(self, entity: Any, components: dict[Any, Any]) -> BodyRow:
        """Points the entity's row at its components, which `read_changes` then reads."""
        source: Source
        index: cython.int = self.by_entity.get(entity, 0)
        if (
            index
            and self.tables.bodies[index].first_shape
            and not (Collider in components or Limbs in components)
        ):
            self._retire(self.tables.bodies[index])
            index = 0
        body = self.tables.bodies[index] if index else self._add(entity)
        self.by_entity[entity] = body.index
        self._leave_slot(body)
        body.slot = self.changes.store.slot_of(entity)
        self.by_slot.reserve(body.slot + 1)
        self.by_slot.items[body.slot] = body.index
        source, tags = self.sources[body.index], components.get(Tags)
        source.collider, source.body = components.get(Collider), components.get(Body)
        source.acceleration, source.tags = components.get(Acceleration), () if tags is None else tags.names
        source.complete = Velocity in components and Rotation in components
        body.has_parent = Parent in components
        body.is_character = source.body is None and Character in components
        self.inbox.mark(body.slot, COLLIDER | BODY)
        return body

    def _read(self, body: BodyRow) -> None:
        source: Source = self.sources[body.index]
        collider: Collider | None = source.collider
        solid: Solid = NOTHING
        if collider is not None:
            check_collider(body.entity, collider)
            solid = solid_of(collider.shape)
        limbs: Any = self.changes.store.entities[body.entity].get(Limbs) if source.body is not None else None
        if limbs is not None and limbs.limbs:
            solid = solid_of(whole_shape(collider, limbs))  # type: ignore[arg-type]
        if source.parts and len(solid.outlines) != source.parts:
            # Contacts belong to shapes, so they end with the row.
            entity: Any = body.entity
            self._retire(body)
            body = self._bind(entity, self.changes.store.entities[entity])
            source = self.sources[body.index]
        was_dynamic = body.dynamic
        self._weigh(body, source, solid)
        if solid is not source.solid or body.dynamic != was_dynamic or not body.first_shape:
            self._reshape(body, source, solid)
        settings: Any = (solid.checksum, body.inverse_mass, body.inverse_inertia)
        self._read_collider(body, collider, source.tags)
        part = body.first_shape
        while part:
            shape = self.tables.shapes[part]
            if shape.part == 0 or limbs is not None:
                material = (shape.friction, shape.restitution, shape.surface_speed)
                settings = (settings, material, shape.category, shape.collision, shape.sensor, shape.one_way)
            part = shape.next
        body.settings, body.forced = hash(settings) & HASH_BITS, True

    def _weigh(self, body: BodyRow, source: Source, solid: Solid) -> None:
        own: Body | None = source.body
        body.inverse_mass = body.inverse_inertia = 0.0
        if own is not None:
            mass: float = own.mass if own.density is None else own.density * solid.area
            inertia: float = mass * solid.gyration if own.inertia is None else own.inertia
            if not (
                LIGHTEST <= mass <= FARTHEST and inertia >= 0 and own.damping >= 0 and own.spin_damping >= 0
            ):
                raise InvalidValueError(
                    f"entity {body.entity} cannot be simulated with {own}. Its mass, or its density times "
                    f"its Collider's area, must be from {LIGHTEST:g} to {FARTHEST:g}, and nothing may be "
                    "negative."
                )
            body.inverse_mass = 1 / mass
            body.inverse_inertia = 0.0 if own.fixed_rotation or inertia < LIGHTEST else 1 / inertia
            body.gravity_scale, body.rest = own.gravity_scale + 0.0, own.rest + 0.0
            body.resting = body.rest != 0
        body.dynamic = own is not None

    def _reshape(self, body: BodyRow, source: Source, solid: Solid) -> None:
        outline: Outline
        source.solid = solid
        if not body.first_shape:
            self._add_shapes(body, len(solid.outlines))
        body.round, body.thickness, body.reach = solid.round, solid.thickness, solid.reach
        # A kinematic body turns about its Position.
        body.centre_x, body.centre_y = solid.centre_x * body.dynamic, solid.centre_y * body.dynamic
        part = body.first_shape
        for outline in solid.outlines:
            shape, self.tables.outlines[part] = self.tables.shapes[part], outline
            shape.round, shape.thickness = solid.round, outline.thickness
            shape.radius = outline.reach + 2 * (fabs(body.centre_x) + fabs(body.centre_y))
            part = shape.next
        self.turn_to(body, body.turned_to)

    def _read_collider(self, body: BodyRow, collider: Collider | None, tags: Any) -> None:
        limbs: Any = self.changes.store.entities[body.entity].get(Limbs) if body.dynamic else None
        colliders: Any = None if limbs is None else colliders_by_part(collider, limbs)
        # A limb's own row only reports.
        is_limb: cython.bint = body.has_parent and body_of_limb(self.changes.store.entities, body.entity) != 0
        part = body.first_shape
        while part:
            shape = self.tables.shapes[part]
            if colliders is not None:
                collider = colliders[shape.part]
            assert collider is not None
            shape.category, shape.collision = collider.category & ALL_BITS, collider.collision & ALL_BITS
            shape.contact = collider.contact & ALL_BITS
            shape.sensor, shape.one_way = is_limb or bool(collider.sensor), bool(collider.one_way)
            shape.friction, shape.restitution = collider.friction + 0.0, collider.restitution + 0.0
            shape.surface_speed = collider.surface_speed + 0.0
            group = shape.group
            self.broad_phase.enrol(shape, tags)
            if shape.group != group:
                self._forget_audiences(body)
            part = shape.next

    def _forget_audiences(self, body: BodyRow) -> None:
        edge = body.first_edge
        while edge:
            contact = self.tables.contacts[edge >> 1]
            contact.version, edge = -1, contact.next[edge & 1]
            if contact.body_a.island or contact.body_b.island:
                self.regrouped_sleepers = True
