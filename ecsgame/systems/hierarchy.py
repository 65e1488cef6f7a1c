"""Spawns children, carries them with their parents, and despawns them together."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from math import isfinite
from typing import Any

from ecsgame.components.drawing import Hud, Parallax
from ecsgame.components.hierarchy import Children, Parent
from ecsgame.components.layer import Layer
from ecsgame.components.motion import Position, Rotation
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError
from ecsgame.systems.faults import BAD_DATA, fault
from ecsgame.systems.spawning import turned

# Levels of prefabs that have Children. Each is a nested call, so Python's stack sets the bound.
DEEPEST_PREFABS = 50


class HierarchySystem(System):
    """Places children after each stage that moves parents, so spawners and contacts see them in place."""

    stage = "bounds"

    def attach(self, world: Simulation) -> None:
        self.table = world.table((Parent,))
        # Each child with its Parent and the parent's id, parents first; and the table's state at the time.
        self.order: list[tuple[int, Parent, int]] = []
        self.ordered_at = -1
        self.spawning: list[object] = []
        world.when_added(Parent, self._adopt)
        world.when_added(Children, self._spawn_children)

    def extra_stages(self) -> Iterable[tuple[str, Callable[[float], None]]]:
        return [("input", self.process), ("removal", self.process)]

    def process(self, dt: float) -> None:
        for child, link, parent in self._ordered():
            if self.world.alive(parent):
                self._place(child, link)
            else:
                self.world.despawn(child)

    def _ordered(self) -> list[tuple[int, Parent, int]]:
        if self.ordered_at != self.table.changes or any(link.entity != was for _, link, was in self.order):
            links = {child: link for child, (link,) in self.world.query(Parent)}
            ordered: dict[int, Parent] = {}
            for entity in list(links):
                line: dict[int, None] = {}
                while entity in links and entity not in ordered:
                    if entity in line:
                        self._refuse_cycle(entity)
                    line[entity] = None
                    entity = links[entity].entity
                ordered.update((child, links[child]) for child in reversed(line))
            self.order = [(child, link, link.entity) for child, link in ordered.items()]
            self.ordered_at = self.table.changes
        return self.order

    def _refuse_cycle(self, child: int) -> None:
        parent = self.world.remove(child, Parent).entity
        raise InvalidValueError(f"entity {child} cannot have Parent {parent}: it would be its own ancestor.")

    def _adopt(self, child: int, link: Parent) -> None:
        if link.placed is not None:
            return
        world = self.world
        world.components(link.entity)  # refuses a parent that does not exist
        ancestors = {child}
        above: Parent | None = link
        while above and above.entity not in ancestors:
            ancestors.add(above.entity)
            above = world.try_get(above.entity, Parent)
        if above and above.entity == child:
            self._refuse_cycle(child)
        world.add(child, *(it for it in drawn_with(world, link.entity) if not world.has(child, type(it))))
        if world.alive(link.entity):
            self._place(child, link)

    def _place(self, child: int, link: Parent) -> None:
        world = self.world
        anchor = world.try_get(link.entity, Position) or Position()
        turning = world.try_get(link.entity, Rotation) if link.turns else None
        heading = turning.angle if turning else 0.0
        position, rotation = world.try_get(child, Position), world.try_get(child, Rotation)
        try:
            offset, angle = _relative_pose(link, anchor, heading, position, rotation)
            x, y = turned(*offset, heading) if heading else offset
            x, y = x + anchor.x, y + anchor.y
            if not isfinite(x + y + angle):
                raise ValueError(f"it cannot be placed at ({x}, {y}) and {angle} degrees")
        except BAD_DATA as error:
            raise fault(child, "Parent", error) from None
        link.offset, link.angle, link.placed = offset, angle, (x, y, heading + angle, heading)
        if position:
            position.x, position.y = x, y
        else:
            world.add(child, Position(x, y))
        if rotation:
            rotation.angle = heading + angle
        elif turning:
            world.add(child, Rotation(heading + angle))

    def _spawn_children(self, parent: int, children: Children) -> None:
        if children.spawned:
            return
        if isinstance(children.prefabs, str):
            raise InvalidValueError(f"Children takes a list of prefabs, as in [{children.prefabs!r}].")
        for prefab in children.prefabs:
            if prefab in self.spawning or len(self.spawning) >= DEEPEST_PREFABS:
                raise InvalidValueError(
                    f"the prefab {prefab!r} is among its own Children, "
                    f"or Children nest more than {DEEPEST_PREFABS} deep."
                )
            parts = self.world.prefabs.build(prefab)
            position = parts.setdefault(Position, Position())
            parts[Parent] = Parent(parent, offset=(position.x, position.y), turns=children.turns)
            self.spawning.append(prefab)
            try:
                children.spawned += (self.world.spawn(*parts.values()),)
            finally:
                self.spawning.pop()


def drawn_with(world: Simulation, entity: int) -> list[Any]:
    """The components that have another entity drawn at this one's depth, and through the same camera."""
    found: list[Any] = [world.try_get(entity, kind) for kind in (Layer, Hud, Parallax)]
    return [replace(component) for component in found if component]


def _relative_pose(
    link: Parent, anchor: Position, heading: float, position: Position | None, rotation: Rotation | None
) -> tuple[tuple[float, float], float]:
    """The child's offset and angle, with whatever has moved or turned it since it was last placed."""
    if link.offset is None:
        offset = turned(position.x - anchor.x, position.y - anchor.y, -heading) if position else (0.0, 0.0)
        return offset, rotation.angle - heading if rotation else 0.0
    if link.placed is None:
        return link.offset, rotation.angle if rotation else 0.0
    (across, down), (x, y, angle, last_heading) = link.offset, link.placed
    if position and (position.x != x or position.y != y):
        moved_x, moved_y = turned(position.x - x, position.y - y, -last_heading)
        across, down = across + moved_x, down + moved_y
    return (across, down), link.angle + (rotation.angle - angle if rotation else 0.0)
