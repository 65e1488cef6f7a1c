from dataclasses import dataclass

from .Image import Image
from .loops import pixels


@dataclass
class MaxFilter:
    size: int

    def apply(self, image: Image) -> Image:
        out = image.copy()
        pixels("dilate", out.data, image.data, *image.size, self.size // 2)
        return out
