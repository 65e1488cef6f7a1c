"""The window in which a sample game is picked by its picture."""

import secrets

from ecsgame.core.assets import bundled_folder
from ecsgame.core.controls import ON_ANY_PAD
from ecsgame.game.frames import Screen
from ecsgame.game.game import Game
from ecsgame.game.saves import users_save_folder
from ecsgame.hosts.desktop.display import Display
from ecsgame.hosts.desktop.loop import run_program
from ecsgame.hosts.desktop.window import show
from ecsgame.render.batch import Batch
from ecsgame.render.viewport import letterbox
from ecsgame.tools.gallery import SIZE, Gallery, samples_in
from ecsgame.tools.playing import MakersSession


def launch() -> None:
    """Offers the samples, and comes back after each until it is closed."""
    gallery = Gallery(samples_in(bundled_folder("games")))
    while True:
        with Display("ecsgame", SIZE) as display:
            run_program(display, GalleryProgram(gallery, display))
        if gallery.chosen is None:
            return
        game = Game.load(gallery.chosen.folder, seed=secrets.randbits(31), saves=users_save_folder())
        try:
            show(MakersSession(game))
        finally:
            game.save()


class GalleryProgram:
    """Joins the gallery to a host's screen and devices, until a game is chosen."""

    def __init__(self, gallery: Gallery, screen: Screen) -> None:
        self._gallery = gallery
        self._screen = screen
        self._batch = Batch()
        self._escaped = False
        gallery.chosen = None

    @property
    def over(self) -> bool:
        return self._escaped or self._gallery.chosen is not None

    @property
    def typing(self) -> bool:
        return False

    def draw(self) -> None:
        viewport = letterbox(SIZE, self._screen.size)
        self._gallery.paint(self._batch, viewport.scale)
        self._screen.show(self._batch, viewport)

    def frame(self, seconds: float) -> None:
        self._gallery.animate(seconds)
        self.draw()

    def leave(self) -> None:
        """There is nothing to save."""

    def press(self, control: str) -> None:
        if control == "key.escape":
            self._escaped = True
        self._gallery.press(ON_ANY_PAD.get(control, control))

    def release(self, control: str) -> None:
        """Only presses matter here."""

    def move_pointer(self, x: float, y: float) -> None:
        self._gallery.move_pointer(*letterbox(SIZE, self._screen.size).to_picture(x, y))

    def type_text(self, text: str) -> None:
        """Nothing is typed here."""

    def move_axis(self, axis: str, value: float) -> None:
        """The direction pad chooses; sticks do not."""

    def connect_pad(self, pad: int) -> None:
        """All gamepads are alike here."""

    disconnect_pad = connect_pad

    def take_rumbles(self) -> list[tuple[int, float, float, float]]:
        return []
