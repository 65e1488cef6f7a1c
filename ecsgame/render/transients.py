"""Textures that last only while they are in use: pictures made at run time, and targets to draw to."""

from ecsgame.core.pictures import Picture
from ecsgame.render.atlas import PAGE_SIZE, Atlas, Page, Region

# Pixels on a side. Smaller pictures share a page, so that many are drawn in one call.
LARGEST_SHARED = 256


class Transients:
    """What a whole frame has not asked for is dropped, so a picture may be replaced in every frame."""

    def __init__(self) -> None:
        self._shared = Atlas(LARGEST_SHARED)
        # By the picture's name. Its atlas is kept for making smaller copies.
        self._regions: dict[tuple[str, bool], tuple[Region, Atlas]] = {}
        self._last_regions: dict[tuple[str, bool], tuple[Region, Atlas]] = {}
        self._targets: list[Region] = []
        self._spare_targets: list[Region] = []

    def next_frame(self) -> None:
        self._spare_targets, self._targets = self._targets, []
        self._last_regions, self._regions = self._regions, {}
        if self._shared.area > PAGE_SIZE**2 // 2:
            self._drop_unused()

    def region(self, picture: Picture, repeats: bool = False) -> Region:
        key = (str(picture), repeats)
        if key not in self._regions:
            self._regions[key] = self._last_regions.get(key) or self._add(picture, repeats)
        return self._regions[key][0]

    def target(self, width: int, height: int) -> Region:
        """All of a page to give to `begin_pass`, for this frame. What it holds at first is unknown."""
        spare = (it for it in self._spare_targets if (it.width, it.height) == (width, height))
        if region := next(spare, None):
            self._spare_targets.remove(region)
        else:
            region = Region(None, Page(width, height, is_target=True), 0, 0, width, height)
        self._targets.append(region)
        return region

    def _add(self, picture: Picture, repeats: bool) -> tuple[Region, Atlas]:
        atlas = Atlas(0) if repeats or max(picture.size) > LARGEST_SHARED else self._shared
        return atlas.region(picture._image, repeats), atlas

    def _drop_unused(self) -> None:
        """Starts the shared atlas afresh once most of it is out of use. The rest is added again as needed."""
        shared = {key: it for key, (it, atlas) in self._last_regions.items() if atlas is self._shared}
        if self._shared.area > 3 * sum(it.width * it.height for it in shared.values()):
            self._shared = Atlas(LARGEST_SHARED)
            self._last_regions = {key: it for key, it in self._last_regions.items() if key not in shared}
