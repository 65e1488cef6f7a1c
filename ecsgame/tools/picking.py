"""Finding the entity under the pointer."""

from contextlib import suppress
from dataclasses import replace
from math import hypot

from ecsgame.core.faults import BAD_DATA
from ecsgame.core.kinds import Point
from ecsgame.core.motion import Position, Rotation
from ecsgame.core.points import turned
from ecsgame.core.view import View
from ecsgame.features.physics.components import Collider
from ecsgame.features.sprites.components import Background, Figure, Sprite, Text
from ecsgame.geometry.convex import distance_outside
from ecsgame.geometry.shapes import Box, Circle, Shape
from ecsgame.render.images import load_image
from ecsgame.render.layers import Hud, Parallax
from ecsgame.world import World

# View pixels. A click this near counts, so that thin and small things can be picked.
SLACK = 4.0
# Stands for an entity that has no size.
DOT = Circle(6)


def entity_at(world: World, pointer: Point) -> int | None:
    """Of those under a point of the view, the smallest, which could not be picked otherwise."""
    found = []
    for entity, (position,) in world.query(Position, without=(Background,)):
        with suppress(*BAD_DATA):
            views = views_of(world, entity)
            view = next((it for it in reversed(views) if it.covers(*pointer)), views[0])
            x, y = view.to_world(*pointer)
            x, y, zoom = x - position.x, y - position.y, view.zoom
            for shape in shapes_of(world, entity):
                near = hypot(x, y) <= shape.reach + SLACK / zoom
                if near and _distance(shape, x, y, angle_of(world, entity)) <= SLACK / zoom:
                    found.append((shape is DOT, shape.reach, -entity))
    return -min(found)[2] if found else None


def views_of(world: World, entity: int) -> list[View]:
    """Those through which the entity is seen."""
    if world.has(entity, Hud):
        return [View(world.view.width, world.view.height)]
    parallax = world.try_get(entity, Parallax) or Parallax()
    return [replace(view, left=view.left * parallax.x, top=view.top * parallax.y) for view in world.views]


def angle_of(world: World, entity: int) -> float:
    rotation = world.try_get(entity, Rotation)
    return 0.0 if rotation is None else rotation.angle


def shapes_of(world: World, entity: int) -> list[Shape]:
    """What it collides with and what it looks like, in that order."""
    parts = (world.try_get(entity, Collider), world.try_get(entity, Figure))
    shapes = [part.shape for part in parts if part is not None and part.shape is not None]
    if sprite := world.try_get(entity, Sprite):
        frame = sprite.frame and (sprite.frame.width, sprite.frame.height)
        width, height = sprite.size or frame or load_image(world.assets, sprite.image).size
        shapes.append(
            Box(abs(width * sprite.scale * sprite.scale_x), abs(height * sprite.scale * sprite.scale_y))
        )
    if text := world.try_get(entity, Text):
        shapes.append(Circle(text.size))
    return shapes or [DOT]


def _distance(shape: Shape, x: float, y: float, angle: float) -> float:
    """From a point to the shape. It is not above zero inside."""
    point = turned(x, y, -angle)
    return min(distance_outside(part.corners, part.radius, point) for part in shape._convex_parts())
