"""Curves from 0 to 1 that shape how a tween gets to its goal."""

from collections.abc import Callable
from math import cos, pi, sin
from typing import Literal, get_args

from ecsgame.errors import require_choice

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

# Makes "back" swing a tenth of the way past its end.
OVERSHOOT = 1.70158
# The centre and half the width of each hop of "bounce", in elevenths. Each is half as long as the last.
HOPS = ((0.5, 0.5), (2.0, 1.0), (5.0, 2.0), (11.0, 4.0))


def _bounce(time: float) -> float:
    return max((half * half - (11 * time - centre) ** 2) / 16 for centre, half in HOPS)


# The "in" form of each family. The others are made by turning it about.
CURVES: dict[str, Callable[[float], float]] = {
    "sine": lambda time: 1 - cos(time * pi / 2),
    "quad": lambda time: time * time,
    "cubic": lambda time: time * time * time,
    "back": lambda time: time * time * ((OVERSHOOT + 1) * time - OVERSHOOT),
    "elastic": lambda time: 2 ** (10 * (time - 1)) * sin(pi / 2 + (time - 1) * 2 * pi / 0.3),
    "bounce": _bounce,
}


def eased(ease: str, time: float) -> float:
    """How far along the way a tween is at `time`, which runs from 0 to 1. Both ends are exact."""
    require_choice("ease", ease, EASES)
    if ease == "linear" or not 0 < time < 1:
        return time
    form, _, family = ease.rpartition("_")
    curve = CURVES[family]
    if form == "in":
        return curve(time)
    if form == "out":
        return 1 - curve(1 - time)
    return curve(2 * time) / 2 if time < 0.5 else 1 - curve(2 - 2 * time) / 2
