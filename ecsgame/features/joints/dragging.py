"""Lets the pointer pick bodies up."""

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.schedule import System
from ecsgame.features.joints.components import Draggable, TargetJoint
from ecsgame.features.physics.components import Body, Collider
from ecsgame.geometry.outline import solid_of


class DraggableSystem(System):
    """Ties a Draggable to the pointer with a TargetJoint. Of several there, it takes the newest."""

    stage = "input"
    _awaits = (Draggable,)

    def process(self, dt: float) -> None:
        world, pointer = self.world, self.world.pointer
        pressed = []
        for entity, (draggable,) in world.query(Draggable):
            try:
                if draggable.joint is not None:
                    self._hold(entity, draggable)
                elif pointer is not None and world.input.pressed(draggable.trigger):
                    pressed.append(entity)
            except BAD_DATA as error:
                raise fault(entity, "Draggable", error) from None
        if pressed:
            under = set(world.overlapping(pointer)).intersection(pressed)
            if bodies := [entity for entity in under if world.has(entity, Body)]:
                self._grab(max(bodies))

    def _grab(self, entity: int) -> None:
        world, pointer = self.world, tuple(self.world.pointer)
        draggable, body = world.get(entity, Draggable), world.get(entity, Body)
        area = solid_of(world.get(entity, Collider).shape).area
        force = draggable.acceleration * (body.mass if body.density is None else body.density * area)
        draggable.joint = world.spawn(TargetJoint(entity, at=pointer, target=pointer, max_force=force))
        world.emit("grab", entity)

    def _hold(self, entity: int, draggable: Draggable) -> None:
        world = self.world
        if world.input.held(draggable.trigger) and world.alive(draggable.joint):
            world.get(draggable.joint, TargetJoint).target = tuple(world.pointer)
        else:
            world.despawn(draggable.joint)
            draggable.joint = None
            world.emit("drop", entity)
