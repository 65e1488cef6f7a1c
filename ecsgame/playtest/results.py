"""What a playtest is asked to do, and what comes of it. All of it can be sent to another process."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from ecsgame.core.kinds import Point
from ecsgame.data.blueprint import Blueprint

Invariant = str | Callable[[Any], object]
# A scene, and which map it shows.
Level = tuple[str, str]

# Pixels on a side of one square of a heat map.
HEAT_CELL = 16


@dataclass(frozen=True)
class Job:
    """One run. The `seed` is both the game's and the bot's, and `invariants` add to the game's own."""

    game: Path | Blueprint
    seed: int
    ticks: int
    invariants: tuple[Invariant, ...] = ()
    #: If it is given, a tick counts once for each so many entities.
    crowd: int | None = None


class Move(NamedTuple):
    """The player's hands for a while. It is a state and not a change, so any move can be left out."""

    ticks: int
    held: frozenset[str] = frozenset()
    pointer: Point | None = None
    typed: str = ""


class Fault(NamedTuple):
    """Two with the same `kind` and `subject` are the same fault, seen twice."""

    kind: str
    subject: str
    message: str

    @property
    def key(self) -> tuple[str, str]:
        return self.kind, self.subject


@dataclass(frozen=True)
class Route:
    """A way through a game from its start."""

    seed: int
    moves: tuple[Move, ...]

    @property
    def ticks(self) -> int:
        return sum(move.ticks for move in self.moves)


@dataclass
class Finding:
    """The `route` ends on the tick that shows the fault. It was first seen after `found_at` ticks."""

    fault: Fault
    route: Route
    found_at: int
    scene: str = ""
    recording: Path | None = None


@dataclass
class Results:
    """Of one run, or of several together."""

    runs: int = 1
    ticks: int = 0
    findings: list[Finding] = field(default_factory=list)
    #: Those that did not happen again when the game was played from its start.
    unconfirmed: list[Fault] = field(default_factory=list)
    #: For each scene that was reached, the earliest tick of the game on which it was.
    scenes: dict[str, int] = field(default_factory=dict)
    #: The places of the rules that ran.
    rules: set[str] = field(default_factory=set)
    #: For each level, the ticks spent in each square, and the shortest way there.
    heat: dict[Level, Counter[tuple[int, int]]] = field(default_factory=dict)
    routes: dict[Level, Route] = field(default_factory=dict)
    #: One for each play, from the game's start to where the bot left it.
    lengths: list[int] = field(default_factory=list)
    #: What those left in each variable that might be the score.
    scores: dict[str, list[float]] = field(default_factory=dict)

    def add(self, run: "Results") -> None:
        """Keeps the shortest finding of each fault, and of equal ones the first."""
        self.runs += run.runs
        self.ticks += run.ticks
        longest_first = sorted(self.findings + run.findings, key=lambda it: it.route.ticks)[::-1]
        self.findings = [it for _, it in sorted({it.fault.key: it for it in longest_first}.items())]
        self.unconfirmed += run.unconfirmed
        for scene, tick in run.scenes.items():
            self.scenes[scene] = min(tick, self.scenes.get(scene, tick))
        self.rules |= run.rules
        for level, heat in run.heat.items():
            self.heat.setdefault(level, Counter()).update(heat)
        for level, route in run.routes.items():
            self.routes[level] = min(self.routes.get(level, route), route, key=lambda it: it.ticks)
        for name, values in run.scores.items():
            self.scores.setdefault(name, []).extend(values)
        self.lengths += run.lengths
