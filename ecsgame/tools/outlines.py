"""Drawing what is otherwise unseen: colliders, joints, velocities and contacts."""

from contextlib import suppress
from itertools import islice
from math import hypot, isfinite

from ecsgame.core.faults import BAD_DATA
from ecsgame.core.motion import Position, Velocity
from ecsgame.core.view import View
from ecsgame.features.characters.components import Character
from ecsgame.features.joints.components import JOINTS
from ecsgame.features.joints.placing import anchors_of, pose_of
from ecsgame.features.physics.components import Body, Collider
from ecsgame.features.sprites.components import Background
from ecsgame.features.sprites.figure_painter import draw_shape
from ecsgame.render.batch import Batch, faded, packed
from ecsgame.render.layers import Hud
from ecsgame.render.projection import area_of
from ecsgame.tools.panels import AMBER, BLUE, DIM, GREEN, RED
from ecsgame.tools.picking import angle_of, shapes_of, views_of
from ecsgame.world import World

OBSTACLE, BODY, ASLEEP, SENSOR, CONTACT, SPEED = BLUE, GREEN, DIM, AMBER, RED, packed("#ffffffb0")
JOINT = packed("#ff7ae6")
# Laid over the game, since thin lines are lost on a bright one.
SHADE = packed("#05071470")
# Of each sort. More would be slow to draw, and could not be told apart.
MOST_DRAWN = 2000
# A velocity's arrow reaches where the entity will be this many seconds on.
ARROW_TIME = 0.2


def paint_outlines(world: World, batch: Batch, scale: float) -> None:
    """`scale` is screen pixels to a pixel of the view."""
    batch.cover(SHADE)
    for view in world.views:
        _look_through(batch, view, scale)
        _paint_physics(world, batch)
    batch.begin_pass()


def _look_through(batch: Batch, view: View, scale: float) -> None:
    batch.begin_pass(area_of(view, scale), angle=-view.angle)
    batch.look(view.left, view.top, scale * view.zoom)


def _paint_physics(world: World, batch: Batch) -> None:
    pixel = 1 / batch.scale
    # A wrong value is for the next tick to report, with its entity.
    with suppress(*BAD_DATA):
        _paint_colliders(world, batch, pixel)
    with suppress(*BAD_DATA):
        _paint_joints(world, batch, pixel)
    with suppress(*BAD_DATA):
        _paint_velocities(world, batch, pixel)
    with suppress(*BAD_DATA):
        for contact in world.contacts()[:MOST_DRAWN]:
            across, down = contact.normal
            for x, y in contact.points:
                batch.line(x, y, x + 9 * pixel * across, y + 9 * pixel * down, 1.2 * pixel, CONTACT)
                batch.circle(x, y, 2.6 * pixel, CONTACT)


def paint_chosen(world: World, entity: int, batch: Batch, scale: float, color: int) -> None:
    with suppress(*BAD_DATA):
        x, y = world.get(entity, Position)
        for view in views_of(world, entity):
            _look_through(batch, view, scale)
            shape, angle = shapes_of(world, entity)[0], angle_of(world, entity)
            fill = color if shape.radius == 0 and len(shape.corners) == 2 else faded(color, 0.3)
            draw_shape(batch, shape, x, y, angle, fill, color, 3 / batch.scale)
    batch.begin_pass()


def _paint_colliders(world: World, batch: Batch, pixel: float) -> None:
    seen = (
        (entity, position, collider)
        for entity, (position, collider) in world.query(Position, Collider)
        if batch.sees(position.x, position.y, collider.shape.reach)
    )
    for entity, position, collider in islice(seen, MOST_DRAWN):
        body = world.try_get(entity, Body)
        moves = body is not None or world.has(entity, Character)
        color = SENSOR if collider.sensor else ASLEEP if body and body.asleep else BODY if moves else OBSTACLE
        angle = angle_of(world, entity)
        draw_shape(batch, collider.shape, position.x, position.y, angle, 0, color, 1.5 * pixel)


def _paint_joints(world: World, batch: Batch, pixel: float) -> None:
    """A ring at each anchor, a line between the two, and a faint one to each body."""
    drawn = 0
    for joint in (joint for kind in JOINTS for _, (joint,) in world.query(kind) if joint.bodies):
        poses = [pose_of(world, body) for body in joint.bodies]
        start, end = anchors_of(joint, *poses)
        if drawn < MOST_DRAWN and batch.sees(*start, hypot(end[0] - start[0], end[1] - start[1])):
            drawn += 1
            batch.line(*start, *end, 1.5 * pixel, JOINT)
            for body, pose, (x, y) in zip(joint.bodies, poses, (start, end), strict=True):
                if body:
                    batch.line(pose[0], pose[1], x, y, pixel, faded(JOINT, 0.5))
                batch.circle(x, y, 3.5 * pixel, 0, JOINT, 1.5 * pixel)


def _paint_velocities(world: World, batch: Batch, pixel: float) -> None:
    seen = (
        (position.x, position.y, velocity.x * ARROW_TIME, velocity.y * ARROW_TIME)
        for _, (position, velocity) in world.query(Position, Velocity, without=(Background, Hud))
        if batch.sees(position.x, position.y, 0.0)
    )
    for x, y, across, down in islice(seen, MOST_DRAWN):
        length = hypot(across, down)
        if length > 3 * pixel and isfinite(length):
            tip_x, tip_y = x + across, y + down
            batch.line(x, y, tip_x, tip_y, 1.2 * pixel, SPEED)
            back_x, back_y = (side * min(6 * pixel / length, 0.5) for side in (across, down))
            for side in (-0.6, 0.6):
                barb = (tip_x - back_x - side * back_y, tip_y - back_y + side * back_x)
                batch.line(tip_x, tip_y, *barb, 1.2 * pixel, SPEED)
