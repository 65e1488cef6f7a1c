"""Confirming a finding from the game's start, and leaving out the moves that it does not need."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from ecsgame.data.loader import load_definition
from ecsgame.playtest.exploring import MOST_SLOW_SUSPECTS, SLOW_REPEATS
from ecsgame.playtest.player import Player, moves_of, unattended
from ecsgame.playtest.results import Fault, Finding, Job, Move, Route

# What starting a game costs, in ticks.
START = 40
LEAST_TICKS = 4000
# Each try at these takes long in itself.
MOST_TRIES = {"hang": 1, "slow": 12}

Moves = tuple[Move, ...]


def shorten(job: Job, finding: Finding, progress: Callable[[int], object] = lambda _: None) -> Finding | None:
    """By delta debugging, for about as many ticks as a run. None if it does not happen from the start."""
    with unattended():
        shortest = Trials(job, finding).shortest() if finding.route.moves else finding
    progress(1)
    return shortest


class Trials:
    def __init__(self, job: Job, finding: Finding) -> None:
        self.best = finding
        self._job = job
        self._definition = load_definition(job.game)
        self._ticks_left = max(job.ticks, LEAST_TICKS, 8 * finding.route.ticks)
        self._tries_left = MOST_TRIES.get(finding.fault.kind, self._ticks_left)

    @property
    def has_time(self) -> bool:
        return self._ticks_left > 0 and self._tries_left > 0

    def shortest(self) -> Finding | None:
        if not self.attempt(self.best.route.moves):
            return None
        self.attempt((Move(self.best.route.ticks),))
        self.attempt(tuple(it._replace(ticks=1) for it in self.best.route.moves))
        size = len(self.best.route.moves)
        while size > 1:
            size = (size + 1) // 2
            self.cut(size)
        for control in sorted({it for move in self.best.route.moves for it in move.held}):
            self.attempt(tuple(it._replace(held=it.held - {control}) for it in self.best.route.moves))
        self.cut(1)
        self.simplify()
        return self.best

    def cut(self, size: int) -> None:
        """Tries doing without each stretch of so many moves."""
        start = 0
        while start < len(moves := self.best.route.moves) and self.has_time:
            if not self.attempt(moves[:start] + moves[start + size :]):
                start += size

    def simplify(self) -> None:
        index = 0
        while index < len(moves := self.best.route.moves) and self.has_time:
            if not any(
                self.attempt((*moves[:index], it, *moves[index + 1 :])) for it in _simpler(moves[index])
            ):
                index += 1

    def attempt(self, moves: Moves) -> bool:
        """Keeps them, as far as the fault, if they show it."""
        if not (moves and self.has_time):
            return False
        self._tries_left -= 1
        # A script's own variables would carry over.
        if self._definition.script.module is not None:
            self._definition = load_definition(self._job.game)
        if self.best.fault.kind == "slow":
            sightings = self._slow_each_time(moves)
        else:
            sightings = self._sightings(moves)
        found = next(sightings, None)
        self.best = found or self.best
        return found is not None

    def _slow_each_time(self, moves: Moves) -> Iterator[Finding]:
        found = list(islice(self._sightings(moves), MOST_SLOW_SUSPECTS))
        for _ in range(SLOW_REPEATS - 1):
            again = {it.route.ticks for it in self._sightings(found[-1].route.moves)} if found else set()
            found = [it for it in found if it.route.ticks in again]
        return iter(found)

    def _sightings(self, moves: Sequence[Move]) -> Iterator[Finding]:
        seed, wanted = self.best.route.seed, self.best.fault
        player = Player(self._definition, seed, self._job.invariants)
        self._ticks_left -= START
        for move in moves:
            self._ticks_left -= move.ticks
            for fault in chain(player.play(move), _drawn(player) if wanted.kind == "drawing" else ()):
                if fault.key == wanted.key:
                    route = Route(seed, moves_of(player.trail))
                    yield replace(self.best, fault=fault, route=route, scene=player.passed[-1].name)
            if player.is_over:
                return


def _drawn(player: Player) -> Iterator[Fault]:
    """Not before it is asked for, by when the move is over."""
    yield from player.draw()


def _simpler(move: Move) -> Iterator[Move]:
    if move.ticks > 2:
        yield move._replace(ticks=1)
        yield move._replace(ticks=move.ticks // 2)
    for control in sorted(move.held):
        yield move._replace(held=move.held - {control})
