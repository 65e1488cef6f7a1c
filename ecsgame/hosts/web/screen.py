"""The page's canvas, as a program's screen."""

import json
from typing import Any

from ecsgame.core.kinds import Point
from ecsgame.errors import EcsGameError, InvalidValueError
from ecsgame.render.batch import Batch
from ecsgame.render.commands import INSTANCE_BYTES, MODELS_UNIT, WEB_HEADER, Encoder, explain_refusal
from ecsgame.render.viewport import Viewport, letterbox

CONSTANTS = {"header": WEB_HEADER, "instanceBytes": INSTANCE_BYTES, "modelsUnit": MODELS_UNIT}


class PageScreen:
    """The page sets `size`, `density` and `fullscreen` before each frame, and reads the last two after it."""

    def __init__(self, page: Any) -> None:
        self.size = (1, 1)
        self.density = 1.0
        self.fullscreen = False
        self.cursor = True
        self._draw = page.draw
        self._encoder = Encoder(page.largest)
        self._opening_size: Point | None = None
        self._whole_pixels = False

    @property
    def natural_scale(self) -> float:
        """As on the desktop, a view that follows its window is enlarged only for density or as pixel art."""
        if self._opening_size is None:
            return self.density
        filling = letterbox(self._opening_size, self.size).scale
        return int(filling) if self._whole_pixels and filling >= 2 else min(self.density, filling)

    def follow(self, title: str, size: Point, whole_pixels: bool) -> None:
        self._opening_size, self._whole_pixels = size, whole_pixels

    def toggle_fullscreen(self) -> None:
        self.fullscreen = not self.fullscreen

    def show_cursor(self, shown: bool) -> None:
        self.cursor = shown

    def show(self, batch: Batch, viewport: Viewport) -> None:
        """The whole frame crosses to JavaScript in one call."""
        frame = self._encoder.encode(batch, (viewport.left, viewport.top, *batch.size), self.size)
        described = {"commands": frame.commands, "lengths": [*map(len, frame.buffers)], **CONSTANTS}
        match json.loads(self._draw(json.dumps(described), b"".join(frame.buffers))):
            case ["", log]:
                raise EcsGameError(f"this browser's WebGL 2 refused the engine's shaders: {log}")
            case [label, log]:
                raise InvalidValueError(explain_refusal(label, log))
