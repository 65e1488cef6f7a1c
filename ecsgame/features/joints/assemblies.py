"""Builds each Assembly and Chain, and takes their parts away with them."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any

from ecsgame.core.faults import blaming
from ecsgame.core.motion import Position, Rotation, Velocity
from ecsgame.core.points import turned
from ecsgame.core.prefabs import Parts
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError, brief
from ecsgame.features.joints.components import MOST_LINKS, SELF, Assembly, Chain, HingeJoint, PartOf
from ecsgame.features.joints.placing import Point, Pose, point_of, pose_of, to_world
from ecsgame.features.joints.system import JointSystem
from ecsgame.maths import atan2

DEGREES = 57.29577951308232
# Levels of prefabs that are assemblies. Each is a nested call, so Python's stack sets the bound.
DEEPEST = 30


class AssemblySystem(System):
    """Spawns the parts of an Assembly or a Chain as soon as it is added. It needs a JointSystem."""

    stage = "late"
    _awaits = (Assembly, Chain)

    def attach(self, world: Simulation) -> None:
        self._spawning: list[object] = []
        world.when_added(Assembly, self._assemble)
        world.when_added(Chain, self._link)

    def extra_stages(self) -> Iterable[tuple[str, Callable[[float], None]]]:
        return [("input", self.process), ("removal", self.process)]

    def process(self, dt: float) -> None:
        world = self.world
        leaving = world.despawned()
        while wholes := {it for it in leaving if world.has(it, Assembly) or world.has(it, Chain)}:
            leaving = [part for part, (of,) in world.query(PartOf) if of.entity in wholes]
            for part in leaving:
                world.despawn(part)

    def _assemble(self, entity: int, assembly: Assembly) -> None:
        if assembly.spawned:
            return
        world = self.world
        with blaming(entity, "Assembly"):
            if isinstance(assembly.prefabs, str) or not isinstance(assembly.prefabs, Iterable):
                raise InvalidValueError(f"it takes a list of prefabs, as in [{brief(assembly.prefabs)}]")
            pose, velocity = pose_of(world, entity), world.try_get(entity, Velocity)
            for prefab in assembly.prefabs:
                parts = _put(world.prefabs.build(prefab), pose)
                if velocity and (velocity.x or velocity.y):
                    own = parts.get(Velocity, Velocity())
                    x, y = turned(own.x, own.y, pose[2])
                    parts[Velocity] = Velocity(velocity.x + x, velocity.y + y)
                assembly.spawned += (self._spawn(entity, prefab, parts),)
        world.system(JointSystem).place_among(self._family(entity))

    def _family(self, entity: int) -> list[int]:
        """The entity, its parts, and theirs."""
        family = [entity]
        for member in family:
            for kind in (Assembly, Chain):
                family += whole.spawned if (whole := self.world.try_get(member, kind)) else ()
            family += chain.hinges if (chain := self.world.try_get(member, Chain)) else ()
        return family

    def _link(self, entity: int, chain: Chain) -> None:
        if chain.spawned:
            return
        world = self.world
        with blaming(entity, "Chain"):
            if not (isinstance(chain.count, int) and 0 < chain.count <= MOST_LINKS):
                raise InvalidValueError(f"count is from 1 to {MOST_LINKS:,}, not {brief(chain.count)}")
            points, links = _hinge_points(chain, pose_of(world, entity)), []
            try:
                for (x, y), (next_x, next_y) in pairwise(points):
                    pose = ((x + next_x) / 2, (y + next_y) / 2, atan2(next_y - y, next_x - x) * DEGREES)
                    links.append(
                        self._spawn(entity, chain.prefab, _put(world.prefabs.build(chain.prefab), pose))
                    )
            finally:
                chain.spawned = tuple(links)
            a, b = (entity if it == SELF else it for it in (chain.a, chain.b))
            pairs: list[Any] = [(links[0], a), *pairwise(links), (links[-1], b)]
            chain.hinges = tuple(
                world.spawn(Position(*at), HingeJoint(*pair, break_force=chain.break_force), PartOf(entity))
                for pair, at in zip(pairs[: -1 if chain.loose else None], points, strict=False)
            )

    def _spawn(self, whole: int, prefab: object, parts: Parts) -> int:
        if prefab in self._spawning or len(self._spawning) >= DEEPEST:
            raise InvalidValueError(f"{prefab!r} is among its own parts, or parts nest over {DEEPEST} deep")
        self._spawning.append(prefab)
        try:
            entity: int = self.world.spawn(*parts.values(), PartOf(whole))
        finally:
            self._spawning.pop()
        return entity


def _put(parts: Parts, pose: Pose) -> Parts:
    parts[Position] = Position(*to_world(pose, tuple(parts.get(Position, (0, 0)))))
    if pose[2]:
        parts.setdefault(Rotation, Rotation()).angle += pose[2]
    return parts


def _hinge_points(chain: Chain, pose: Pose) -> list[Point]:
    """Along a parabola, which is how a shallow chain hangs."""
    x, y = to_world(pose, point_of("start", chain.start))
    end_x, end_y = to_world(pose, point_of("end", chain.end))
    shares = [number / chain.count for number in range(chain.count + 1)]
    return [(x + (end_x - x) * it, y + (end_y - y) * it + 4 * chain.sag * it * (1 - it)) for it in shares]
