"""Playing a game, or a recording of one, in a window with its maker's tools at hand."""

from ecsgame.game.game import Game
from ecsgame.game.history import History
from ecsgame.game.replay import Replay
from ecsgame.game.session import Session, Tool
from ecsgame.render.batch import Batch
from ecsgame.tools.debug import DebugOverlay
from ecsgame.tools.errors import ErrorScreen
from ecsgame.tools.live import LiveReload
from ecsgame.tools.panels import AMBER, BLUE, look_at_panels, paint_message


class MakersSession(Session):
    """Without `watch` or `debug`, the tools wait for an error or for F3."""

    def __init__(
        self, game: Game, ticks: int | None = None, *, watch: bool = False, debug: bool = False
    ) -> None:
        self.errors = ErrorScreen()
        self.overlay = DebugOverlay(self.errors, debug, History())
        self.reload = LiveReload(game, self.errors, watch)
        super().__init__(game, [self.overlay, self.errors, self.reload], ticks)

    def leave(self) -> None:
        """A game that stopped in the middle of a tick is in no state to run more."""
        if self.errors.message is None:
            super().leave()


class ReplaySession(Session):
    """It can be paused, stepped and inspected, but not steered."""

    def __init__(self, replay: Replay, *, debug: bool = False) -> None:
        self.replay = replay
        self.errors = ErrorScreen(mendable=False)
        super().__init__(replay.game, [DebugOverlay(self.errors, debug), self.errors, ReplayProgress(replay)])
        self.live_input = False
        self.over = replay.finished

    def run_tick(self) -> None:
        self.replay.step()

    def step(self) -> None:
        tick = self.game.tick
        super().step()
        if self.game.tick != tick + 1:
            self.jumped()
        self.over = self.replay.finished and not self.errors.failed

    def restart(self) -> None:
        """Only the recording may restart the game."""


class ReplayProgress(Tool):
    def __init__(self, replay: Replay) -> None:
        self._replay = replay

    def paint(self, session: Session, batch: Batch) -> None:
        look_at_panels(batch)
        width = batch.right * self._replay.played / max(1, self._replay.ticks)
        batch.box(width / 2, 1.5, width, 3, AMBER if self._replay.difference else BLUE)
        if self._replay.difference:
            paint_message(batch, "This is not what was recorded", self._replay.difference, AMBER)
