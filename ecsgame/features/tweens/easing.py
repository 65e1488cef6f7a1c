"""Curves from 0 to 1 that shape how a tween gets to its goal."""

from typing import Literal, get_args

import cython

from ecsgame.errors import require_choice

if not cython.compiled:
    from ecsgame.maths import cos, exp, sin

Ease = Literal[
    "linear",
    "in_sine", "out_sine", "in_out_sine",
    "in_quad", "out_quad", "in_out_quad",
    "in_cubic", "out_cubic", "in_out_cubic",
    "in_back", "out_back", "in_out_back",
    "in_elastic", "out_elastic", "in_out_elastic",
    "in_bounce", "out_bounce", "in_out_bounce",
]  # fmt: skip
EASES = get_args(Ease)

PI = cython.declare(cython.double, 3.141592653589793)
# Makes "back" swing a tenth of the way past its end.
OVERSHOOT = cython.declare(cython.double, 1.70158)


def eased(ease: str, time: float) -> float:
    """How far along the way a tween is at `time`, which runs from 0 to 1. Both ends are exact."""
    return shaped(number_of(ease), time)


def number_of(ease: object) -> int:
    require_choice("ease", ease, EASES)
    return EASES.index(ease)


def shaped(number: cython.int, time: float) -> float:
    """`eased`, by the ease's place in EASES: after "linear", each family's in, out and in_out."""
    if number == 0 or not 0.0 < time < 1.0:
        return time
    family: cython.int = (number - 1) // 3
    form: cython.int = (number - 1) % 3
    if form == 0:
        return _in(family, time)
    if form == 1:
        return 1.0 - _in(family, 1.0 - time)
    return _in(family, 2.0 * time) / 2.0 if time < 0.5 else 1.0 - _in(family, 2.0 - 2.0 * time) / 2.0


@cython.cfunc
@cython.exceptval(check=False)
def _in(family: cython.int, time: float) -> float:
    if family == 0:  # sine
        return 1.0 - cos(time * PI / 2.0)
    if family == 1:  # quad
        return time * time
    if family == 2:  # cubic
        return time * time * time
    if family == 3:  # back
        return time * time * ((OVERSHOOT + 1.0) * time - OVERSHOOT)
    if family == 4:  # elastic: the swing doubles ten times
        return exp(10.0 * 0.6931471805599453 * (time - 1.0)) * sin(PI / 2.0 + (time - 1.0) * 2.0 * PI / 0.3)
    # Each hop of a bounce is twice as long as the last.
    return max(_hop(0.5, 0.5, time), _hop(2.0, 1.0, time), _hop(5.0, 2.0, time), _hop(11.0, 4.0, time))


@cython.cfunc
@cython.exceptval(check=False)
def _hop(centre: float, half: float, time: float) -> float:
    """Its centre and half its width are in elevenths."""
    off: float = 11.0 * time - centre
    return (half * half - off * off) / 16.0
