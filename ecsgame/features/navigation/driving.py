"""What aiming, chasing and patrolling share: setting a velocity, and turning."""

from typing import Any

import cython

from ecsgame.features.sprites.components import Sprite

if not cython.compiled:
    from math import fabs, fmod

    from ecsgame.core.columns import VELOCITY, Columns
    from ecsgame.maths import atan2

    ACROSS, DOWN = 1, 2

DEGREES = cython.declare(cython.double, 57.29577951308232)


def axes_of(axes: Any) -> cython.int:
    if axes == "both":
        return ACROSS | DOWN
    return ACROSS if axes == "x" else DOWN if axes == "y" else ACROSS | DOWN


def drive(
    columns: Columns, slot: cython.Py_ssize_t, axes: cython.int, x: float, y: float, flipped: Sprite | None
) -> cython.int:
    """Sets the Velocity along `axes`, and faces the sprite that way."""
    if (x - x) + (y - y) != 0.0:
        raise ValueError(f"its speed, ({x}, {y}), is not finite")
    if axes & ACROSS:
        columns.velocity_x[slot] = x
    if axes & DOWN:
        columns.velocity_y[slot] = y
    columns.mark(slot, VELOCITY)
    # Rounding leaves a trace of sideways speed on an upright path.
    if flipped is not None and fabs(x) > 1e-6:
        flipped.flip_x = x < 0.0
    return 0


def bearing(x: float, y: float) -> float:
    """Degrees clockwise from up the screen."""
    return atan2(x, -y) * DEGREES


def turn_toward(heading: float, wanted: float, rate: Any, dt: float) -> float:
    """The turn to make on this tick, the short way round."""
    turn: float = fmod(wanted - heading + 180.0, 360.0)
    turn = (turn + 360.0 if turn < 0.0 else turn) - 180.0
    if rate is None:
        return turn
    most: float = rate
    return max(-most * dt, min(turn, most * dt))
