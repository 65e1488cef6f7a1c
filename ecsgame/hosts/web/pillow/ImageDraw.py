from collections.abc import Sequence
from itertools import pairwise

from .Image import Image
from .loops import pixels


class Draw:
    """On a picture in the mode L. Lines have round ends, and ellipses are circles."""

    def __init__(self, image: Image) -> None:
        self._image = image

    def line(self, points: Sequence[tuple[float, float]], fill: int, width: int) -> None:
        for start, end in pairwise(points):
            pixels("capsule", self._image.data, *self._image.size, *start, *end, width / 2, fill)

    def ellipse(self, box: Sequence[float], fill: int) -> None:
        centre = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        radius = (box[2] - box[0] + 1) / 2
        pixels("capsule", self._image.data, *self._image.size, *centre, *centre, radius, fill)
