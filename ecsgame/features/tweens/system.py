"""Runs tweens."""

from collections.abc import Callable, Iterable
from typing import Any

from ecsgame.core.colors import rgba
from ecsgame.core.durations import Ticks
from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.kinds import Duration, Point
from ecsgame.core.scalars import plain
from ecsgame.core.schedule import COUNTING, System
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError
from ecsgame.features.tweens.boosts import BoostSystem
from ecsgame.features.tweens.components import Tween, Tweens
from ecsgame.features.tweens.easing import Ease, eased
from ecsgame.features.tweens.properties import ANYTHING, Domain, Property

Channels = tuple[float, ...]
# A number, a pair of numbers or a colour.
Blendable = float | Channels | str


def tween(
    world: Simulation,
    entity: int | None,
    path: str,
    *,
    to: Blendable | None = None,
    by: float | Point | None = None,
    start: Blendable | None = None,
    duration: Duration = 1,
    ease: Ease = "linear",
    delay: Duration = 0,
    repeat: bool | int = False,
    yoyo: bool = False,
    event: str | None = None,
    despawn: bool = False,
) -> None:
    """Starts a Tween beside any that the entity has. With no entity, `path` names a variable."""
    if entity is not None and not world.alive(entity):
        return
    started = Tween(
        path, to=to, by=by, start=start, duration=duration, ease=ease, delay=delay,
        repeat=repeat, yoyo=yoyo, event=event, despawn=despawn,
    )  # fmt: skip
    slot = Property(world, entity, path)
    # Tried now, so that a mistake is raised where it was made.
    _goal(started, _channels(slot.read(), slot.domain, path), slot.domain)
    world.ticks(duration), world.ticks(delay)
    if entity is None:
        world.system(TweenSystem).of_variables.append(started)
    elif tweens := world.try_get(entity, Tweens):
        tweens.items.append(started)
    else:
        world.add(entity, Tweens([started]))


class TweenSystem(System):
    """Advances each tween. One that sets out takes over from any other that is changing the same value."""

    stage = "late"

    def attach(self, world: Simulation) -> None:
        self.of_variables: list[Tween] = []
        self.boosts: BoostSystem | None = None
        world.on("end", lambda _: self._finish_variables())

    def extra_stages(self) -> Iterable[tuple[str, Callable[[float], None]]]:
        return [(COUNTING, self._count)]

    def process(self, dt: float) -> None:
        world = self.world
        if not self.of_variables and world._store.kinds.keys().isdisjoint((Tween, Tweens)):
            return
        if self.boosts is None:
            self.boosts = next((it for it in world._schedule.processors if type(it) is BoostSystem), None)
        self._run(None, self.of_variables)
        for entity in sorted({entity for kind in (Tween, Tweens) for entity, _ in world.query(kind)}):
            own, several = world.try_get(entity, Tween), world.try_get(entity, Tweens)
            items = _items(entity, several) if several else []
            running = [own, *items] if own else list(items)
            try:
                self._run(entity, running)
            finally:
                if own and not (running and running[0] is own):
                    world.remove(entity, Tween)
                if several:
                    several.items = [other for other in running if other is not own]
                    if not several.items:
                        world.remove(entity, Tweens)

    def save_state(self) -> Any:
        return list(self.of_variables) or None

    def load_state(self, state: list[Tween] | None) -> None:
        self.of_variables = state or []

    def _count(self, dt: float) -> None:
        world, running = self.world, list(self.of_variables)
        if not world._store.kinds.keys().isdisjoint((Tween, Tweens)):
            running += [own for _, (own,) in world.query(Tween)]
            for entity, (several,) in world.query(Tweens):
                running += _items(entity, several)
        for current in running:
            # Any other is reported when the tween runs.
            if isinstance(current.elapsed, int | float):
                current.elapsed += 1

    def _finish_variables(self) -> None:
        """A variable of the game outlives the scene, and must not be left halfway."""
        for running in self.of_variables:
            running.delay, running.duration, running.elapsed, running.event = 0, 0, 1, None
        self._run(None, self.of_variables)

    def _run(self, entity: int | None, running: list[Tween]) -> None:
        """Drops from `running` the tweens that end, are taken over or turn out to be wrong."""
        for current in list(running):
            if id(current) not in map(id, running):
                continue
            goes_on = False
            try:
                goes_on = self._advance(Property(self.world, entity, current.path), current, running)
            except BAD_DATA as error:
                place = "" if entity is None else f"entity {entity}: "
                cause = str(error).removeprefix(place)
                raise InvalidValueError(f"{place}the tween of {current.path}: {cause}") from None
            finally:
                if not goes_on:
                    running[:] = [other for other in running if other is not current]

    def _advance(self, slot: Property, current: Tween, running: list[Tween]) -> bool:
        world = self.world
        if current.origin and not slot.exists():
            return False
        played = current.elapsed - world.ticks(current.delay)
        # One that began in this tick sets out at once, so that its `start` is the first value to be seen.
        if played < 0 or (played == 0 and current.elapsed):
            return True
        value, domain = self.boosts.read_beneath(slot) if self.boosts else slot.read(), slot.domain
        now = _channels(value, domain, slot.path)
        if not current.origin:
            _set_out(current, now, domain, running)
        elif current.by is not None and now != current.written:
            # Whatever else moves the value, such as a Velocity, adds to a relative tween.
            moved = zip(current.origin, now, current.written, strict=True)
            current.origin = tuple(origin + (new - old) for origin, new, old in moved)
            current.goal = ()
        current.goal = current.goal or _goal(current, current.origin, domain)
        time, ended = _time(current, played, world.ticks(current.duration))
        share = eased(current.ease, time)
        ends = zip(current.origin, current.goal, strict=True)
        blend = [domain.fit(b if share == 1 else a + (b - a) * share) for a, b in ends]
        if ended and not slot.is_field:
            # A variable may be used as a count or an index again.
            blend = [int(it) if it == int(it) and abs(it) < 2**53 else it for it in blend]
        value = tuple(blend) if len(blend) > 1 else blend[0]
        if self.boosts:
            self.boosts.write_beneath(slot, value)
        else:
            slot.write(value)
        current.written = tuple(map(float, blend))
        if ended and current.event:
            world.emit(current.event, slot.entity)
        if ended and current.despawn and slot.entity is not None:
            world.despawn(slot.entity)
        return not ended


def _items(entity: int, several: Tweens) -> list[Tween]:
    items = several.items
    if not (isinstance(items, list | tuple) and all(type(item) is Tween for item in items)):
        raise fault(entity, "the items of its Tweens must be a list of Tween", repr(items))
    return items


def _set_out(current: Tween, now: Channels, domain: Domain, running: list[Tween]) -> None:
    for rival in [other for other in running if other.origin and other.path == current.path]:
        if rival.by is not None and current.by is not None and not (rival.yoyo and current.yoyo):
            continue
        running[:] = [other for other in running if other is not rival]
        if rival.yoyo and current.yoyo:
            # A pulse that is set off again halfway must still come back to the value at rest.
            now = rival.origin
    current.origin = now if current.start is None else _like(now, current.start, domain, "start")
    current.goal = _goal(current, current.origin, domain)


def _time(current: Tween, played: Ticks, length: Ticks) -> tuple[float, bool]:
    """How far along the way it is, before easing, and whether that is the end."""
    cycle = 2 * length if current.yoyo else length
    if not cycle or (current.repeat is not True and played >= cycle * (current.repeat + 1)):
        return (0.0 if current.yoyo else 1.0), played > 0
    time = float((played % cycle or min(played, cycle)) / length)
    return (2 - time if time > 1 else time), False


def _goal(current: Tween, origin: Channels, domain: Domain) -> Channels:
    if current.by is None:
        return _like(origin, current.to, domain, "to")
    return tuple(a + b for a, b in zip(origin, _like(origin, current.by, ANYTHING, "by"), strict=True))


def _like(model: Channels, value: Any, domain: Domain, what: str) -> Channels:
    channels = _channels(value, domain, f"`{what}`")
    if len(channels) != len(model):
        wanted = "one number" if len(model) == 1 else f"{len(model)} numbers"
        raise InvalidValueError(f"`{what}` must be {wanted}, like the value that it changes, not {value!r}.")
    return channels


def _channels(value: Any, domain: Domain, what: str) -> Channels:
    if type(value) is float:
        return (value,)
    if domain.color and isinstance(value, str | tuple | list):
        return tuple(map(float, rgba(value if isinstance(value, str) else tuple(value))))
    numbers = [*map(plain, value if isinstance(value, tuple | list) else (value,))]
    if not numbers or not all(isinstance(it, int | float) and not isinstance(it, bool) for it in numbers):
        raise InvalidValueError(f"{what} is {value!r}, and a tween needs a number, a pair or a colour.")
    return tuple(map(float, numbers))
