"""The window in which a sample game is picked by its picture."""

import secrets
from contextlib import closing
from pathlib import Path

from ecsgame.backend.canvas import Canvas
from ecsgame.backend.devices import KeyboardAndMouse
from ecsgame.backend.display import Display
from ecsgame.backend.gallery import SIZE, Gallery, Sample, samples_in
from ecsgame.backend.gamepads import Gamepads, system_gamepads
from ecsgame.backend.tools.playing import MakersSession
from ecsgame.backend.viewport import letterbox
from ecsgame.backend.window import show
from ecsgame.core.assets import bundled_folder
from ecsgame.errors import NotFoundError
from ecsgame.game.game import Game
from ecsgame.game.saves import users_save_folder


def launch(folder: Path | None = None) -> None:
    """Offers the games in `folder`, or the bundled ones, and comes back after each until it is closed."""
    folder = folder or bundled_folder("games")
    samples = samples_in(folder)
    if not samples:
        raise NotFoundError(f"{folder} holds no games. Each is a folder with a game.toml in it.")
    gallery = Gallery(samples)
    while True:
        with Display("ecsgame", SIZE) as display:
            sample = GalleryWindow(display, gallery).run()
        if sample is None:
            return
        game = Game.load(sample.folder, seed=secrets.randbits(31), saves=users_save_folder())
        try:
            show(MakersSession(game))
        finally:
            game.save()


class GalleryWindow:
    """Joins the gallery to a display and its devices."""

    def __init__(self, display: Display, gallery: Gallery) -> None:
        self._display = display
        self._gallery = gallery
        self._keyboard_and_mouse = KeyboardAndMouse(display, self)

    def run(self) -> Sample | None:
        """The game that is picked, or None if the window is closed."""
        display, gallery, canvas = self._display, self._gallery, Canvas()
        gallery.chosen = None
        with closing(Gamepads(self, system_gamepads())):
            while not display.closed and gallery.chosen is None:
                viewport = letterbox(SIZE, display.size)
                gallery.paint(canvas, viewport.scale)
                display.show(canvas, viewport)
                gallery.animate(display.next_frame())
        return gallery.chosen

    def press(self, control: str) -> None:
        if control == "key.escape":
            self._display.closed = True
        self._gallery.press(control)

    def release(self, control: str) -> None:
        """Only presses matter here."""

    def move_pointer(self, x: float, y: float) -> None:
        self._gallery.move_pointer(*letterbox(SIZE, self._display.size).to_picture(x, y))

    def move_axis(self, axis: str, value: float) -> None:
        """The direction pad chooses; sticks do not."""
