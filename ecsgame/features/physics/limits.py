# cython: infer_types=True
"""What physics refuses, and the words in which it does."""

from math import pi
from typing import Any

import cython

from ecsgame.errors import EcsGameError, InvalidValueError
from ecsgame.features.physics.components import Collider
from ecsgame.geometry.shapes import Shape

if not cython.compiled:
    from math import fabs

# Pixels, or pixels a second. Beyond this a double no longer resolves a pixel.
FARTHEST = 1e15
LIGHTEST = 1e-12
# Friction and restitution. Far above any use, and low enough that no product overflows.
MOST_MATERIAL = 1e3
# For each of two shapes that touch. The work of a heap grows with the square of its size.
MOST_CONTACTS = 500
ALL_BITS = 0xFFFFFFFF
# Pixels. Two lines or points get a skin this thick, or resting on one would put them on its far side.
HAIRLINE = 0.1
RADIANS = pi / 180.0
# What reading a field as a number can raise.
NO_NUMBER = (TypeError, ValueError, OverflowError)


def check_pose(entity: cython.longlong, x: float, y: float, angle: float) -> None:
    if not (fabs(x) <= FARTHEST and fabs(y) <= FARTHEST and fabs(angle) <= FARTHEST):
        raise InvalidValueError(
            f"entity {entity} is at ({x:g}, {y:g}) with an angle of {angle:g}, where it cannot "
            f"collide. Keep its Position and Rotation finite and within {FARTHEST:g}."
        )


def check_collider(entity: cython.longlong, collider: Collider) -> None:
    if not isinstance(collider.shape, Shape):
        raise InvalidValueError(
            f"entity {entity} has a Collider whose shape is {collider.shape!r}. "
            "Give it a Circle, Box, Segment or Polygon."
        )
    if not (0 <= collider.friction <= MOST_MATERIAL and 0 <= collider.restitution <= MOST_MATERIAL):
        raise InvalidValueError(
            f"entity {entity} has a Collider with friction {collider.friction:g} and restitution "
            f"{collider.restitution:g}. Keep each from 0 to {MOST_MATERIAL:g}."
        )
    if not fabs(collider.surface_speed) <= FARTHEST:
        raise InvalidValueError(f"entity {entity} has a Collider whose surface_speed is not finite.")
    lowest: cython.longlong = min(collider.category, collider.collision, collider.contact)
    if lowest < -ALL_BITS - 1 or max(collider.category, collider.collision, collider.contact) > ALL_BITS:
        raise InvalidValueError(f"entity {entity} has a mask of more than 32 bits in {collider}.")


def wrong_type(entity: cython.longlong, error: Any) -> Any:
    if isinstance(error, EcsGameError):
        return error
    return InvalidValueError(f"entity {entity} has a field of the wrong type: {error}.")


def too_crowded(a: cython.longlong, b: cython.longlong) -> Any:
    return EcsGameError(
        f"entities {a} and {b} are past the limit of {MOST_CONTACTS} colliders in one "
        "place. Spread them out, or look for something that spawns without end."
    )
