"""Changes the cells of a level that has been built, and brings its entities into line."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ecsgame.core.prefabs import Parts
from ecsgame.errors import InvalidValueError
from ecsgame.features.levels.components import Tilemap
from ecsgame.features.levels.level import PREFABS, Role, Spot, Value
from ecsgame.features.levels.state import LevelState
from ecsgame.features.levels.text import TextLevel
from ecsgame.features.levels.walls import WallEdit, overlap
from ecsgame.features.sprites.components import Sprite
from ecsgame.formats.tiled.layouts import Cell
from ecsgame.render.layers import Layer


def fill(state: LevelState, cells: Iterable[Cell], content: Value, layer: int | None) -> None:
    """With no `layer`, the content becomes the `top` of each cell, and None removes the `top`."""
    if state.building:
        raise InvalidValueError("a level's cells cannot be set while it is still being built.")
    state.check_size()
    home, content = (layer, None) if content is None else state.level.resolve(content, layer)
    # Listeners to spawns and despawns must find the level whole.
    with state.world._events.held():
        state.labels()
        before: dict[Spot, Value] = {}
        try:
            for cell in cells:
                _fill_cell(state, cell, content, home, layer is None, before)
        finally:
            _follow(state, before)


def clear_walls(state: LevelState, walls: list[int]) -> None:
    """Empties the cells that these despawned colliders were merged from."""
    level = state.level
    with state.world._events.held():
        before: dict[Spot, Value] = {}
        spots = [spot for wall in walls for spot in _spots_of(state, wall)]
        for wall in walls:
            del state.parts[wall]
        for layer, column, row in spots:
            if level.value(layer, (column, row)) is not None:
                _paint(state, layer, (column, row), None, before)
        _follow(state, before)


def _spots_of(state: LevelState, wall: int) -> Iterator[Spot]:
    if wall not in state.walls.pieces:
        return
    level, material, whole = state.level, state.parts[wall], state.walls.pop(wall)
    for layer in level.layers:
        for cell in level.cells_near(layer, whole.extent):
            pieces = state.pieces(layer, cell, level.value(layer, cell))
            if any(own == material and overlap(piece, whole) for own, piece in pieces):
                yield layer, *cell


def _fill_cell(
    state: LevelState, cell: Cell, content: Value, home: int | None, on_top: bool, before: dict[Spot, Value]
) -> None:
    level = state.level
    if home is None:
        if top := state.top(cell):
            _paint(state, top[0], cell, None, before)
        return
    _paint(state, home, cell, content, before)
    if on_top and (value := level.value(home, cell)) is not None:
        placed = level.filling(home, value)
        for layer in level.layers:
            if layer != home and (other := state.filling(layer, cell)):
                in_front = level.layers.index(layer) > level.layers.index(home)
                if (other.solid, in_front) > (placed.solid, False):
                    _paint(state, layer, cell, None, before)


def _paint(state: LevelState, layer: int, cell: Cell, content: Value, before: dict[Spot, Value]) -> None:
    level, changes = state.level, state.world.get(state.entity, Tilemap).changes
    painted = level.paint(layer, cell, content)
    for new in filter(None, painted.values()):
        level.filling(layer, new)  # so that a faulty tile is refused before anything changes
    for place, value in painted.items():
        spot, old = (layer, *place), level.value(layer, place)
        if value != old or (place == cell and value is not None and not state.filling(layer, cell)):
            before.setdefault(spot, old)
            level.put(layer, place, value)
            changes[spot] = value


def _follow(state: LevelState, before: dict[Spot, Value]) -> None:
    """Brings the entities into line with the cells that have changed."""
    cells = list(dict.fromkeys(spot[1:] for spot in before))
    state.changed += cells
    state.note_costs(cells)
    _mend_walls(state, before)
    for spot in before:
        layer, cell = spot[0], spot[1:]
        state.vacate(spot)
        if (value := state.level.value(layer, cell)) is not None:
            for parts in state.level.cell_entities(layer, cell, value):
                state.spawned.setdefault(spot, []).append(_spawn_later(state, parts, spot))
    _rejoin(state, [other for cell in cells for other in state.layout.around(cell)])


def _rejoin(state: LevelState, cells: Iterable[Cell]) -> None:
    """Gives new pictures to the entities that take theirs from their neighbours."""
    for cell in dict.fromkeys(cells):
        for entity in state.occupants((PREFABS, *cell)):
            old = state.world.try_get(entity, Sprite)
            if old and (new := state.level.new_sprite(cell, old)):
                state.world.add(entity, new)


def _mend_walls(state: LevelState, before: dict[Spot, Value]) -> None:
    changes = []
    for (layer, column, row), was in before.items():
        cell = column, row
        old, new = (state.pieces(layer, cell, value) for value in (was, state.level.value(layer, cell)))
        changes += [(old, new)] if old != new else []
    if not changes:
        return
    edit = WallEdit(state.walls, state.world.alive)
    for old, new in changes:
        for material, piece in old:
            others = [other for _, other in state.pieces_near(material, piece.extent)]
            others += [state.loose.pieces[key][1] for key in state.loose.near(material, piece.extent)]
            edit.cut(material, piece, others)
        for material, piece in new:
            edit.add(material, piece)
    gone, made = edit.finish(state.level.one_way)
    for entity in gone:
        state.world.despawn(entity)
        del state.parts[entity]
    for material, piece in made:
        entity = _spawn_later(state, state.level.collider(material, *piece.centred()), material)
        state.file_wall(state.walls, entity)


def _spawn_later(state: LevelState, parts: Parts, role: Role) -> int:
    """A cell of text is drawn at its level's turn, and not over all that has been spawned since."""
    if isinstance(state.level, TextLevel):
        own = parts.get(Layer) or state.world.try_get(state.entity, Layer) or Layer()
        parts[Layer] = replace(own)
        parts[Layer].sequence = state.entity
    return state.spawn(parts, role, state.origin)
