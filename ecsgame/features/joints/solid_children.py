"""Makes the solid collider of a body's child a part of that body."""

from collections.abc import Callable, Iterable

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.motion import Position
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.features.characters.components import Character
from ecsgame.features.hierarchy.components import Parent
from ecsgame.features.joints.placing import Pose, to_world
from ecsgame.features.physics.components import Body, Collider
from ecsgame.features.physics.family import Limb, Limbs, limb_parts
from ecsgame.features.physics.system import CollisionSystem


class SolidChildSystem(System):
    """Keeps each body's Limbs up to date, and has the children reported with whatever those run into."""

    stage = "physics"
    # Before the JointSystem and the CollisionSystem.
    priority = 2
    _works_on = ("_holders", "_children")

    def attach(self, world: Simulation) -> None:
        self._holders, self._children = world.table((Limbs,)), world.table((Parent, Collider))

    def extra_stages(self) -> Iterable[tuple[str, Callable[[float], None]]]:
        return [("contacts", self._report)]

    def process(self, dt: float) -> None:
        world = self.world
        found: dict[int, list[Limb]] = {entity: [] for entity, _ in world.query(Limbs)}
        children = world.query(Parent, Collider, without=(Body, Character))
        for child, (link, collider) in children if Body in world._store.kinds else ():
            try:
                if not collider.sensor and (held := self._holder(link)):
                    found.setdefault(held[0], []).append(Limb.of(child, collider, held[1]))
            except BAD_DATA as error:
                raise fault(child, "Parent", error) from None
        for entity, limbs in sorted(found.items()):
            if world.try_get(entity, Limbs) != Limbs(tuple(limbs)):
                self._give(entity, Limbs(tuple(limbs)))

    def _holder(self, link: Parent | None) -> tuple[int, Pose] | None:
        """The body that a child is fixed to, through any parents between, and its pose on that."""
        world, pose, seen = self.world, (0.0, 0.0, 0.0), set()
        while link and link.offset is not None and link.entity not in seen and world.alive(link.entity):
            seen.add(link.entity)
            body = world.try_get(link.entity, Body)
            if not (link.turns or (body and body.fixed_rotation)):
                break
            pose = (*to_world((*link.offset, link.angle), pose), link.angle + pose[2])
            if body:
                return link.entity, pose
            link = world.try_get(link.entity, Parent)
        return None

    def _give(self, entity: int, limbs: Limbs) -> None:
        before = self.world.try_get(entity, Limbs) or Limbs(())
        for child in sorted({it.child for it in before.limbs} ^ {it.child for it in limbs.limbs}):
            if collider := self.world.try_get(child, Collider):
                # Any write has physics read it again.
                collider.sensor = collider.sensor
        if limbs.limbs:
            self.world.add(entity, limbs)
        else:
            self.world.remove(entity, Limbs)
        if body := self.world.try_get(entity, Body):
            body.mass = body.mass

    def _report(self, dt: float) -> None:
        world = self.world
        for entity, (limbs,) in world.query(Limbs):
            space, bumped = world.system(CollisionSystem).space, dict[int, list[object]]()
            children = [limb.child for limb in limbs.limbs for _ in limb_parts(limb)]
            for from_last, other, part, normal in space.bodies.pressed_against(entity):
                if from_last < len(children):
                    bumped.setdefault(children[-1 - from_last], []).append((other, part, normal))
            for child, bumps in bumped.items():
                if position := world.try_get(child, Position):
                    space.record_move(child, [(position.x, position.y)] * 2, 0.0, bumps)
