"""Playing a game in a window."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from ecsgame.backend.devices import KeyboardAndMouse
from ecsgame.backend.display import Display
from ecsgame.backend.gamepads import Gamepads, system_gamepads
from ecsgame.backend.session import Session, Tool
from ecsgame.backend.sound import Speaker
from ecsgame.backend.viewport import Viewport, letterbox
from ecsgame.game.game import Game

# Python looks for cycles whenever its objects have grown by a few hundred, and now and then walks them all,
# which drops frames. The number of bullets in a busy game swings by thousands.
GROWTH_BEFORE_COLLECTING = 50_000


def play(game: Game, *, ticks: int | None = None, tools: Iterable[Tool] = ()) -> Game:
    """Plays until the window is closed, the game finishes or `ticks` have passed.

    Returns the game, which a tool may have replaced.
    """
    session = Session(game, tools, ticks)
    show(session)
    return session.game


def show(session: Session) -> None:
    """Runs a session in a window until it is over."""
    game = session.game
    with fewer_collections(), Display(game.settings.title, game.size, game.settings.pixel_art) as display:
        GameWindow(display, session).run()


@contextmanager
def fewer_collections() -> Iterator[None]:
    before = gc.get_threshold()
    gc.set_threshold(before[0] and max(before[0], GROWTH_BEFORE_COLLECTING))
    try:
        yield
    finally:
        gc.set_threshold(*before)


class GameWindow:
    """Joins a session to a display and its devices."""

    def __init__(self, display: Display, session: Session) -> None:
        self._display = display
        self._session = session
        self._keyboard_and_mouse = KeyboardAndMouse(display, self)
        self._toggle_fullscreen = False
        self._shaped_for = session.game.settings.size

    def run(self) -> None:
        display, session = self._display, self._session
        # The first frame comes before the slower devices are opened, and its cost is not taken for lag.
        self._draw()
        with closing(Gamepads(self, system_gamepads())), closing(Speaker()) as speaker:
            display.next_frame()
            while not (session.over or display.closed):
                seconds = display.next_frame()
                if self._toggle_fullscreen:
                    self._switch_screen()
                session.offer_room(*(side / display.natural_scale for side in display.size))
                session.advance(seconds)
                speaker.follow(session.game.audio, session.paused)
                self._follow_settings()
                self._draw()
        session.leave()

    def press(self, control: str) -> None:
        if control == "key.f11":
            self._toggle_fullscreen = True  # X11 makes a new window for it, which must wait for its events
        else:
            self._session.press(control)

    def release(self, control: str) -> None:
        self._session.release(control)

    def move_pointer(self, x: float, y: float) -> None:
        self._session.move_pointer(*self._viewport().to_picture(x, y))

    def move_axis(self, axis: str, value: float) -> None:
        self._session.move_axis(axis, value)

    def _switch_screen(self) -> None:
        self._toggle_fullscreen = False
        self._display.toggle_fullscreen()
        self._keyboard_and_mouse.on_deactivate()

    def _follow_settings(self) -> None:
        """A reload may have changed them. A full screen keeps its size until it is left."""
        settings, window = self._session.game.settings, self._display.window
        if window.caption != settings.title:
            window.set_caption(settings.title)
        if self._shaped_for != settings.size and not window.fullscreen:
            self._shaped_for = settings.size
            self._display.reshape(settings.size, settings.pixel_art)

    def _viewport(self) -> Viewport:
        game = self._session.game
        return letterbox(game.size, self._display.size, game.settings.pixel_art)

    def _draw(self) -> None:
        viewport = self._viewport()
        self._display.show(self._session.render(viewport.scale), viewport)
