"""What page/main.js calls. Both ways, a frame's news is one text of JSON."""

import gc
import json
import os
from contextlib import suppress
from pathlib import Path
from traceback import format_exception
from typing import Any

from ecsgame.data.scripts import latest_script
from ecsgame.data.tracebacks import explain_failure
from ecsgame.errors import EcsGameError
from ecsgame.game.frames import GROWTH_BEFORE_COLLECTING, GameProgram
from ecsgame.game.game import Game
from ecsgame.game.recorder import Recorder
from ecsgame.game.session import Session, Tool
from ecsgame.hosts.web.letters import PageFace
from ecsgame.hosts.web.screen import PageScreen
from ecsgame.hosts.web.sound import PageSpeakers
from ecsgame.hosts.web.touch import touch_controls
from ecsgame.render.text.fonts import fallbacks

SAVES = Path("/saves")
# Every game is recorded, and checksums of every tick could cost as much as the ticks.
TICKS_BETWEEN_CHECKS = 60
FRAMES_BETWEEN_TOUCH_CONTROLS = 15


class EscapePauses(Tool):
    """In a browser Esc is also the way out of the full screen, so one press must not end the game."""

    def on_control(self, session: Session, control: str, down: bool) -> bool:
        if down and control == "key.escape" and not session.paused and not session.game.input.uses(control):
            session.paused = True
            return True
        return False


class Host:
    """`page` draws. `config` is what cli/web/site.py wrote into the page."""

    def __init__(self, page: Any, config: str) -> None:
        self.screen, self.sound = PageScreen(page), PageSpeakers()
        self.is_recording = False
        self._error: str | None = None
        self._frames = 0
        fallbacks().last_resort = PageFace(page)
        gc.set_threshold(GROWTH_BEFORE_COLLECTING)
        try:
            self._start(json.loads(config))
        except (Exception, SystemExit) as error:
            self._error = _explain(error)

    def frame(self, news: str) -> str:
        if self._error is None:
            try:
                return json.dumps(self._frame(**json.loads(news)))
            except SystemExit:
                return json.dumps({"over": True})
            except Exception as error:
                self._error = _explain(error)
        return json.dumps({"error": self._error})

    def save(self) -> None:
        if self.is_recording:
            with suppress(EcsGameError):  # play has warned of a value that cannot be saved
                self.session.game.save()

    def recording(self) -> str:
        """All that has been played so far."""
        return self._recorder.so_far()

    def _start(self, config: dict[str, Any]) -> None:
        fallbacks().preferred += [(font, 0) for font in config["fonts"]]
        path, seed = Path(config["game"]), config["seed"] or ""
        os.chdir(path.parent)
        game = Game.load(path, seed=int(seed) if seed.isdecimal() else _new_seed(), saves=SAVES)
        # Beside the game, which is where a replay then looks for it.
        self._recorder = Recorder(game, path.with_name(".recording"), None, TICKS_BETWEEN_CHECKS)
        self.session = Session(game, [EscapePauses()])
        self.program = GameProgram(self.session, self.screen, self.sound)
        self.screen.follow(game.settings.title, game.settings.size, game.settings.pixel_art)
        self.is_recording = True

    def _frame(
        self, seconds: float, size: list[Any], fullscreen: bool, events: list[Any], ended: list[int]
    ) -> dict[str, Any]:
        program, screen = self.program, self.screen
        screen.size, screen.density = (size[0], size[1]), size[2]
        screen.fullscreen = program.fullscreen = fullscreen
        self.sound.ended += ended
        for method, *arguments in events:
            getattr(program, method)(*arguments)
        if program.over:
            program.leave()
            return {"over": True}
        program.frame(max(seconds, 0.0))
        self._frames += 1
        is_due = self._frames % FRAMES_BETWEEN_TOUCH_CONTROLS == 1
        return {
            "cursor": screen.cursor,
            "fullscreen": screen.fullscreen,
            "typing": program.typing,
            "voices": self.sound.voices,
            "rumbles": program.take_rumbles(),
            "touch": touch_controls(self.session.game.input) if is_due else None,
        }


def _new_seed() -> int:
    return int.from_bytes(os.urandom(4)) >> 1


def _explain(error: BaseException) -> str:
    if explanation := explain_failure(error, latest_script()):
        return explanation
    return str(error) if isinstance(error, EcsGameError) else "".join(format_exception(error))
