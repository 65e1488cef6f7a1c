"""Packing pictures into a few large textures, so that many can be drawn in one call. Needs no OpenGL."""

import weakref
from typing import Any

import cython
from PIL import Image

from ecsgame.errors import InvalidValueError

# Pixels on a side of a shared page.
PAGE_SIZE = 2048
# Pixels. A picture with a longer side would waste a shared page, and gets one of its own.
LARGEST_SHARED = 1024
LEAST_ROWS = 256


class Page:
    """What one texture holds. Pictures are only ever added, so a texture catches up by counting them.

    One that `is_target` holds what a pass has drawn instead.
    """

    def __init__(self, width: int, height: int, repeats: bool = False, is_target: bool = False) -> None:
        self.is_target = is_target
        self.width = width
        self.height = height
        self.repeats = repeats
        self.pictures: list[tuple[Image.Image, int, int]] = []
        self._shelves: list[list[int]] = []  # top, height and filled width of each row of pictures
        self.filled_height = 0

    def place(self, picture: Image.Image) -> tuple[int, int] | None:
        """The top left of the room given to the picture, or None if it does not fit."""
        width, height = picture.size
        for shelf in self._shelves:
            if height <= shelf[1] <= height * 2 and shelf[2] + width <= self.width:
                break
        else:
            if self.filled_height + height > self.height:
                return None
            shelf = [self.filled_height, height, 0]
            self._shelves.append(shelf)
            self.filled_height += height
        left, top = shelf[2], shelf[0]
        shelf[2] += width
        self.pictures.append((picture, left, top))
        return left, top

    def height_in_use(self) -> int:
        """The rows that its texture needs. Most games fill a fraction of a shared page, which takes 16 MB."""
        if self.is_target or not self.pictures:
            return self.height
        # A power of two divides exactly, so no pixel depends on it.
        return min(self.height, max(LEAST_ROWS, 1 << (self.filled_height - 1).bit_length()))

    def crop(self, left: int, top: int, width: int, height: int) -> Image.Image:
        """The pixels of a rectangle that lies within one picture."""
        for picture, x, y in self.pictures:
            if x <= left < x + picture.width and y <= top < y + picture.height:
                return picture.crop((left - x, top - y, left - x + width, top - y + height))
        raise LookupError(f"no picture at {left}, {top}")


class Region:
    """A rectangle of a page. The shader never samples outside it, so pictures need no padding."""

    def __init__(self, atlas: Any, page: Any, left: Any, top: Any, width: Any, height: Any) -> None:
        self.atlas = atlas
        self.page = page
        self.left: cython.longlong = left
        self.top: cython.longlong = top
        self.width: cython.longlong = width
        self.height: cython.longlong = height
        self.parts: dict[int, Region] = {}
        self.halved: Region | None = None

    def part(
        self, left: cython.longlong, top: cython.longlong, width: cython.longlong, height: cython.longlong
    ) -> "Region":
        """A rectangle of this region, such as one frame of a sheet."""
        if not (0 <= left < self.width and 0 < width <= self.width - left) or not (
            0 <= top < self.height and 0 < height <= self.height - top
        ):
            raise InvalidValueError(
                f"a frame of {width}x{height} at ({left}, {top}) is not within its image of "
                f"{self.width}x{self.height}. Check the frame's place and size."
            )
        key: cython.longlong = left << 45 | top << 30 | width << 15 | height
        found = self.parts.get(key)
        if found is None:
            found = Region(self.atlas, self.page, self.left + left, self.top + top, width, height)
            self.parts[key] = found
        return found

    def smaller(self) -> "Region":
        """The same picture at half the size. Shrinking further than that in one go would sparkle."""
        if self.halved is None:
            whole = self.page.crop(self.left, self.top, self.width, self.height)
            size = ((self.width + 1) // 2, (self.height + 1) // 2)
            half = whole.resize(size, Image.Resampling.BOX)
            self.halved = self.atlas.region(half, True) if self.page.repeats else self.atlas.add(half)
        return self.halved


class Atlas:
    """Gives each picture a region. The textures are freed when the atlas and its regions are dropped.

    `area` counts the pixels of its pictures.
    """

    def __init__(self, largest_shared: int = LARGEST_SHARED) -> None:
        self.area = 0
        self._largest_shared = largest_shared
        self._shared: list[Page] = []
        # The picture is kept beside its region so that its id is not given to another.
        self._known: dict[tuple[int, bool], tuple[Region, Image.Image]] = {}

    def region(self, picture: Image.Image, repeats: bool = False) -> Region:
        """The picture's region, added on first use. One that `repeats` has a page to itself."""
        key = (id(picture), repeats)
        if key not in self._known:
            self._known[key] = (self._alone(picture, True) if repeats else self.add(picture), picture)
        return self._known[key][0]

    def add(self, picture: Image.Image) -> Region:
        """A new region, for a caller that keeps it."""
        if max(picture.size) > self._largest_shared:
            return self._alone(picture, False)
        for page in self._shared:
            corner = page.place(picture)
            if corner:
                self.area += picture.width * picture.height
                return Region(weakref.proxy(self), page, *corner, *picture.size)
        self._shared.append(Page(PAGE_SIZE, PAGE_SIZE))
        return self.add(picture)

    def _alone(self, picture: Image.Image, repeats: bool) -> Region:
        page = Page(picture.width, picture.height, repeats)
        page.place(picture)
        self.area += picture.width * picture.height
        return Region(weakref.proxy(self), page, 0, 0, *picture.size)
