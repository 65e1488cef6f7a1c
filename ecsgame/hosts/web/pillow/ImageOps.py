from .Image import Image


def expand(image: Image, border: int) -> Image:
    return image.crop((-border, -border, image.width + border, image.height + border))
