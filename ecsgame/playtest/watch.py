"""Looking for faults as a game is played. It changes nothing in the game."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from math import inf
from pathlib import Path
from time import perf_counter, thread_time
from traceback import walk_tb

from ecsgame.core.durations import to_seconds
from ecsgame.core.exclusive import COMPILED
from ecsgame.data.definition import Definition
from ecsgame.data.problems import GameFileError
from ecsgame.data.tracebacks import explain_failure
from ecsgame.errors import EcsGameError
from ecsgame.game.game import Game
from ecsgame.playtest import growth
from ecsgame.playtest.hangs import PULSE, Hung
from ecsgame.playtest.invariants import Invariants
from ecsgame.playtest.results import Fault, Invariant
from ecsgame.playtest.strays import PATIENCE, strays_in
from ecsgame.world import World

LOOKS_A_SECOND = 2
LOOKS_BETWEEN_COUNTS = 4
# Seconds with no input, after which what still grows is not the player's doing.
HANDS_OFF = 60
# A tick that takes this many times its share of the processor is waiting, and not just sharing the machine.
WAITING = 60
UNCOMPILED_SLOWDOWN = 30


@dataclass(frozen=True)
class Memory:
    """What has been seen in one scene. Times are seconds of that scene."""

    tick: int = 0
    #: Since when each entity has been astray, by the kind of fault.
    astray: dict[tuple[str, int], float] = field(default_factory=dict)
    streaks: dict[growth.Sort, growth.Streak] = field(default_factory=dict)
    #: The faults that may show if play goes on, and whether the player should keep still for each.
    suspicions: dict[tuple[str, str], bool] = field(default_factory=dict)


class Watch:
    def __init__(self, game: Game, invariants: Iterable[Invariant] = ()) -> None:
        self.game = game
        #: By the depth of each open scene. It is replaced and never changed, so a checkpoint can share it.
        self.memories: dict[int, Memory] = {}
        #: The game's tick on which the player last did anything.
        self.touched = 0
        self.invariants = Invariants(game.definition, invariants)
        settings = game.settings.playtest
        self._ignored = settings.ignore
        rate = game.settings.tick_rate
        self._slow = to_seconds(settings.slow_tick, rate) * (1 if COMPILED else UNCOMPILED_SLOWDOWN)
        self._asked_at, self._processor = -inf, 0.0
        self._period = max(1, rate // LOOKS_A_SECOND)

    def step(self, step: Callable[[], object]) -> list[Fault]:
        """Calls `step` to run one tick. What that raises comes through."""
        game = self.game
        world, scene, tick = game.world, game.scene, game.world.tick
        started = perf_counter()
        # Asking for the processor's time can cost as much as a tick, so it is done only now and then.
        if started - self._asked_at > self._slow / 10:
            self._asked_at, self._processor = started, thread_time()
        PULSE.beats += 1
        try:
            step()
        finally:
            PULSE.beats += 1
        wall = perf_counter() - started
        processor = wall
        if wall > self._slow:
            processor = thread_time() - self._processor - (started - self._asked_at)
        if game.input.applied:
            self.touched = game.tick
        # Opening a scene may take long, and its rules have yet to run.
        if game.world is not world or world.tick != tick + 1 or game.finished:
            return []
        faults = list(self.invariants.broken(world, scene))
        if (spent := wall if wall > WAITING * processor else processor) > self._slow:
            message = f"a tick takes {spent * 1000:.0f} ms, with {world.count():,} entities"
            faults.append(Fault("slow", scene, message))
        if world.tick % self._period == 0:
            faults += self._look(world)
        return [fault for fault in faults if not self._is_ignored(fault)]

    @property
    def suspicions(self) -> dict[tuple[str, str], bool]:
        return self._memory().suspicions

    def is_outside(self, entity: int) -> bool:
        return ("outside", entity) in self._memory().astray

    def _memory(self) -> Memory:
        memory = self.memories.get(len(self.game._scenes), Memory())
        return memory if 0 <= self.game.world.tick - memory.tick < self._period else Memory()

    def _look(self, world: World) -> Iterator[Fault]:
        depth, now = len(self.game._scenes), world.tick / world.tick_rate
        old = self.memories.get(depth, Memory())
        old = old if old.tick + self._period == world.tick else Memory()
        new = Memory(world.tick, streaks=old.streaks)
        for entity, fault in strays_in(world):
            since = new.astray[fault.kind, entity] = old.astray.get((fault.kind, entity), now)
            if now - since >= PATIENCE[fault.kind]:
                yield fault
            elif not self._is_ignored(fault):
                new.suspicions[fault.key] = True
        if world.tick // self._period % LOOKS_BETWEEN_COUNTS == 0:
            new = replace(new, streaks=growth.follow_counts(world, old.streaks, now))
        is_left_alone = self.game.tick - self.touched >= HANDS_OFF * world.tick_rate
        for sort, streak in sorted(new.streaks.items()):
            progress, is_idle = growth.progress_of(sort, streak), sort[1]
            if progress >= growth.SUSPICIOUS[is_idle]:
                fault = growth.fault_of(sort, streak)
                if progress >= 1 and (is_idle or is_left_alone):
                    yield fault
                elif not self._is_ignored(fault):
                    new.suspicions[fault.key] = not is_idle
        self.memories = self.memories | {depth: new}

    def _is_ignored(self, fault: Fault) -> bool:
        is_about_entities = fault.kind in ("outside", "wall", "growth")
        return is_about_entities and any(tag in self._ignored for tag in fault.subject.split("+"))


def fault_of(error: BaseException, definition: Definition, kind: str = "exception") -> Fault:
    """Its subject is the place that raised it, as the words may differ from one time to the next."""
    if explanation := explain_failure(error, definition.script.module):
        subject, message = ": ".join(explanation.split(": ")[:2]), explanation
    elif isinstance(error, GameFileError):
        subject, message = ": ".join(str(error).split(": ")[:2]), str(error)
    elif isinstance(error, EcsGameError):
        subject, message = re.sub(r"-?\d[\d.,]*", "N", str(error)), str(error)
    else:
        *_, (frame, line) = walk_tb(error.__traceback__)
        subject = f"{Path(frame.f_code.co_filename).name}:{line}: {type(error).__name__}"
        message = f"{subject}: {error}"
    if isinstance(error, Hung):
        # It is broken off at any line of its loop.
        return Fault("hang", "", "a tick never ends: " + message.replace(" Hung: ", ""))
    return Fault(kind, subject, message)
