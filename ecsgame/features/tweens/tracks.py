"""What a running tween would otherwise work out on every tick: its property, its times and its curve."""

from math import lcm
from typing import Any

import cython

from ecsgame.features.tweens.components import Tween
from ecsgame.features.tweens.easing import number_of
from ecsgame.features.tweens.properties import Property

if not cython.compiled:
    from math import fmod

    from ecsgame.features.tweens.easing import shaped

    rint = round


class Track:
    """It holds no state of the game, and is made again whenever it no longer `fits` its tween.

    `wait`, `length` and `tick` are in a unit that makes all three whole, so that a tween ends on time.
    """

    def __init__(self, world: Any, entity: Any, tween: Tween) -> None:
        self.path, self.duration, self.delay, self.ease = tween.path, tween.duration, tween.delay, tween.ease
        self.entity = entity
        self.property = found = Property(world, entity, tween.path)
        self.component = found.component if found.is_field else None
        self.kind, self.name, self.key = type(found.component), found.name, (entity, found.path)
        self.low, self.high, self.whole = (
            float(found.domain.low),
            float(found.domain.high),
            found.domain.whole,
        )
        wait, length = world.ticks(tween.delay), world.ticks(tween.duration)
        tick = lcm(wait.denominator, length.denominator)
        self.tick, self.wait, self.length = float(tick), float(wait * tick), float(length * tick)
        self.curve = number_of(tween.ease)
        self.ended = False

    def fits(self, tween: Tween, entity: Any, components: dict[Any, Any]) -> bool:
        if not (
            self.path is tween.path
            and self.duration is tween.duration
            and self.delay is tween.delay
            and self.ease is tween.ease
        ):
            return False
        if self.component is None:
            return bool(self.entity == entity and not self.property.owner)
        return components.get(self.kind) is self.component and (
            self.entity is entity or self.entity == entity
        )

    def is_due(self, tween: Tween) -> bool:
        """One that began in this tick sets out at once, so that its `start` is the first value to be seen."""
        played: float = tween.elapsed * self.tick - self.wait
        return played > 0.0 or (played == 0.0 and not tween.elapsed)

    def share(self, tween: Tween) -> float:
        """How far along the way it is. Sets `ended`."""
        played: float = tween.elapsed * self.tick - self.wait
        cycle: float = 2.0 * self.length if tween.yoyo else self.length
        self.ended = not cycle
        if cycle and tween.repeat is not True:
            repeats: float = 0.0
            if tween.repeat is not False:
                repeats = tween.repeat
            self.ended = played >= cycle * (repeats + 1.0)
        if self.ended:
            self.ended = played > 0.0
            return 0.0 if tween.yoyo else 1.0
        time: float = (played if played <= cycle else fmod(played, cycle) or cycle) / self.length
        return shaped(self.curve, 2.0 - time if time > 1.0 else time)

    def blend(self, tween: Tween, share: float) -> Any:
        """The value at a `share` of the way, whose channels it also leaves in `written`."""
        i: cython.Py_ssize_t
        origin, goal = tween.origin, tween.goal
        if len(origin) != len(goal):
            raise ValueError("its origin and its goal differ in length")
        if len(origin) == 1:
            value: Any = self._between(origin[0], goal[0], share)
            tween.written = (value,)
            return int(value) if self.whole or self._is_count(value) else value
        numbers: list[Any] = [0.0] * len(origin)
        for i in range(len(numbers)):
            numbers[i] = self._between(origin[i], goal[i], share)
        tween.written = tuple(numbers)
        for i in range(len(numbers)):
            if self.whole or self._is_count(numbers[i]):
                numbers[i] = int(numbers[i])
        return tuple(numbers)

    def _between(self, origin: float, goal: float, share: float) -> float:
        number: float = goal if share == 1.0 else origin + (goal - origin) * share
        if number - number != 0.0:
            raise ValueError(f"the result, {number}, is not a finite number.")
        number = self.low if number < self.low else self.high if number > self.high else number
        return rint(number) + 0.0 if self.whole else number

    def _is_count(self, number: float) -> bool:
        """A variable may be used as a count or an index again once its tween has ended."""
        return self.ended and self.component is None and number == rint(number) and abs(number) < 2.0**53
