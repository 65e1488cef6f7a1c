"""Reloading a game in its window when its files are saved, and saying how that went."""

import sys
from time import monotonic

from ecsgame.game.game import Game
from ecsgame.game.live.watching import Watcher
from ecsgame.game.session import Session, Tool
from ecsgame.render.batch import Batch
from ecsgame.tools.errors import ErrorScreen, explain
from ecsgame.tools.panels import AMBER, GREEN, RED, look_at_panels, paint_message

# Seconds.
LOOK_EVERY = 0.05
NOTICE_TIME = 2.0
RESTART_NOTICE_TIME = 6.0


class LiveReload(Tool):
    """Unless it is to `watch`, it looks for changes only while `errors` has one to be mended."""

    def __init__(self, game: Game, errors: ErrorScreen, watch: bool) -> None:
        #: The title, text and colour of what is on screen.
        self.notice: tuple[str, str, int] | None = None
        self._watcher = Watcher(game)
        self._errors = errors
        self._watch = watch
        self._clock = monotonic
        self._next_look = self._notice_ends = 0.0

    def before_frame(self, session: Session) -> None:
        now = self._clock()
        if now >= self._notice_ends:
            self.notice = None
        if now >= self._next_look and (self._watch or self._errors.message or self.notice):
            self._next_look = now + LOOK_EVERY
            if self._watcher.has_news():
                self._reload(session)

    def paint(self, session: Session, batch: Batch) -> None:
        if self.notice is not None:
            look_at_panels(batch)
            paint_message(batch, *self.notice)

    def _reload(self, session: Session) -> None:
        try:
            reloaded = self._watcher.reload()
        except Exception as error:
            message = explain(error, session.game) or f"{type(error).__name__}: {error}"
            self._say("Not reloaded. The game goes on as it was.", message, RED, float("inf"))
        else:
            session.renderer.forget_images()
            self._errors.mended(session)
            title = f"Reloaded {', '.join(reloaded.files[:4]) or 'the game'}"
            if reloaded.restart:
                self._say(title, reloaded.restart, AMBER, RESTART_NOTICE_TIME)
            else:
                self._say(title, "", GREEN, NOTICE_TIME)
        session.jumped()

    def _say(self, title: str, text: str, color: int, seconds: float) -> None:
        self.notice, self._notice_ends = (title, text, color), self._clock() + seconds
        print(f"{title}\n{text}".strip(), file=sys.stderr, flush=True)
