"""Timed changes that undo themselves, as power-ups need."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import ceil, inf
from typing import Any, Literal

from ecsgame.core.durations import is_duration_text
from ecsgame.core.faults import BAD_DATA
from ecsgame.core.kinds import Duration, Point
from ecsgame.core.scalars import plain
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError
from ecsgame.features.tweens.properties import ANYTHING, Domain, Property
from ecsgame.geometry.compound import Compound
from ecsgame.geometry.shapes import Box, Circle, Polygon, Segment, Shape


def boost(
    world: Simulation,
    entity: int | None,
    path: str,
    *,
    duration: Duration,
    to: Any = None,
    by: float | Point | None = None,
    times: float | Point | None = None,
    stack: bool = False,
    event: str | None = None,
) -> None:
    """Sets the value at `path` `to` another, adds `by` or multiplies it by `times`, for `duration`.

    With no entity, `path` names a variable. The same boost given again renews its time, unless it may
    `stack`. `event` is emitted when it wears off.
    """
    given = {
        how: plain(amount) for how, amount in (("to", to), ("by", by), ("times", times)) if amount is not None
    }
    if len(given) != 1:
        raise InvalidValueError(f"the boost of {path} needs exactly one of `to`, `by` and `times`.")
    if entity is None or world.alive(entity):
        how, amount = given.popitem()
        change = Change(how, amount, world.tick + ceil(world.ticks(duration)), event)
        world.system(BoostSystem).start(Property(world, entity, path), change, stack)


@dataclass
class Change:
    how: str
    amount: Any
    last_tick: int
    event: str | None

    @property
    def spent(self) -> bool:
        """One whose value the game has set changes nothing more, and only waits to emit its event."""
        return self.amount is None


SavedChange = tuple[Literal["to", "by", "times"], Any, int, str | None]


@dataclass
class Boosted:
    """One value. It is always worked out afresh from `base`, so its changes may end in any order."""

    base: Any
    written: Any
    changes: list[Change] = field(default_factory=list)


class BoostSystem(System):
    """Undoes each boost when its time is up, and those of variables when the scene ends."""

    stage = "late"
    _works_on = ("boosted",)

    def attach(self, world: Simulation) -> None:
        self.boosted: dict[tuple[int | None, str], Boosted] = {}
        world.vars.modifiers.append(self)
        # Before the scene's own listeners, and again for any boost that they begin.
        for priority in (0, inf):
            world.on("end", lambda _: self._undo(None), priority=priority)
        world.on("carried_out", lambda event: self._undo(event.entity), priority=inf)

    def modifies(self, name: str) -> bool:
        return (None, name) in self.boosted

    def unmodified(self, name: str, value: Any) -> Any:
        return _unboosted(value, self.boosted[None, name], ANYTHING)

    def release(self, entity: int | None, path: str) -> None:
        if boosted := self.boosted.get((entity, path)):
            boosted.changes = [replace(it, amount=None) for it in boosted.changes]

    def start(self, slot: Property, change: Change, stack: bool) -> None:
        value = slot.read()
        boosted = self.boosted.get((slot.entity, slot.path)) or Boosted(value, value)
        changes = [*boosted.changes, change]
        for same in () if stack else boosted.changes:
            if same.how == change.how and (
                same.event == change.event if same.spent else same.amount == change.amount
            ):
                change.last_tick = max(change.last_tick, same.last_tick)
                changes = [other for other in changes if other is not same]
        self._apply(slot, boosted, changes)

    def read_beneath(self, slot: Property) -> Any:
        """The value as it would be without its boosts."""
        now, boosted = slot.read(), self.boosted.get((slot.entity, slot.path))
        return now if boosted is None else _unboosted(now, boosted, slot.domain)

    def write_beneath(self, slot: Property, value: Any) -> None:
        slot.write(value)
        if boosted := self.boosted.get((slot.entity, slot.path)):
            self._apply(slot, Boosted(value, slot.read()), boosted.changes)

    def process(self, dt: float) -> None:
        tick = self.world.tick
        for (entity, path), boosted in list(self.boosted.items()):
            ended = [change for change in boosted.changes if change.last_tick <= tick]
            if ended or not (entity is None or self.world.alive(entity)):
                del self.boosted[entity, path]
                slot = Property(self.world, entity, path)
                if slot.exists():
                    self._apply(slot, boosted, [it for it in boosted.changes if it.last_tick > tick])
                    for change in ended:
                        if change.event:
                            self.world.emit(change.event, entity)

    def save_state(self) -> Any:
        return [
            (*key, it.base, it.written, [tuple(vars(change).values()) for change in it.changes])
            for key, it in self.boosted.items()
        ] or None

    def load_state(self, state: list[tuple[int | None, str, Any, Any, list[SavedChange]]] | None) -> None:
        self.boosted = {
            (entity, path): Boosted(base, written, [Change(*it) for it in changes])
            for entity, path, base, written, changes in state or ()
        }

    def _undo(self, owner: int | None) -> None:
        """Ends the boosts of one entity, or those of the variables."""
        for (entity, path), boosted in list(self.boosted.items()):
            if entity == owner and (value := Property(self.world, entity, path)).exists():
                self._apply(value, boosted, [])

    def _apply(self, slot: Property, boosted: Boosted, changes: list[Change]) -> None:
        now, domain = slot.read(), slot.domain
        try:
            base = value = _unboosted(now, boosted, domain)
            for change in _in_force(changes):
                if (
                    domain.duration
                    and change.how != "to"
                    and isinstance(value, str)
                    and is_duration_text(value)
                ):
                    value = Fraction(self.world.ticks(value), self.world.tick_rate)
                value = _changed(value, change.how, change.amount, domain)
            slot.write(value)
        except BAD_DATA as error:
            place = "" if slot.entity is None else f"entity {slot.entity}: "
            raise InvalidValueError(f"{place}the boost of {slot.path}: {error}") from None
        if changes:
            self.boosted[slot.entity, slot.path] = Boosted(base, slot.read(), changes)
        else:
            self.boosted.pop((slot.entity, slot.path), None)


def _unboosted(now: Any, boosted: Boosted, domain: Domain) -> Any:
    """The base of a value. What the game has done to it while it was boosted outlasts the boost."""
    changes = _in_force(boosted.changes)
    if changes and now == boosted.written:
        return boosted.base
    if not changes or any(it.how == "to" or not it.amount for it in changes):
        return now
    if _is_pair(now) and _is_pair(boosted.base):
        return tuple(_unboosted(now[axis], _along(axis, boosted), domain) for axis in (0, 1))
    if not _is_number(now):
        return now
    for change in reversed(changes):
        now = now - change.amount if change.how == "by" else now / change.amount
    return _whole_like(boosted.base, domain.fit(now))


def _in_force(changes: list[Change]) -> list[Change]:
    return [it for it in changes if not it.spent]


def _along(axis: int, boosted: Boosted) -> Boosted:
    changes = [replace(it, amount=it.amount[axis]) if _is_pair(it.amount) else it for it in boosted.changes]
    return Boosted(boosted.base[axis], boosted.written[axis], changes)


def _changed(value: Any, how: str, amount: Any, domain: Domain) -> Any:
    if how == "to":
        if isinstance(value, Shape) and not isinstance(amount, Shape):
            raise InvalidValueError(f"it is a shape, so it cannot become {amount!r}.")
        return amount
    value, amount = plain(value), plain(amount)
    if _is_number(value) and _is_number(amount):
        return _whole_like(value, domain.fit(value + amount if how == "by" else value * amount))
    across, down = amount if isinstance(amount, tuple | list) else (amount, amount)
    if isinstance(value, Shape) and how == "times":
        return _stretched(value, across, down)
    if _is_pair(value):
        return (_changed(value[0], how, across, domain), _changed(value[1], how, down, domain))
    raise InvalidValueError(f"it is {value!r}, which `{how} = {amount!r}` cannot change. Use `to`.")


def _stretched(shape: Shape, across: float, down: float) -> Shape:
    if isinstance(shape, Compound):
        return Compound(_stretched(part, across, down) for part in shape.parts)
    if isinstance(shape, Box):
        return Box(shape.width * across, shape.height * down)
    corners = [(x * across, y * down) for x, y in shape.corners]
    if isinstance(shape, Polygon):
        return Polygon(corners)
    if isinstance(shape, Segment):
        return Segment(corners[0], corners[-1], shape.radius * min(across, down))
    if across != down:
        raise InvalidValueError("a circle cannot be stretched unequally. Give `times` one number.")
    return Circle(shape.radius * across)


def _whole_like(model: Any, number: float) -> float:
    """A counter stays an int while it can, since it may be used as an index."""
    return int(number) if isinstance(model, int) and number == int(number) else number


def _is_pair(value: Any) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2


def _is_number(value: Any) -> bool:
    return isinstance(plain(value), int | float | Fraction) and not isinstance(value, bool)
