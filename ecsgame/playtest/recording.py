"""A finding's recording, and its replay, which looks for the fault again."""

from contextlib import closing
from pathlib import Path

from ecsgame.data.loader import load_definition
from ecsgame.game.recorder import Recorder
from ecsgame.game.recordings import Recording
from ecsgame.game.replay import Replay
from ecsgame.playtest.player import Player, unattended
from ecsgame.playtest.results import Fault, Finding, Job
from ecsgame.playtest.watch import Watch
from ecsgame.render.renderer import Renderer

# Seconds before a fault that a window shows.
LEAD_IN = 10


def record(job: Job, finding: Finding, path: Path) -> Player:
    """Returns the game as the recording leaves it. `job` has a seed with which the game starts."""
    route = finding.route
    with unattended():
        player = Player(load_definition(job.game), route.seed if route.moves else job.seed)
        notes = {"seed": route.seed, "finding": list(finding.fault)}
        with closing(Recorder(player.game, path, notes)):
            player.follow(route)
    return player


class FindingReplay(Replay):
    """Ends with a remark on whether the fault is still there. An exception speaks for itself."""

    def __init__(self, recording: Recording, game_file: Path) -> None:
        super().__init__(recording, game_file)
        self._fault, self._watch = Fault(*recording.finding), Watch(self.game)

    def skip_ahead(self) -> None:
        """To shortly before the fault, which may be minutes into the game."""
        while self.ticks - self.played > LEAD_IN * self.game.settings.tick_rate:
            self.step()

    def step(self) -> None:
        if self.finished:
            return
        faults = self._watch.step(super().step)
        if not self.finished or self._fault.kind in ("exception", "hang"):
            return
        if self._fault.kind == "drawing":
            Renderer().render(self.game)
        seen = next((it for it in faults if it.key == self._fault.key), None)
        is_tests_own = self._fault.kind == "invariant" and not self._watch.invariants.has(self._fault.subject)
        if seen or (is_tests_own and not self.difference):
            self.remarks.append(f"On tick {self.game.tick:,}, {(seen or self._fault).message}.")
        else:
            self.remarks.append(f"Tick {self.game.tick:,} no longer shows that {self._fault.message}.")
