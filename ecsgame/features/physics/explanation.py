"""Says in words why two entities do or do not collide."""

from itertools import product
from math import inf, radians

from ecsgame.core.motion import Position, Rotation
from ecsgame.core.simulation import Simulation
from ecsgame.features.physics.components import Body, Collider
from ecsgame.features.physics.family import body_of_limb, descends
from ecsgame.features.physics.space import Space
from ecsgame.geometry.gap import Gap
from ecsgame.geometry.outline import solid_of
from ecsgame.maths import cos, sin

ALL_BITS = 0xFFFFFFFF


def explain_pair(space: Space, a: int, b: int) -> str:
    """One sentence a line: where they are, who pushes whom, and who is told."""
    world = space.world
    if a == b:
        return "An entity never collides with itself."
    for entity in (a, b):
        if not world.alive(entity):
            return f"Entity {entity} is not alive."
        for kind in (Position, Collider):
            if not world.has(entity, kind):
                return f"Entity {entity} has no {kind.__name__}, so it collides with nothing."
    space.index.refresh()  # which names a wrong value
    lines = [_place(world, a, b), _push(space, a, b), _push(space, b, a), _report(space, a, b)]
    if space.ignores(a, b):
        lines.append("They pass through until they separate: one is one-way, or a begin returned False.")
    return "\n".join(lines)


def _place(world: Simulation, a: int, b: int) -> str:
    gap, distance = Gap(), inf
    for outlines in product(*(solid_of(world.get(entity, Collider).shape).outlines for entity in (a, b))):
        for hull, outline, entity in zip((gap.a, gap.b), outlines, (a, b), strict=True):
            position, rotation = world.get(entity, Position), world.try_get(entity, Rotation)
            angle = radians(rotation.angle) if rotation else 0.0
            hull.place(outline, position.x, position.y, cos(angle), sin(angle))
        distance = min(distance, gap.measure())
    if abs(distance) < 0.005:
        return f"{a} and {b} touch."
    return (
        f"{a} and {b} are {distance:.2f} px apart."
        if distance > 0
        else f"{a} and {b} overlap by {-distance:.2f} px."
    )


def _push(space: Space, pushed: int, pusher: int) -> str:
    world = space.world
    own, other = world.get(pushed, Collider), world.get(pusher, Collider)
    masks = f"its collision mask {_bits(own.collision)}"
    category = f"{pusher}'s category {_bits(other.category)}"
    if own.sensor or other.sensor:
        reason = f"{pushed if own.sensor else pusher} is a sensor"
    elif not world.has(pushed, Body):
        reason = "it has no Body"
    elif descends(world, pusher, pushed):
        reason = f"it carries {pusher}"
    elif body_of_limb(world._store.entities, pusher):
        reason = f"{pusher} is part of its parent's body, which does the pushing"
    elif space.joints.holds_apart(pushed, pusher):
        reason = "a joint between them does not `collide`"
    elif not own.collision & other.category & ALL_BITS:
        reason = f"{masks} has no bit of {category}"
    else:
        return f"{pushed} is pushed by {pusher}{' from above' * other.one_way}: {masks} matches {category}."
    return f"{pushed} is not pushed by {pusher}: {reason}."


def _report(space: Space, a: int, b: int) -> str:
    first, second = (space.world.get(entity, Collider).contact for entity in (a, b))
    masks = f"their contact masks {_bits(first)} and {_bits(second)}"
    tags_a, tags_b = space.world.tags(a), space.world.tags(b)
    if first & second & ALL_BITS:
        return f"They are reported: {masks} share a bit."
    for one, other in sorted(space.listeners.audiences.tag_pairs):
        if (one in tags_a and other in tags_b) or (one in tags_b and other in tags_a):
            return f"They are reported: a rule or listener asks for {one} with {other}."
    return f"They are not reported: {masks} share no bit, and no rule or listener names their tags."


def _bits(mask: int) -> str:
    return f"0x{mask & ALL_BITS:X}"
