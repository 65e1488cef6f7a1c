"""Runs Spawner components."""

from collections.abc import Callable, Iterable
from math import isfinite

from ecsgame.core.copying import clone
from ecsgame.core.durations import Ticks, is_duration_text, require_count, to_period
from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.motion import Position, Rotation, Velocity
from ecsgame.core.players import input_of
from ecsgame.core.points import turned
from ecsgame.core.prefabs import Parts, shift
from ecsgame.core.schedule import COUNTING, System
from ecsgame.core.simulation import Simulation
from ecsgame.features.navigation.components import Aim
from ecsgame.features.timers.components import Spawner


class SpawnSystem(System):
    """Spawns each Spawner's prefab when it is due."""

    stage = "timers"
    _awaits = (Spawner,)

    def attach(self, world: Simulation) -> None:
        self.spawners = world.query(Spawner)
        # The entities whose spawners were added or reset before this tick.
        self.starting: set[int] = set()

    def extra_stages(self) -> Iterable[tuple[str, Callable[[float], None]]]:
        return [(COUNTING, self._count)]

    def process(self, dt: float) -> None:
        for entity, (spawner,) in self.spawners:
            if entity > self.world._last_before_tick:
                break
            try:
                if not spawner.paused and (spawner.limit is None or spawner.spawned < spawner.limit):
                    self._advance(entity, spawner)
            except BAD_DATA as error:
                raise fault(entity, "Spawner", error) from None

    def _count(self, dt: float) -> None:
        self.starting.clear()
        for entity, (spawner,) in self.spawners:
            if spawner.wait is None:
                self.starting.add(entity)

    def _advance(self, entity: int, spawner: Spawner) -> None:
        wait, on_demand = spawner.wait, spawner.trigger or spawner.needs_target
        if wait is None:
            wait = 1 if on_demand else self._interval(entity, spawner)
            if not on_demand and entity not in self.starting:
                spawner.wait = wait
                return
        require_count("wait", wait)
        if on_demand and not self._is_wanted(entity, spawner):
            spawner.wait = max(wait - 1, 1)
            return
        wait -= 1
        while wait <= 0:
            self._fire(entity, spawner)
            wait += self._interval(entity, spawner)
        spawner.wait = wait

    def _is_wanted(self, entity: int, spawner: Spawner) -> bool:
        if spawner.trigger and not input_of(self.world, entity).held(spawner.trigger):
            return False
        if not spawner.needs_target:
            return True
        aim = self.world.try_get(entity, Aim)
        if aim is None:
            raise ValueError("with needs_target, the entity must have an Aim")
        return aim.entity is not None or any(aim.direction)

    def _interval(self, entity: int, spawner: Spawner) -> Ticks:
        every = spawner.every() if callable(spawner.every) else spawner.every
        if isinstance(every, str) and not is_duration_text(every):
            every = self.world.language.evaluate(every, entity)
        return to_period(every, self.world.tick_rate)

    def _fire(self, entity: int, spawner: Spawner) -> None:
        world = self.world
        position, rotation = world.try_get(entity, Position), world.try_get(entity, Rotation)
        heading = rotation.angle if rotation else 0.0
        across, down = spawner.offset
        if not isfinite(across + down + spawner.spread):
            raise ValueError("its offset and spread must be finite")
        x, y = turned(across, down, heading)
        if position:
            x, y = x + position.x, y + position.y
        count = (
            spawner.burst if spawner.limit is None else min(spawner.burst, spawner.limit - spawner.spawned)
        )
        most = world._store.most_entities
        if not 0 <= count <= most:
            raise ValueError(f"its burst must be from 0 to the world's limit of {most:,} entities")
        if spawner.let:
            world.prefabs.check_let(spawner.prefab, spawner.let)
        for index in range(count):
            parts = world.prefabs.build(spawner.prefab, spawner.let and clone(spawner.let, {}))
            turn(parts, heading + fan_angle(index, spawner.burst, spawner.spread))
            if position or x or y:
                shift(parts, x, y)
            world.spawn(*parts.values())
            spawner.spawned += 1


def fan_angle(index: int, count: int, spread: float) -> float:
    """Degrees for one of `count` directions, evenly over `spread`. A full circle's ends do not coincide."""
    if abs(spread) >= 360:
        return spread * index / count
    return spread * (index / (count - 1) - 0.5) if count > 1 else 0.0


def turn(parts: Parts, degrees: float) -> None:
    """Turns a new entity about the point that it is spawned from."""
    if not degrees:
        return
    for vector in (parts.get(Position), parts.get(Velocity)):
        if vector is not None:
            vector.x, vector.y = turned(vector.x, vector.y, degrees)
    if Rotation in parts:
        parts[Rotation].angle += degrees
