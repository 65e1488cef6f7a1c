"""The actions `boost` and `tween`."""

from typing import Any

from ecsgame.core.kinds import Count, Duration, EventName, Point
from ecsgame.core.parameters import Target
from ecsgame.core.simulation import Simulation
from ecsgame.features.tweens import boosts
from ecsgame.features.tweens import system as tweens
from ecsgame.features.tweens.easing import Ease
from ecsgame.geometry.shapes import Shape


def boost(
    world: Simulation,
    target: Target,
    *,
    duration: Duration,
    to: Any = None,
    by: float | Point | None = None,
    times: float | Point | None = None,
    shape: Shape | None = None,
    stack: bool = False,
    event: EventName | None = None,
) -> None:
    """For `duration`, sets a variable or field `to` a value or a shape, adds `by`, or multiplies by `times`.

    The same boost given again renews its time, unless it may `stack`. `event` is emitted when it wears off.
    """
    to = shape if to is None else target.check(to)
    boosts.boost(
        world, target.entity, target.path, duration=duration, to=to, by=by, times=times,
        stack=stack, event=event,
    )  # fmt: skip


def tween(
    world: Simulation,
    target: Target,
    *,
    to: Any = None,
    by: float | Point | None = None,
    start: Any = None,
    duration: Duration = 1,
    ease: Ease = "linear",
    delay: Duration = 0,
    repeat: bool | Count = False,
    yoyo: bool = False,
    event: EventName | None = None,
    despawn: bool = False,
) -> None:
    """Takes a variable or field smoothly `to` a value or `by` an amount. The other keys are as in Tween."""
    tweens.tween(
        world, target.entity, target.path, to=to, by=by, start=start, duration=duration, ease=ease,
        delay=delay, repeat=repeat, yoyo=yoyo, event=event, despawn=despawn,
    )  # fmt: skip
