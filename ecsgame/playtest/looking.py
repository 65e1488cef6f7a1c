"""What can be told of any game by looking at its world: who the player is, and where the level ends."""

from collections.abc import Iterable
from math import isfinite
from typing import NamedTuple
from zlib import crc32

from ecsgame.core.motion import Position, Rotation, Velocity
from ecsgame.data.definition import Definition
from ecsgame.data.rules import Rule
from ecsgame.features.camera.components import Camera
from ecsgame.features.characters.components import Character, Jumping
from ecsgame.features.hierarchy.components import Parent
from ecsgame.features.levels.components import GridMover, Tilemap
from ecsgame.features.physics.components import Body, Collider
from ecsgame.features.steering.components import FollowPointer, Steering, Thrust
from ecsgame.features.ui.components import Panel
from ecsgame.features.ui.system import MenuSystem
from ecsgame.game.game import Game
from ecsgame.playtest.results import Level
from ecsgame.render.layers import Hud
from ecsgame.world import World

MOST_PLAYERS = 4


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, x: float, y: float, margin: float = 0) -> bool:
        return (
            self.left - margin <= x <= self.right + margin and self.top - margin <= y <= self.bottom + margin
        )


def around(areas: Iterable[tuple[float, float, float, float]]) -> Area:
    lefts, tops, rights, bottoms = zip(*areas, strict=True)
    return Area(min(lefts), min(tops), max(rights), max(bottoms))


def maps_in(world: World) -> list[tuple[float, float, float, float]]:
    return [it.area for _, (it,) in world.query(Tilemap) if it.area]


def level_area(world: World) -> Area:
    return around([(0, 0, *world.size), *maps_in(world)])


def built_area(world: World) -> Area:
    """The level with its ground and walls, which may reach far beyond the world's size."""
    areas: list[tuple[float, float, float, float]] = [level_area(world)]
    for entity, (at, collider) in world.query(Position, Collider, without=(Body, Character)):
        if not collider.sensor and is_still(world, entity):
            angle, reach = (world.try_get(entity, Rotation) or Rotation()).angle, collider.shape.extent
            left, top = at.x - reach(angle, -1, 0), at.y - reach(angle, 0, -1)
            areas.append((left, top, at.x + reach(angle, 1, 0), at.y + reach(angle, 0, 1)))
    return around(areas)


def is_still(world: World, entity: int) -> bool:
    return not any(world.has(entity, kind) for kind in (Velocity, Body, Character, GridMover, Parent))


def is_in_view(world: World, x: float, y: float) -> bool:
    return any(view.covers(*view.to_screen(x, y)) for view in world.views)


def players_in(world: World) -> list[int]:
    """The entities that the player most likely moves."""
    found = [entity for kind in (Steering, Thrust, Jumping) for entity, _ in world.query(kind)]
    found += [entity for entity, (mover,) in world.query(GridMover) if mover.steered]
    if not found:
        followed = [camera.follow for _, (camera,) in world.query(Camera) if camera.follow]
        found = [entity for tag in (*followed, "player", "hero") for entity in world.tagged(tag)]
    found = found or [entity for entity, _ in world.query(FollowPointer, without=(Hud,))]
    return [entity for entity in dict.fromkeys(found) if place_of(world, entity)][:MOST_PLAYERS]


def is_in_menu(world: World, players: list[int]) -> bool:
    """A panel that takes no highlight is a display, or a toolbar."""
    return not players and world.system(MenuSystem).focus.entity is not None


def is_modal(world: World) -> bool:
    return any(panel.modal for _, (panel,) in world.query(Panel))


def place_of(world: World, entity: int) -> tuple[float, float] | None:
    at = world.try_get(entity, Position)
    return (at.x, at.y) if at is not None and isfinite(at.x) and isfinite(at.y) else None


def level_of(game: Game) -> Level:
    for _, (tilemap,) in game.world.query(Tilemap):
        return game.scene, tilemap.file or f"{crc32(str(tilemap.rows).encode()):08x}"
    return game.scene, ""


def name_of(world: World, entity: int) -> str:
    """The same for all entities of one sort: their tags, or else their components."""
    names = world.tags(entity) or [type(it).__name__ for it in world.components(entity)]
    return "+".join(sorted(names))


def heeded_tags(game: Game) -> frozenset[str]:
    """Those that the scene's rules are about, and any word of the script."""
    triggers = [rule.trigger for rule in game.definition.scenes[game.scene].rules]
    return frozenset(game.definition.script.words.union(*(it.between or [it.tag or ""] for it in triggers)))


def rules_of(definition: Definition) -> dict[str, Rule]:
    """Each once, by its place."""
    return {str(rule.place): rule for scene in definition.scenes.values() for rule in scene.rules}
