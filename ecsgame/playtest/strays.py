"""Finding bodies and characters that have left the world, or are stuck inside a wall."""

from collections.abc import Iterator
from functools import cache
from math import isfinite

from ecsgame.core.motion import Position, Velocity
from ecsgame.features.characters.components import Character
from ecsgame.features.hierarchy.components import Parent
from ecsgame.features.levels.components import GridMover
from ecsgame.features.lifetime.components import Lifetime
from ecsgame.features.physics.components import Body, Collider
from ecsgame.features.physics.system import CollisionSystem
from ecsgame.playtest.looking import Area, built_area, is_in_view, is_still, level_area, name_of, players_in
from ecsgame.playtest.results import Fault
from ecsgame.render.layers import Hud
from ecsgame.world import World

# Pixels beyond the level in which a game may keep what is waiting to come on.
MARGIN = 200
# Seconds for which each must last. By then a game's own rule for it has had its turn.
PATIENCE = {"outside": 5.0, "wall": 2.0}


def strays_in(world: World) -> Iterator[tuple[int, Fault]]:
    """Each is a fault only once it has lasted for its PATIENCE."""
    level, built = level_area(world), cache(lambda: built_area(world))
    for kind in (Character, Body, GridMover):
        for entity, (at, _) in world.query(Position, kind, without=(Parent, Hud)):
            x, y = at.x, at.y
            if not level.holds(x, y, MARGIN) and _has_left(world, entity, built()):
                name = name_of(world, entity)
                yield (
                    entity,
                    Fault("outside", name, f"{name} has left the world, and is at ({x:.0f}, {y:.0f})"),
                )
            elif (wall := _wall_around(world, entity, x, y)) is not None:
                name, what = name_of(world, entity), "+".join(sorted(world.tags(wall))) or "a wall"
                yield entity, Fault("wall", name, f"{name} is stuck inside {what}, at ({x:.0f}, {y:.0f})")


def _has_left(world: World, entity: int, area: Area) -> bool:
    at, speed = world.get(entity, Position), world.try_get(entity, Velocity) or Velocity()
    if area.holds(at.x, at.y, MARGIN) or world.has(entity, Lifetime):
        return False
    out_x, out_y = at.x - min(max(at.x, area.left), area.right), at.y - min(max(at.y, area.top), area.bottom)
    mover = world.try_get(entity, Body) or world.try_get(entity, Character)
    pull = (out_x * world.gravity[0] + out_y * world.gravity[1]) * (mover.gravity_scale if mover else 0)
    heading = out_x * speed.x + out_y * speed.y
    if pull:
        return pull > 0 and heading > 0
    # With no gravity, a camera that follows makes a world without edges, and much lives just out of sight.
    is_endless = not all(area.holds(*view.to_world(view.x, view.y), MARGIN) for view in world.views)
    is_going = heading > 0 or entity in players_in(world)
    return is_going and not is_endless and not is_in_view(world, at.x, at.y)


def _wall_around(world: World, entity: int, x: float, y: float) -> int | None:
    own = world.try_get(entity, Collider)
    if own is None or own.sensor or not isfinite(x + y):
        return None
    for other in world.overlapping((x, y), mask=own.collision, sensors=False, ignore=(entity,)):
        is_wall = is_still(world, other) and not world.get(other, Collider).one_way
        if is_wall and not _may_pass(world, entity, other):
            return other
    return None


def _may_pass(world: World, entity: int, wall: int) -> bool:
    """Whether a listener has let it in, or may be doing so afresh on each tick."""
    tags = {*world.tags(entity), *world.tags(wall)}
    listeners = world.system(CollisionSystem).listeners.in_order
    is_asked = any(it.pre_solve and tags.issuperset(it.between or ()) for it in listeners)
    return is_asked or bool(world._space.ignores(entity, wall))
