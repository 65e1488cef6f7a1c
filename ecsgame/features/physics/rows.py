"""The columns of the body, shape and contact tables.

Compiled, a row is a pointer to the struct of the same fields in rows.pxd, and starts as zeros. A body or a
shape is stored in two halves, so that a pass over a large world streams only the first. Angles are in radians
but for those that mirror a Rotation.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

UNSET: Any = None


def _two(zero: Any) -> Any:
    return field(default_factory=lambda: [zero, zero])


@dataclass(slots=True, eq=False)
class BodyRow:
    """An entity with a Collider, a Body or both. With a Body it is `dynamic`, and else kinematic."""

    # Its Position as the last physics stage began.
    x: float = 0.0
    y: float = 0.0
    # Its path: `time` seconds into the tick, the centre of mass has moved `shift + travel * time` and turned
    # `turn + spin * time`. An impact changes all of them, and the path is then true from `clock` on.
    shift_x: float = 0.0
    shift_y: float = 0.0
    travel_x: float = 0.0
    travel_y: float = 0.0
    entity: int = 0
    solid_count: int = 0
    # Whether it moves in this tick or was changed. Two that are not cannot come to touch.
    lively: bool = False
    dynamic: bool = False
    awake: bool = False
    # Whether turning changes nothing: it is one circle, or has no shape.
    round: bool = False

    velocity_x: float = 0.0
    velocity_y: float = 0.0
    spin: float = 0.0
    turn: float = 0.0
    clock: float = 0.0
    # In degrees, as the last physics stage began.
    angle: float = 0.0
    acceleration_x: float = 0.0
    acceleration_y: float = 0.0

    gravity_scale: float = 0.0
    # Half its narrowest width.
    thickness: float = 0.0
    # Its place in this table, in the world's columns, and in the solver's.
    index: int = 0
    slot: int = 0
    solver_index: int = 0
    first_shape: int = 0
    # Its newest contact, as twice that one's row plus the side that this body is on. See `ContactRow.next`.
    first_edge: int = 0
    contact_count: int = 0
    deflections: int = 0
    # The island in which it sleeps, or 0.
    island: int = 0
    # Ticks since it was lively.
    idle: int = 0
    # Whether it has more to follow than gravity: damping, a force, an Acceleration or an edit.
    forced: bool = False
    # Whether it is sunk deep in something, and whether it has bends in `Tables.paths`.
    squeezed: bool = False
    bent: bool = False
    # Whether `rest`, the seconds for which it has been nearly still, is above 0.
    resting: bool = False
    # Whether it is a kinematic body with a speed.
    moving: bool = False
    # A character may be stopped, so nothing can count on its Velocity.
    is_character: bool = False
    has_parent: bool = False
    gone: bool = False

    # For the contacts stage: whether it must be swept, and where it began and ended the tick.
    fast: bool = False
    start_x: float = 0.0
    start_y: float = 0.0
    end_x: float = 0.0
    end_y: float = 0.0
    # How near a solid counts as touched. See `Space.record_move`.
    skin: float = 0.0
    # The size of the acceleration.
    pull: float = 0.0
    inverse_mass: float = 0.0
    inverse_inertia: float = 0.0

    # The second half. From the Position to the centre of mass, in the world.
    arm_x: float = 0.0
    arm_y: float = 0.0
    joint_count: int = 0
    # Its place among the active bodies, or -1 in the static set.
    active_index: int = 0
    # From its Position to its farthest point.
    reach: float = 0.0
    # Of `turned_to`, in degrees, which is also the angle that its shapes' bounds are for.
    cosine: float = 0.0
    sine: float = 0.0
    turned_to: float = 0.0
    # A hash of the settings that bear on its contacts, now and as the last physics stage began.
    settings: float = 0.0
    stepped_settings: float = 0.0
    # `arm`, before it is turned.
    centre_x: float = 0.0
    centre_y: float = 0.0
    rest: float = 0.0
    # What its components hold while listeners run, so that their writes can be told from ours.
    seen_x: float = 0.0
    seen_y: float = 0.0
    seen_spin: float = 0.0
    first_spin: float = 0.0


@dataclass(slots=True, eq=False)
class ShapeRow:
    """One convex `part` of a body's Collider. Its outline is in `Tables.outlines`."""

    body: BodyRow = UNSET
    # Its bounds, from the body's Position, and a radius about that which holds it however the body turns.
    left: float = 0.0
    top: float = 0.0
    right: float = 0.0
    bottom: float = 0.0
    radius: float = 0.0
    index: int = 0
    group: int = 0
    # The next shape of the same body, or 0.
    next: int = 0
    # Whether it is a circle on its body's centre of mass.
    round: bool = False

    # The second half.
    friction: float = 0.0
    restitution: float = 0.0
    surface_speed: float = 0.0
    thickness: float = 0.0
    category: int = 0
    collision: int = 0
    contact: int = 0
    part: int = 0
    # How many new contacts are queued for it, while heaps are looked for.
    crowd: int = 0
    sensor: bool = False
    one_way: bool = False


@dataclass(slots=True, eq=False)
class ContactRow:
    """Two shapes that touch. `a` has the lower entity id, and the normal points from it to `b`."""

    a: ShapeRow = UNSET
    b: ShapeRow = UNSET
    body_a: BodyRow = UNSET
    body_b: BodyRow = UNSET
    index: int = 0
    next_in_bucket: int = 0
    # A `solid` contact pushes, and any other is only reported. `ignored` lasts until the pair separates.
    solid: bool = False
    ignored: bool = False
    skipped: bool = False
    # Whether it is ignored because a `begin` returned False, which holds for every shape of the two bodies.
    vetoed: bool = False
    ended: bool = False
    moves_a: bool = False
    moves_b: bool = False
    # In this tick.
    impacts: int = 0
    # Of points.
    count: int = 0
    # Whether a listener has heard its begin, as of this `version` of the listeners.
    heard: bool = False
    version: int = 0
    # For one that is not solid: its place among those, and whether this tick has found it touching.
    overlap_index: int = 0
    seen: bool = False
    normal_x: float = 0.0
    normal_y: float = 0.0
    # Within a tick a point's separation is linear in the two paths. This is its value before any motion,
    # and a lever is what a radian of turn adds to it. A tangent lever is the same along the surface.
    separation: list[float] = _two(0.0)
    lever_a: list[float] = _two(0.0)
    lever_b: list[float] = _two(0.0)
    tangent_lever_a: float = 0.0
    tangent_lever_b: float = 0.0
    # Those of the last sub-step, from which the next tick is warm started, and the sum over the tick.
    normal_impulse: list[float] = _two(0.0)
    tangent_impulse: float = 0.0
    total_impulse: float = 0.0
    friction: float = 0.0
    restitution: float = 0.0
    surface_speed: float = 0.0
    # Whether the points may be recycled, and what they were worked out from: the centre of mass and the angle
    # of a and of b, the sum of their settings, and the separations then.
    recyclable: bool = False
    found_x: list[float] = _two(0.0)
    found_y: list[float] = _two(0.0)
    found_angle: list[float] = _two(0.0)
    found_settings: float = 0.0
    found_separation: list[float] = _two(0.0)
    point_x: list[float] = _two(0.0)
    point_y: list[float] = _two(0.0)
    feature: list[int] = _two(0)
    # Each body's contacts form a chain of edges. These are this one's neighbours in a's chain and in b's.
    next: list[int] = _two(0)
    previous: list[int] = _two(0)
