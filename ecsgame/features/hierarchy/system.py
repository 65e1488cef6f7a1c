"""Spawns children, carries them with their parents, and despawns them together."""

from collections.abc import Callable, Iterable

from ecsgame.core.faults import blaming, fault
from ecsgame.core.motion import Position
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError
from ecsgame.features.hierarchy.components import Children, Parent
from ecsgame.features.hierarchy.layers import follow_layer
from ecsgame.features.hierarchy.transforms import carry
from ecsgame.render.layers import Layer, drawn_with

# Levels of prefabs that have Children. Each is a nested call, so Python's stack sets the bound.
DEEPEST_PREFABS = 50


class HierarchySystem(System):
    """Places children after each stage that moves parents, so spawners and contacts see them in place."""

    stage = "bounds"
    _works_on = ("table", "order")

    def attach(self, world: Simulation) -> None:
        self.table = world.table((Parent,))
        # Each child with its Parent and the parent's id, parents first; and the table's state at the time.
        self.order: list[tuple[int, Parent, int]] = []
        self.ordered_at = -1
        # Every entity that has a child, and perhaps some that no longer do.
        self.parents: set[int] = set()
        self.spawning: list[object] = []
        world.when_added(Parent, self._adopt)
        world.when_added(Children, self._spawn_children)

    def extra_stages(self) -> Iterable[tuple[str, Callable[[float], None]]]:
        return [("input", self.process), ("removal", self._finish_tick)]

    def process(self, dt: float) -> None:
        if self.order or len(self.table):
            carry(self.world, self._ordered())

    def _finish_tick(self, dt: float) -> None:
        self.process(dt)
        if Layer in self.world._store.kinds:
            for child, link, _ in self.order:
                follow_layer(self.world, child, link)

    def load_state(self, state: None) -> None:
        self.parents = {
            link.entity for link in self.table.columns[0] if link and isinstance(link.entity, int)
        }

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
                    entity = _parent_id(entity, links[entity])
                ordered.update((child, links[child]) for child in reversed(line))
            self.order = [(child, link, link.entity) for child, link in ordered.items()]
            self.ordered_at = self.table.changes
            self.parents = {link.entity for link in links.values()}
        return self.order

    def _refuse_cycle(self, child: int) -> None:
        parent = self.world.remove(child, Parent).entity
        raise InvalidValueError(f"entity {child} cannot have Parent {parent}: it would be its own ancestor.")

    def _adopt(self, child: int, link: Parent) -> None:
        if link.placed is not None:
            return
        world = self.world
        parent = _parent_id(child, link)
        with blaming(child, "Parent"):
            world.components(parent)  # refuses a parent that does not exist
        self.parents.add(parent)
        ancestors = {child}
        # Only an entity that is a parent can close a cycle, so a growing chain is never walked.
        above = link if child in self.parents else None
        while above and above.entity not in ancestors:
            ancestors.add(above.entity)
            above = world.try_get(above.entity, Parent)
        if above and above.entity == child:
            self._refuse_cycle(child)
        inherits = not world.has(child, Layer)
        world.add(child, *(it for it in drawn_with(world, parent) if not world.has(child, type(it))))
        if inherits:
            link.z = (world.try_get(child, Layer) or Layer()).z
        follow_layer(world, child, link)
        if world.alive(parent):
            carry(world, [(child, link, parent)])

    def _spawn_children(self, parent: int, children: Children) -> None:
        if children.spawned:
            return
        if isinstance(children.prefabs, str) or not isinstance(children.prefabs, Iterable):
            raise fault(parent, "Children takes a list of prefabs, as in", [children.prefabs])
        for prefab in children.prefabs:
            if prefab in self.spawning or len(self.spawning) >= DEEPEST_PREFABS:
                raise InvalidValueError(
                    f"the prefab {prefab!r} is among its own Children, "
                    f"or Children nest more than {DEEPEST_PREFABS} deep."
                )
            with blaming(parent, "Children"):
                parts = self.world.prefabs.build(prefab)
            position = parts.setdefault(Position, Position())
            parts[Parent] = Parent(parent, offset=(position.x, position.y), turns=children.turns)
            self.spawning.append(prefab)
            try:
                children.spawned += (self.world.spawn(*parts.values()),)
            finally:
                self.spawning.pop()


def _parent_id(child: int, link: Parent) -> int:
    if not isinstance(link.entity, int):
        raise fault(child, "Parent", f"{link.entity!r} is not the id of an entity")
    return link.entity
