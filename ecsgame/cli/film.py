"""A game as an animated GIF."""

from math import ceil
from pathlib import Path

from PIL import Image

from ecsgame.cli.outputs import PICTURE_MARK
from ecsgame.game.game import Game
from ecsgame.hosts.offscreen.screenshot import screenshot

# Every frame is held in memory until the end, so these bound it at about 150 MB.
LONGEST_SECONDS = 30
LONGEST_SIDE = 500
# A GIF counts in hundredths of a second, and this divides both them and the usual tick rate.
FRAMES_A_SECOND = 20


class Film:
    """The end of a run of `ticks`."""

    def __init__(self, game: Game, ticks: int) -> None:
        self.frames: list[Image.Image] = []
        self._game = game
        self._ticks_apart = ceil(game.settings.tick_rate / FRAMES_A_SECOND)
        self._first = max(0, ticks - LONGEST_SECONDS * game.settings.tick_rate)

    def shoot(self, tick: int) -> None:
        """Takes a frame if one is due after this many ticks."""
        if tick >= self._first and (tick - self._first) % self._ticks_apart == 0:
            scale = min(1.0, LONGEST_SIDE / max(self._game.size))
            width, height = (max(1, round(side * scale)) for side in self._game.size)
            picture = screenshot(self._game, self.frames[0].size if self.frames else (width, height))
            self.frames.append(picture.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE))

    def save(self, path: Path) -> None:
        milliseconds = 1000 * self._ticks_apart / self._game.settings.tick_rate
        first, *rest = self.frames
        first.save(
            path,
            "GIF",
            save_all=True,
            append_images=rest,
            duration=round(milliseconds),
            loop=0,
            comment=PICTURE_MARK,
        )
