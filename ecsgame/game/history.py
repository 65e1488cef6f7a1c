"""The recent past of a game, kept so that it can be rewound."""

import gc
from collections import deque
from sys import getsizeof
from typing import Any

from ecsgame.core.copying import SHARED
from ecsgame.core.packing import distinct_parts
from ecsgame.core.simulation import Simulation
from ecsgame.formats.files import MEGABYTE
from ecsgame.game.game import Game
from ecsgame.game.snapshots import GameSnapshot

BUDGET = 256 * MEGABYTE

# A snapshot is taken every tick, or in a large world after a tick for each this many bytes: about 3 ms.
BYTES_A_TICK = 1_000_000

SAMPLE_SIZE = 8
# What a snapshot only refers to.
NOT_COPIED = (*SHARED, Simulation, str, type(None), bool)


class History:
    """A snapshot of each tick. The oldest are dropped to stay within `budget` bytes."""

    def __init__(self, budget: int = BUDGET) -> None:
        self.budget = budget
        self.used = 0
        self._past: deque[tuple[GameSnapshot, int]] = deque()
        self._wait = 0

    def follow(self, game: Game) -> None:
        """Call it before each tick."""
        self._wait -= 1
        if self._wait > 0:
            return
        snapshot = game.snapshot()
        size = weigh(snapshot)
        self._past.append((snapshot, size))
        self.used += size
        self._wait = size // BYTES_A_TICK
        while self.used > self.budget:
            self.used -= self._past.popleft()[1]

    def rewind(self, game: Game) -> bool:
        """Goes back by one snapshot, if there is one."""
        if not self._past:
            return False
        snapshot, size = self._past.pop()
        self.used -= size
        self._wait = 0
        game.restore(snapshot)
        return True

    def ticks_kept(self, game: Game) -> int:
        return game.tick - self._past[0][0].tick if self._past else 0

    def clear(self) -> None:
        self._past.clear()
        self.used = self._wait = 0


def weigh(snapshot: GameSnapshot) -> int:
    """Roughly its bytes. Of each class of component, a few stand for all."""
    total = 0
    for _, world in snapshot.scenes:
        for parts in distinct_parts(world.entities):
            sample = parts[:: len(parts) // SAMPLE_SIZE + 1]
            total += _bytes_in(sample) * len(parts) // len(sample)
        rest = [value for name, value in vars(world).items() if name not in ("entities", "random")]
        total += sum(map(getsizeof, world.entities)) + _bytes_in(rest)
        total += getsizeof(world.random[1]) + len(world.random[1]) * getsizeof(2**31)
    return total


def _bytes_in(values: list[Any]) -> int:
    """It errs high: a number counts even where other snapshots share it."""
    total, seen = 0, set[int]()
    while values:
        fresh = {id(it): it for it in values if not isinstance(it, NOT_COPIED) and id(it) not in seen}
        seen.update(fresh)
        values = gc.get_referents(*fresh.values())
        # An object's attributes lie outside its own size.
        total += sum(map(getsizeof, fresh.values())) + 8 * len(values)
    return total
