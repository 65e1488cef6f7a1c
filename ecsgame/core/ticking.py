"""The running of ticks. Every game pays for this on each one, however little it holds."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

import cython

from ecsgame.core.context import LOCK
from ecsgame.core.store import Store

# The share that the latest tick has in the running average of their times.
LATEST_TICKS_SHARE = cython.declare(cython.double, 0.05)


class ScheduledCall:
    """One call that a system gets each tick. `awaits` and `works_on` are as a System declares them."""

    def __init__(
        self,
        system: Any,
        name: str,
        run: Callable[[float], object],
        awaits: tuple[type, ...] = (),
        works_on: tuple[str, ...] = (),
    ) -> None:
        self.system: Any = system
        self.name = name
        self.run = run
        self.awaits = awaits
        self.works_on = works_on
        self.removed = False
        self.waiting = len(awaits) > 0
        self.kinds_seen = 0

    def is_idle(self, kinds: dict[Any, Any]) -> bool:
        """`kinds` has every type of component that the world has held, and so only grows."""
        if self.waiting and len(kinds) != self.kinds_seen:
            self.kinds_seen, self.waiting = len(kinds), kinds.keys().isdisjoint(self.awaits)
        if self.waiting:
            return True
        for name in self.works_on:
            if getattr(self.system, name):
                return False
        return len(self.works_on) > 0


def take_turn(world: Any, ticks: int) -> int:
    """Runs up to `ticks`, stopping early for a world that waits in another thread. Returns how many."""
    store: Store = world._store
    events, done = world._events, 0
    with store.context.active():
        # As `events.held()`, whose three calls would be a tenth of an empty tick.
        already, events.holding = events.holding, True
        try:
            while done < ticks and not (done and LOCK.has_waiter()):
                _run_timed_tick(world, store)
                done += 1
            if events.queue and not already:
                events.deliver()
        finally:
            events.holding = already
            store.sync()
    return done


@cython.cfunc
def _run_timed_tick(world: Any, store: Store) -> None:
    started: float = perf_counter()
    try:
        _run_tick(world, store)
    finally:
        world._last_held = world.input._down()
    ended: float = perf_counter()
    usual: float = world._tick_seconds
    world._tick_seconds = usual + (ended - started - usual) * LATEST_TICKS_SHARE


@cython.cfunc
def _run_tick(world: Any, store: Store) -> None:
    call: ScheduledCall
    clock, schedule, events = world._clock, world._schedule, world._events
    clock.tick += 1
    world._last_before_tick = store.context.ids.last
    controls, dt = world.input, world.dt
    if controls._taps.recent:
        controls._taps.age(dt)
    controls.advance()
    if world._last_held != controls._was_held:
        controls._catch_up(world._last_held)
    if controls.size is not None:
        world._follow_window()
    if not _are_same(schedule.processors, store.context.processors):
        schedule.follow_esper(world)
    timings, queue = world.timings, events.queue
    stages: dict[str, list[Any]] = schedule.stages
    for stage, calls in stages.items():
        # What is despawned during this stage waits a tick, so that its systems get to see everything go.
        leaving = None
        if stage == "removal":
            store.sync()
            leaving = list(store.dying)
        has_events: cython.bint = len(queue) > 0
        for call in calls:
            if call.removed or (not has_events and call.is_idle(store.kinds)):
                continue
            started = None if timings is None else perf_counter()
            call.run(dt)
            _settle(store, events, queue)
            has_events = False
            if started is not None:
                timings[call.name] = timings.get(call.name, 0.0) + perf_counter() - started
        if stage == "timers":
            # Last, so that a timer which a callback starts does not count this tick.
            if clock.heap:
                clock.ring()
            _settle(store, events, queue)
        # Reaping also looks for a table to compact, which is seldom worth doing if nothing has gone.
        if leaving or (leaving is not None and clock.tick % 16 == 0):
            store.reap(leaving)


@cython.cfunc
def _settle(store: Store, events: Any, queue: Any) -> None:
    store.sync()
    while queue:
        events.deliver()
        store.sync()


@cython.cfunc
def _are_same(ours: list[Any], theirs: list[Any]) -> cython.bint:
    i: cython.Py_ssize_t
    if len(ours) != len(theirs):
        return False
    for i in range(len(ours)):  # noqa: SIM110 - a generator would not be compiled away
        if ours[i] is not theirs[i]:
            return False
    return True
