"""A number, a pair or a colour, as the run of numbers that a tween blends."""

from typing import Any

from ecsgame.core.colors import rgba
from ecsgame.core.motion import Position, Velocity
from ecsgame.core.scalars import plain
from ecsgame.errors import InvalidValueError
from ecsgame.features.tweens.components import Tween
from ecsgame.features.tweens.properties import ANYTHING, Domain

Channels = tuple[float, ...]


def goal_of(tween: Tween, origin: Channels, domain: Domain) -> Channels:
    if tween.by is None:
        return channels_like(origin, tween.to, domain, "to")
    return tuple(a + b for a, b in zip(origin, channels_like(origin, tween.by, ANYTHING, "by"), strict=True))


def channels_like(model: Channels, value: Any, domain: Domain, what: str) -> Channels:
    channels = channels_of(value, domain, f"`{what}`")
    if len(channels) != len(model):
        wanted = "one number" if len(model) == 1 else f"{len(model)} numbers"
        raise InvalidValueError(f"`{what}` must be {wanted}, like the value that it changes, not {value!r}.")
    return channels


def channels_of(value: Any, domain: Domain, what: str) -> Channels:
    if type(value) in (float, int):
        return (float(value),)
    if domain.color and isinstance(value, str | tuple | list):
        return tuple(map(float, rgba(value if isinstance(value, str) else tuple(value))))
    numbers = [*map(plain, value if isinstance(value, tuple | list | Position | Velocity) else (value,))]
    if not numbers or not all(isinstance(it, int | float) and not isinstance(it, bool) for it in numbers):
        raise InvalidValueError(f"{what} is {value!r}, and a tween needs a number, a pair or a colour.")
    return tuple(map(float, numbers))
