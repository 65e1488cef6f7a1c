"""Runs Tilemap components. What reads and builds levels is loaded only once a world has one."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from copy import copy
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from ecsgame.core.entity_vars import Vars
from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.motion import Position
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError, NotFoundError
from ecsgame.features.levels.components import TileLayer, Tilemap
from ecsgame.features.levels.grid import Grid
from ecsgame.features.levels.level import Part

if TYPE_CHECKING:
    from ecsgame.features.levels.cells import TileCells
    from ecsgame.features.levels.state import LevelState

# Levels spawned by the prefabs of levels.
DEEPEST_LEVEL = 16

# A map's entity, what it was built from, the entities that it made, and what they stand for if that is known.
Stored = tuple[int, str, list[int]] | tuple[int, str, list[int], list[Part]]


class TilemapSystem(System):
    """Builds each Tilemap as soon as it is added, and takes away what it built when it goes or changes."""

    stage = "input"
    _works_on = ("_built",)

    def attach(self, world: Simulation) -> None:
        self._built: dict[int, LevelState] = {}
        # By the map's entity, the file and rows last found to be its source. Comparing those is quick.
        self._seen: dict[int, tuple[Any, Any]] = {}
        self._depth = 0
        self._last_despawned: int | None = None
        world.when_added(Tilemap, self._added)

    def extra_stages(self) -> Iterable[tuple[str, Callable[[float], None]]]:
        return [("late", self.process), ("removal", lambda dt: self.follow_despawns())]

    def process(self, dt: float) -> None:
        if self.world._store.dying:
            self.follow_despawns()
        if not self._may_have_changed():
            return
        # In ascending id, so that a level inside a level goes on the same tick.
        for entity in sorted(self._built):
            self.refresh(entity)
            if (state := self._built.get(entity)) and state.has_long_history():
                self._renew(state)

    def _may_have_changed(self) -> bool:
        entities, dying = self.world._entities, self.world._store.dying
        for entity, state in self._built.items():
            tilemap = entities[entity].get(Tilemap) if entity in entities and entity not in dying else None
            if tilemap is None or self._seen.get(entity) != (tilemap.file, tilemap.rows):
                return True
            if state.changed and state.has_long_history():
                return True
        return False

    def refresh(self, entity: int) -> None:
        """Clears the level if its Tilemap has gone, or builds it anew if that has another source."""
        tilemap = self.world.try_get(entity, Tilemap)
        if tilemap is None or not self.world.alive(entity):
            self._clear(entity)
        elif entity in self._built and self._seen.get(entity) != (tilemap.file, tilemap.rows):
            if _source(entity, tilemap) != self._built[entity].source:
                self._build(entity, tilemap)
            if isinstance(tilemap.rows, str | tuple | list):
                self._seen[entity] = tilemap.file, copy(tilemap.rows)

    def follow_despawns(self) -> None:
        """Clears the cells of the merged colliders that have been despawned since the last call."""
        dying = self.world._store.dying
        if not (self._built and dying) or next(reversed(dying)) == self._last_despawned:
            return
        news = [*takewhile(lambda it: it != self._last_despawned, reversed(dying))][::-1]
        self._last_despawned = news[-1]
        for entity, state in sorted(self._built.items()):
            walls = [it for it in news if it in state.parts and state.merged(it)]
            if walls and self.world.alive(entity) and self.world.has(entity, Tilemap) and not state.building:
                from ecsgame.features.levels.editing import clear_walls

                clear_walls(self.state(entity), walls)

    def grids(self) -> list[Grid]:
        """Those of the living levels, in ascending id."""
        living = (entity for entity in sorted(self._built) if self.world.has(entity, Tilemap))
        return [Grid(self, entity) for entity in living if self.world.alive(entity)]

    def state(self, entity: int) -> LevelState:
        self.world.get(entity, Tilemap)
        if (state := self._built.get(entity)) is None:
            raise NotFoundError(f"entity {entity} was despawned, and its level has gone.")
        if state.assets is not self.world.assets:
            state = self._renew(state)
        return state

    def changed_cells(self, entity: int, drawing: TileLayer) -> TileCells | None:
        """The cells that a TileLayer entity shows, unless they are still just those of its file."""
        from ecsgame.features.levels.tiled import TiledLevel

        for level, state in self._built.items():
            if entity in state.parts:
                tilemap = self.world.try_get(level, Tilemap)
                if tilemap and tilemap.changes and state.source == tilemap.file == drawing.file:
                    tiled = self.state(level).level
                    if isinstance(tiled, TiledLevel) and drawing.index in tiled.layers[:-1]:
                        return tiled.cells(drawing.index)
        return None

    def save_state(self) -> Any:
        return [
            [entity, it.source, list(it.parts), *([list(it.parts.values())] if it.labelled else [])]
            for entity, it in self._built.items()
        ]

    def load_state(self, state: list[Stored]) -> None:
        self._built, self._seen, self._last_despawned = {}, {}, None
        for entity, source, entities, *labels in state:
            parts = dict(zip(entities, labels[0], strict=True)) if labels else dict.fromkeys(entities)
            self._built[entity] = self._new_state(entity, source, parts, bool(labels))

    def _new_state(
        self, entity: int, source: str, parts: dict[int, Part], labelled: bool = True
    ) -> LevelState:
        from ecsgame.features.levels.state import LevelState

        return LevelState(self.world, entity, source, parts, labelled)

    def _renew(self, state: LevelState) -> LevelState:
        self._built[state.entity] = self._new_state(state.entity, state.source, state.parts, state.labelled)
        return self._built[state.entity]

    def _added(self, entity: int, tilemap: Tilemap) -> None:
        if entity not in self._built or tilemap.area is None:
            self._build(entity, tilemap)

    def _clear(self, entity: int) -> None:
        self._seen.pop(entity, None)
        if state := self._built.pop(entity, None):
            for part in list(state.parts):
                self.world.despawn(part)

    def _build(self, entity: int, tilemap: Tilemap) -> None:
        self._clear(entity)
        tilemap.area, tilemap.changes = (0, 0, 0, 0), {}
        state = self._built[entity] = self._new_state(entity, _source(entity, tilemap), {})
        self._depth += 1
        state.building = True
        try:
            if self._depth > DEEPEST_LEVEL:
                raise InvalidValueError(f"levels nest over {DEEPEST_LEVEL} deep. Does one spawn itself?")
            self._spawn_level(state, tilemap)
        except BAD_DATA as error:
            while state.parts:
                self.world.despawn(state.parts.popitem()[0])
            if self._depth > 1:
                # The level around this one never learns its id.
                self.world.despawn(entity)
                raise
            raise fault(entity, "Tilemap", error) from None
        finally:
            self._depth -= 1
            state.building = False

    def _spawn_level(self, state: LevelState, tilemap: Tilemap) -> None:
        from ecsgame.features.levels.objects import respelt
        from ecsgame.features.levels.tiled import TiledLevel

        world, level = self.world, state.level
        x, y = world.try_get(state.entity, Position) or Position()
        left, top, right, bottom = level.area()
        tilemap.area = (x + left, y + top, x + right, y + bottom)
        if isinstance(level, TiledLevel) and (variables := level.variables()):
            own = world.try_get(state.entity, Vars) or Vars()
            world.add(state.entity, Vars(**own.values | respelt(variables, own.values)))
        for parts, role in level.entities():
            state.spawn(parts, role, (x, y))


def _source(entity: int, tilemap: Tilemap) -> str:
    rows = tilemap.rows
    if not isinstance(rows, Iterable):
        raise fault(entity, "Tilemap", f"its rows are text or a list of texts, not {rows!r}")
    return tilemap.file or (rows if isinstance(rows, str) else "\n".join(map(str, rows)))
