"""Runs Tilemap components."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ecsgame.core.assets import Assets
from ecsgame.core.entity_vars import Vars
from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.motion import Position
from ecsgame.core.prefabs import shift
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError
from ecsgame.features.levels.components import Tilemap
from ecsgame.features.levels.objects import respelt
from ecsgame.features.levels.text import TextLevel
from ecsgame.features.levels.tiled import TiledLevel
from ecsgame.formats.tiled.maps import read_map
from ecsgame.render.layers import Layer

# Levels spawned by the prefabs of levels.
DEEPEST_LEVEL = 16


def read_level(assets: Assets, tilemap: Tilemap) -> TextLevel | TiledLevel:
    """Refuses a map that cannot be built."""
    if tilemap.file is None:
        return TextLevel(tilemap)
    if tilemap.rows:
        raise InvalidValueError("a Tilemap has either a file or rows. Remove one of them.")
    return TiledLevel(tilemap.file, assets.load(tilemap.file, read_map), tilemap.solid)


class TilemapSystem(System):
    """Builds each Tilemap as soon as it is added, and takes away what it built when it goes or changes."""

    stage = "input"

    def attach(self, world: Simulation) -> None:
        # By the map's entity: what it was built from, and the entities that it made.
        self._built: dict[int, tuple[str, list[int]]] = {}
        self._depth = 0
        world.when_added(Tilemap, self._added)

    def extra_stages(self) -> Iterable[tuple[str, Callable[[float], None]]]:
        return [("late", self.process)]

    def process(self, dt: float) -> None:
        # In ascending id, so that a level inside a level goes on the same tick.
        for entity in sorted(self._built):
            tilemap = self.world.try_get(entity, Tilemap)
            if tilemap is None or not self.world.alive(entity):
                self._clear(entity)
            elif _source(entity, tilemap) != self._built[entity][0]:
                self._build(entity, tilemap)

    def save_state(self) -> Any:
        return [[entity, source, parts] for entity, (source, parts) in self._built.items()]

    def load_state(self, state: list[tuple[int, str, list[int]]]) -> None:
        self._built = {entity: (source, parts) for entity, source, parts in state}

    def _added(self, entity: int, tilemap: Tilemap) -> None:
        if entity not in self._built or tilemap.area is None:
            self._build(entity, tilemap)

    def _clear(self, entity: int) -> None:
        for part in self._built.pop(entity, ("", []))[1]:
            self.world.despawn(part)

    def _build(self, entity: int, tilemap: Tilemap) -> None:
        self._clear(entity)
        tilemap.area = (0, 0, 0, 0)
        parts: list[int] = []
        self._built[entity] = (_source(entity, tilemap), parts)
        self._depth += 1
        try:
            if self._depth > DEEPEST_LEVEL:
                raise InvalidValueError(f"levels nest over {DEEPEST_LEVEL} deep. Does one spawn itself?")
            for part in self._spawn_level(entity, tilemap):
                parts.append(part)  # one by one, so that a failure can be undone
        except BAD_DATA as error:
            while parts:
                self.world.despawn(parts.pop())
            if self._depth > 1:
                # The level around this one never learns its id.
                self.world.despawn(entity)
                raise
            raise fault(entity, "Tilemap", error) from None
        finally:
            self._depth -= 1

    def _spawn_level(self, entity: int, tilemap: Tilemap) -> Iterator[int]:
        world = self.world
        level = read_level(world.assets, tilemap)
        origin, layer = world.try_get(entity, Position) or Position(), world.try_get(entity, Layer)
        left, top, right, bottom = level.area()
        tilemap.area = (origin.x + left, origin.y + top, origin.x + right, origin.y + bottom)
        if isinstance(level, TiledLevel) and (variables := level.variables()):
            own = world.try_get(entity, Vars) or Vars()
            world.add(entity, Vars(**own.values | respelt(variables, own.values)))
        for parts in level.entities(world):
            shift(parts, origin.x, origin.y)
            if layer is not None:
                parts.setdefault(Layer, Layer(layer.z))
            yield world.spawn(*parts.values())


def _source(entity: int, tilemap: Tilemap) -> str:
    rows = tilemap.rows
    if not isinstance(rows, Iterable):
        raise fault(entity, "Tilemap", f"its rows are text or a list of texts, not {rows!r}")
    return tilemap.file or (rows if isinstance(rows, str) else "\n".join(map(str, rows)))
