"""What a host calls once a frame, and what it must provide. Knows nothing of pyglet, and never waits."""

from typing import Protocol

from ecsgame.core.kinds import Point
from ecsgame.features.options.settings import options_of
from ecsgame.game.session import Session
from ecsgame.game.voices import Soundtrack, Speakers
from ecsgame.render.batch import Batch
from ecsgame.render.viewport import Viewport, letterbox

# Python looks for cycles whenever its objects have grown by a few hundred, and now and then walks them all,
# which drops frames. The number of bullets in a busy game swings by thousands.
GROWTH_BEFORE_COLLECTING = 50_000


class Listener(Protocol):
    """What devices report to. The pointer is in the screen's pixels from the window's top left.

    Each gamepad has the lowest number that was free, and its controls and axes are named as "pad2.a".
    """

    def press(self, control: str) -> None: ...
    def release(self, control: str) -> None: ...
    def move_pointer(self, x: float, y: float) -> None: ...
    def move_axis(self, axis: str, value: float) -> None: ...
    def type_text(self, text: str) -> None: ...
    def connect_pad(self, pad: int) -> None: ...
    def disconnect_pad(self, pad: int) -> None: ...


class Program(Listener, Protocol):
    """A host calls `draw`, then `frame` until it is `over` or the player leaves, and then `leave`."""

    @property
    def over(self) -> bool: ...
    @property
    def typing(self) -> bool:
        """Whether a text entry is in use, so that an input method may step in."""

    def draw(self) -> None: ...
    def frame(self, seconds: float) -> None: ...
    def leave(self) -> None: ...
    def take_rumbles(self) -> list[tuple[int, float, float, float]]:
        """After a frame: each gamepad to shake, its strong and weak motors from 0 to 1, and the seconds."""


class Screen(Protocol):
    """A host's window."""

    @property
    def size(self) -> tuple[int, int]:
        """In the screen's own pixels."""

    @property
    def natural_scale(self) -> float:
        """The screen's pixels to a game pixel when the window is at its opening size."""

    def follow(self, title: str, size: Point, whole_pixels: bool) -> None:
        """Is told the game's settings each frame, as a reload may change them."""

    def toggle_fullscreen(self) -> None: ...
    def show_cursor(self, shown: bool) -> None: ...
    def show(self, batch: Batch, viewport: Viewport) -> None: ...


class GameProgram:
    """Joins a session to a host's screen, sound and devices."""

    def __init__(self, session: Session, screen: Screen, sound: Speakers) -> None:
        self._session = session
        self._screen = screen
        self._soundtrack = Soundtrack(sound)
        # What the window is, which a host may correct, and what the player's options last said.
        self.fullscreen = self._chosen_fullscreen = False

    @property
    def over(self) -> bool:
        return self._session.over

    @property
    def typing(self) -> bool:
        given = self._session.game.input
        return given._hears_typing and given._wants_all_keys

    def draw(self) -> None:
        viewport = self._viewport()
        batch = self._session.render(viewport.scale)
        # The driver may refuse a game's shader.
        self._session._attempt(lambda: self._screen.show(batch, viewport))

    def frame(self, seconds: float) -> None:
        """Plays the `seconds` that have passed since the last frame, and draws."""
        session, screen = self._session, self._screen
        session.offer_room(*(side / screen.natural_scale for side in screen.size))
        session.advance(seconds)
        worlds = [scene.world for scene in session.game._scenes]
        session._attempt(lambda: self._soundtrack.follow(worlds, seconds, session.paused))
        settings = session.game.settings
        screen.follow(settings.title, settings.size, settings.pixel_art)
        self._follow_requests()
        self._follow_options()
        screen.show_cursor(session.cursor is True)
        self.draw()

    def leave(self) -> None:
        self._session.leave()

    def press(self, control: str) -> None:
        if control != "key.f11":
            self._session.press(control)
            return
        self._toggle_fullscreen()
        if options_of(self._session.game.world) is not None:
            self._session.press(control)

    def release(self, control: str) -> None:
        self._session.release(control)

    def move_pointer(self, x: float, y: float) -> None:
        self._session.move_pointer(*self._viewport().to_picture(x, y))

    def move_axis(self, axis: str, value: float) -> None:
        self._session.move_axis(axis, value)

    def type_text(self, text: str) -> None:
        self._session.type_text(text)

    def connect_pad(self, pad: int) -> None:
        self._session.connect_pad(pad)

    def disconnect_pad(self, pad: int) -> None:
        self._session.disconnect_pad(pad)

    def take_rumbles(self) -> list[tuple[int, float, float, float]]:
        return self._session.take_rumbles()

    def _follow_requests(self) -> None:
        requests, wanted = self._session.game.input._fullscreen_requests, self.fullscreen
        while requests:
            request = requests.popleft()
            wanted = not wanted if request == "toggle" else bool(request)
        if self._session.live_input and wanted != self.fullscreen:
            self._toggle_fullscreen()

    def _follow_options(self) -> None:
        chosen = bool((options_of(self._session.game.world) or {}).get("fullscreen"))
        if self._session.live_input and chosen != self._chosen_fullscreen:
            self._chosen_fullscreen = chosen
            if chosen != self.fullscreen:
                self._toggle_fullscreen()

    def _toggle_fullscreen(self) -> None:
        self.fullscreen = not self.fullscreen
        self._screen.toggle_fullscreen()

    def _viewport(self) -> Viewport:
        game = self._session.game
        return letterbox(game.size, self._screen.size, game.settings.pixel_art)
