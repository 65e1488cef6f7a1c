"""Confirming a finding from the game's start, and leaving out the moves that it does not need."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, islice

from ecsgame.data.loader import load_definition
from ecsgame.playtest.exploring import MOST_SLOW_SUSPECTS, SLOW_REPEATS
from ecsgame.playtest.player import Checkpoint, Player, moves_of, unattended
from ecsgame.playtest.results import Fault, Finding, Job, Move, Route

# In ticks: what starting a try costs, and the least that all the tries may cost.
START, LEAST_TICKS = 20, 4000
# Checkpoints along a route, and the ticks between them at least.
MOST_CHECKPOINTS, APART = 40, 60
# Each try at these takes long in itself.
MOST_TRIES = {"hang": 1, "slow": 12}

Moves = tuple[Move, ...]


def shorten(job: Job, finding: Finding, progress: Callable[[int], object] = lambda _: None) -> Finding | None:
    """By delta debugging, for about as many ticks as a run. None if it does not happen from the start."""
    shortest: Finding | None = finding
    with unattended():
        if finding.route.moves:
            trials = Trials(job, finding)
            confirmed = shortest = trials.best if trials.attempt(finding.route.moves) else None
            if confirmed and (best := trials.shortest()) is not confirmed:
                # The tries went back to checkpoints, which a script's own variables do not.
                shortest = best if Trials(job, best).attempt(best.route.moves) else confirmed
    progress(1)
    return shortest


class Trials:
    """Each try begins at the last checkpoint that it shares with the best route, so late cuts cost least."""

    def __init__(self, job: Job, finding: Finding) -> None:
        self.best = finding
        self._player = Player(load_definition(job.game), finding.route.seed, job.invariants)
        # By how many moves of the best route lead there.
        self._checkpoints: dict[int, Checkpoint] = {}
        self._ticks_left = max(job.ticks, LEAST_TICKS) + finding.route.ticks
        self._tries_left = MOST_TRIES.get(finding.fault.kind, self._ticks_left)

    def shortest(self) -> Finding:
        moves = self.best.route.moves
        self.attempt(tuple(it._replace(ticks=1) for it in moves))
        self.attempt((Move(min(self.best.route.ticks, self._ticks_left // 4)),))
        size = len(self.best.route.moves)
        while size > 1:
            size = (size + 1) // 2
            self.cut(size, share=1 / (2 + size.bit_length()))
        for control in sorted({it for move in self.best.route.moves for it in move.held}):
            if self.best.route.ticks < self._ticks_left // 4:
                self.attempt(tuple(it._replace(held=it.held - {control}) for it in self.best.route.moves))
        self.cut(1, share=1 / 2)
        self.simplify()
        return self.best

    def cut(self, size: int, share: float) -> None:
        """Tries doing without each stretch of so many moves, for a share of the ticks that are left."""
        end, spared = len(self.best.route.moves), self._ticks_left * (1 - share)
        while end > 0 and self._tries_left > 0:
            moves, start = self.best.route.moves, max(end - size, 0)
            if self._ticks_left - sum(it.ticks for it in moves[end:]) <= spared:
                return
            self.attempt(moves[:start] + moves[end:])
            end = min(start, len(self.best.route.moves))

    def simplify(self) -> None:
        index = len(self.best.route.moves) - 1
        while index >= 0 and self._ticks_left > 0 and self._tries_left > 0:
            moves = self.best.route.moves
            tries = ((*moves[:index], it, *moves[index + 1 :]) for it in _simpler(moves[index]))
            index = min(index - (not any(map(self.attempt, tries))), len(self.best.route.moves) - 1)

    def attempt(self, moves: Moves) -> bool:
        """Keeps them, as far as the fault, if they show it."""
        if not (moves and self._ticks_left > 0 and self._tries_left > 0):
            return False
        self._tries_left -= 1
        pairs = enumerate(zip(moves, self.best.route.moves, strict=False))
        shared = next((index for index, (new, old) in pairs if new != old), len(moves) - 1)
        checkpoints = {index: it for index, it in self._checkpoints.items() if index <= shared}
        if self.best.fault.kind == "slow":
            sightings = self._slow_each_time(moves, checkpoints)
        else:
            sightings = self._sightings(moves, checkpoints)
        if found := next(sightings, None):
            self.best = found
            self._checkpoints = {n: it for n, it in checkpoints.items() if n < len(found.route.moves)}
        return found is not None

    def _slow_each_time(self, moves: Moves, checkpoints: dict[int, Checkpoint]) -> Iterator[Finding]:
        first = max(checkpoints, default=0)
        found = list(islice(self._sightings(moves, checkpoints), MOST_SLOW_SUSPECTS))
        for _ in range(SLOW_REPEATS - 1):
            repeats = self._sightings(found[-1].route.moves, {first: checkpoints[first]}) if found else ()
            again = {it.route.ticks for it in repeats}
            found = [it for it in found if it.route.ticks in again]
        return iter(found)

    def _sightings(self, moves: Moves, checkpoints: dict[int, Checkpoint]) -> Iterator[Finding]:
        """Plays on from the last of `checkpoints`, and adds to them."""
        player, seed, wanted = self._player, self.best.route.seed, self.best.fault
        if checkpoints:
            player.go_back(checkpoints[max(checkpoints)])
        else:
            checkpoints[0] = self._checkpoints[0] = player.checkpoint()
        self._ticks_left -= START
        apart, since = max(APART, self.best.route.ticks // MOST_CHECKPOINTS), 0
        for index in range(max(checkpoints), len(moves)):
            if since >= apart:
                checkpoints[index], since = player.checkpoint(), 0
            since += moves[index].ticks
            self._ticks_left -= moves[index].ticks
            for fault in chain(player.play(moves[index]), _drawn(player) if wanted.kind == "drawing" else ()):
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
