"""A world with no systems of its own: entities, time and events."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf, isfinite
from operator import index
from pathlib import Path
from random import Random
from typing import Any, NoReturn, TypeVar

import esper

from ecsgame.core.assets import Assets
from ecsgame.core.audio import Audio
from ecsgame.core.clock import FASTEST, SLOWEST, Alarm, Clock
from ecsgame.core.copying import FOR_SNAPSHOT
from ecsgame.core.durations import Ticks, to_period, to_ticks
from ecsgame.core.entities import Entities
from ecsgame.core.events import Event, Events, Listener
from ecsgame.core.faults import clarify
from ecsgame.core.handles import Handle
from ecsgame.core.input import Input
from ecsgame.core.kinds import Duration
from ecsgame.core.language import Language
from ecsgame.core.naming import Named, name_of
from ecsgame.core.plugin import Draw
from ecsgame.core.registry import Registry
from ecsgame.core.scenes import SceneRequests
from ecsgame.core.schedule import AnySystem, Schedule
from ecsgame.core.store import Store
from ecsgame.core.ticking import take_turn
from ecsgame.core.variables import Variables
from ecsgame.core.view import View
from ecsgame.errors import EcsGameError, InvalidValueError, NotFoundError

S = TypeVar("S", bound=esper.Processor)
Pair = tuple[float, float]

FASTEST_TICK_RATE = 1000


class Simulation(Entities):
    def __init__(self, *, size: Pair, gravity: Pair, tick_rate: int, seed: int, max_entities: int) -> None:
        if not (1 <= tick_rate <= FASTEST_TICK_RATE and tick_rate == int(tick_rate)):
            raise InvalidValueError(
                f"tick_rate is a whole number from 1 to {FASTEST_TICK_RATE}, not {tick_rate}."
            )
        self._events = Events(self.tags, self.active)
        super().__init__(Store(max_entities, self._events.emit))
        self._clock = Clock(self._events)
        self._schedule = Schedule(self._store.context)
        self._stepping = False
        # Wall time, for showing only. It is in no snapshot and no digest.
        self._tick_seconds = 0.0
        # An entity with a higher id was spawned in this tick, which its timers therefore do not count.
        self._last_before_tick: float = inf
        self._tick_rate = int(tick_rate)
        self.size = size
        self.gravity = gravity
        self.time_scale = 1.0
        # Seconds for which a window is to show the last tick before it runs another.
        self._frozen_for = 0.0
        self.random = Random(index(seed))
        self.vars = Variables()
        self.input = Input(self._tick_rate)
        # What was down as its last tick ended. Scenes share one Input, which goes on while they stand still.
        self._last_held: set[str] = set()
        self.view = View(*self.size)
        # Gives the views of a screen that is split. The cameras replace it.
        self._split_views: Callable[[], list[View]] = list
        self.assets = Assets(Path())
        self.audio = Audio(self.assets, self._tick_rate)
        self.scenes = SceneRequests()
        self.language = Language()
        self.registry = Registry()
        self.draws: list[Draw] = []
        #: Set this to a dict to have the seconds that each system takes added up in it, by name.
        self.timings: dict[str, float] | None = None

    @property
    def size(self) -> Pair:
        """The width and height that `Bounds` keeps entities within."""
        return self._size

    @size.setter
    def size(self, size: Pair) -> None:
        if min(_finite_pair("size", size)) <= 0:
            raise InvalidValueError(f"a world's size must be above zero, not {size!r}.")
        self._size = (size[0], size[1])

    @property
    def gravity(self) -> Pair:
        """Pixels a second, each second."""
        return self._gravity

    @gravity.setter
    def gravity(self, gravity: Pair) -> None:
        self._gravity = _finite_pair("gravity", gravity)

    @property
    def time_scale(self) -> float:
        """How many times as fast a window runs the ticks. Each tick stays as it is."""
        return self._time_scale

    @time_scale.setter
    def time_scale(self, scale: float) -> None:
        if not SLOWEST <= scale <= FASTEST:
            remedy = " To stop time, use hit_stop or push a scene." if scale == 0 else ""
            raise InvalidValueError(f"a time scale is from {SLOWEST} to {FASTEST}, not {scale}.{remedy}")
        self._time_scale = float(scale)

    @property
    def tick(self) -> int:
        """How many ticks have begun."""
        return self._clock.tick

    @property
    def tick_rate(self) -> int:
        return self._tick_rate

    @property
    def dt(self) -> float:
        """The seconds in one tick."""
        return 1 / self._tick_rate

    @property
    def views(self) -> list[View]:
        """What is drawn, from back to front: `view`, unless cameras have viewports."""
        return self._split_views() or [self.view]

    @property
    def pointer(self) -> Pair | None:
        """Where the pointer is in the world, through the camera under it. None until it first moves."""
        if (pointer := self.input.pointer) is None:
            return None
        views = self.views
        return next((view for view in reversed(views) if view.covers(*pointer)), views[0]).to_world(*pointer)

    def step(self, ticks: int = 1) -> None:
        """Runs every system `ticks` times. An exception ends that tick early and leaves the world usable."""
        if ticks < 0:
            raise InvalidValueError(f"cannot step {ticks} ticks. To go back, restore a snapshot.")
        self._refuse_within_tick("step")
        self._stepping = True
        try:
            left = index(ticks)
            while left:
                left -= take_turn(self, left)
        except InvalidValueError as error:
            clarify(error, self._entities)
            raise
        finally:
            self._stepping, self._last_before_tick = False, inf

    @contextmanager
    def active(self) -> Iterator[None]:
        """Makes esper's own functions act on this world, as they do inside a system."""
        with self._store.context.active():
            try:
                yield
            finally:
                self._store.sync()

    def add_system(self, system: AnySystem, stage: str | None = None) -> Handle:
        """Runs a `function(world, dt)` or an esper processor each tick, by default in "update"."""
        self._schedule.add(self, system, stage)
        return Handle(lambda: self._schedule.remove(system))

    def remove_system(self, system: AnySystem | type[Any]) -> None:
        """Stops a function or a processor at once, or every system of a class. Safe twice and in mid-tick."""
        self._schedule.follow_esper(self)
        for found in self._schedule.find(system):
            self._schedule.remove(found)

    def system(self, kind: type[S]) -> S:
        """This world's processor of class `kind`."""
        processor = self._schedule.first(kind)
        if processor is None:
            raise NotFoundError(f"this world has no {kind.__name__}. Add one to its systems.")
        return processor

    def ticks(self, duration: Duration) -> Ticks:
        """`duration` as an exact number of ticks."""
        return to_ticks(duration, self._tick_rate)

    def after(self, duration: Duration, effect: Callable[[], object] | Event) -> Handle:
        """Calls a function, or emits an Event, once `duration` has passed."""
        return self._clock.set(self.ticks(duration), Alarm(_callable(effect)))

    def every(self, period: Duration, effect: Callable[[], object] | Event) -> Handle:
        """The same, after each `period`. It never drifts, and may fire more than once a tick."""
        ticks = to_period(period, self._tick_rate)
        return self._clock.set(ticks, Alarm(_callable(effect), ticks))

    def on(
        self, name: str, listener: Callable[[Event], object], *, tag: Named | None = None, priority: float = 0
    ) -> Handle:
        """Calls `listener(event)`, lowest `priority` first. `tag` skips events about other entities."""
        self._store.announcing |= name in ("spawn", "despawn")
        return self._events.listen(name, Listener(_callable(listener), name_of(tag), priority))

    def emit(self, name: str, entity: int | None = None, /, **data: Any) -> None:
        """Listeners hear of it when the current system ends, or at once between ticks."""
        self._events.emit(name, entity, data)

    def heard(self, name: str) -> bool:
        """Whether anything listens for this event, so that a busy system can skip emitting it."""
        return bool(self._events.listeners.get(name))

    def show(self, text: str, entity: int | None = None) -> str:
        """`text` with each `{expression}` replaced by its value."""
        return self.language.show(text, entity)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Simulation":
        # A component that refers to its world must not drag the world into a snapshot.
        return self if FOR_SNAPSHOT in memo else self.__copy__()

    def __copy__(self) -> NoReturn:
        raise EcsGameError("a world cannot be copied. Take a snapshot(), and restore it here or in another.")

    def _follow_window(self) -> None:
        size, view = self.input.size, self.view
        if size is not None and size != (view.width, view.height):
            if self.size == (view.width, view.height):
                self.size = size
            view.width, view.height = size

    def _refuse_within_tick(self, method: str) -> None:
        if self._stepping:
            raise EcsGameError(f"{method}() cannot be called during a tick. Call it between steps.")


def _finite_pair(what: str, pair: Pair) -> Pair:
    if len(pair) != 2 or not all(map(isfinite, pair)):
        raise InvalidValueError(f"a world's {what} is two finite numbers, not {pair!r}.")
    return (float(pair[0]), float(pair[1]))


def _callable(effect: Any) -> Any:
    if not (callable(effect) or isinstance(effect, Event)):
        raise TypeError(f"expected a function, not {effect!r}")
    return effect
