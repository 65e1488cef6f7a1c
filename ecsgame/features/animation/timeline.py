"""Works out, once for each clip, which picture shows when."""

from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from ecsgame.core.assets import Assets
from ecsgame.core.pictures import Picture
from ecsgame.errors import InvalidValueError, NotFoundError, require_choice, suggest
from ecsgame.features.animation.components import Animation
from ecsgame.features.animation.headings import headings_of, mirrored
from ecsgame.features.sprites.components import Frame
from ecsgame.formats.files import name_beside
from ecsgame.formats.sheets import DIRECTIONS, Sheet, SheetClip, read_grid, read_sheet

DEFAULT_FPS = 10


@dataclass(frozen=True)
class Timeline:
    """One cycle of a clip: the number, image and frame of each picture.

    Times are whole numbers, so that frames change on exact ticks, and `rate` of them make a second.
    `ends` says when each picture ends, `once` when one play does, and `length` when the sheet stops it,
    or else is 0.
    """

    pictures: list[tuple[int, str, Frame]]
    ends: list[float]
    rate: float
    once: int
    length: int
    # Whether it is the clip of the opposite side, to be shown flipped.
    flipped: bool


def make_timeline(
    assets: Assets, animation: Animation, clip_name: str | None, heading: str | None = None
) -> Timeline:
    sheet = _sheet(assets, animation)
    clip_name, flipped = _headed(sheet, animation, clip_name, heading or animation.heading)
    clip = _clip(sheet, animation, clip_name)
    direction = animation.direction or clip.direction
    require_choice("direction", direction, DIRECTIONS)
    if not (animation.fps is None or 0 < animation.fps < 1e6):
        raise InvalidValueError(f"fps must be above 0 and under a million, not {animation.fps}.")
    one_way = list(clip.frames)[:: -1 if direction.endswith("reverse") else 1]
    there_and_back = direction.startswith("pingpong") and len(one_way) > 1
    numbers = one_way + one_way[-2:0:-1] if there_and_back else one_way
    frames = [sheet.frames[number] for number in numbers]
    timed = animation.fps is None and any(frame.milliseconds for frame in frames)
    ends = list(accumulate(frame.milliseconds or 1000 // DEFAULT_FPS if timed else 1 for frame in frames))

    def after_passes(passes: int) -> int:
        if not there_and_back:
            return passes * ends[-1]
        # Each way shares its first picture with the last of the way before.
        return passes // 2 * ends[-1] + ends[len(one_way) - 1 if passes % 2 else 0]

    names = {image: _image_name(assets, animation.sheet, image) for image in {it.image for it in frames}}
    areas = [
        Frame(it.x, it.y, it.width, it.height, rotated=it.rotated, offset=it.offset, size=it.size)
        for it in frames
    ]
    return Timeline(
        pictures=list(zip(numbers, [names[frame.image] for frame in frames], areas, strict=True)),
        ends=list(map(float, ends)),
        rate=1000 if timed else animation.fps or DEFAULT_FPS,
        once=after_passes(clip.repeat or (2 if there_and_back else 1)),
        length=after_passes(clip.repeat) if clip.repeat else 0,
        flipped=flipped,
    )


def check_clips(assets: Assets, animation: Animation) -> None:
    """Refuses a sheet that cannot be read, and any clip or frame that it lacks."""
    for clip in (animation.clip, animation.then or animation.clip):
        for heading in headings_of(animation.headings) if animation.headings else [None]:
            make_timeline(assets, animation, clip, heading)
    for clip in animation.clips:
        make_timeline(assets, animation, clip)


@dataclass(frozen=True)
class _Grid:
    """A reader that equals any other for the same grid, so that an image is cut only once."""

    measures: tuple[int, ...]

    def __call__(self, image: Path) -> Sheet:
        return read_grid(image, *self.measures)


def _image_name(assets: Assets, sheet: str, image: Path) -> str:
    return sheet if isinstance(sheet, Picture) else name_beside(sheet, assets.find(sheet), image)


def _sheet(assets: Assets, animation: Animation) -> Sheet:
    if animation.grid is None:
        if not animation.sheet.strip().lower().endswith(".json"):
            raise InvalidValueError(
                f"{animation.sheet!r} is not a JSON sheet. For an image, give grid = [width, height]."
            )
        return assets.load(animation.sheet, read_sheet)
    width, height = animation.grid
    if min(width, height) < 1 or min(animation.margin, animation.spacing) < 0:
        raise InvalidValueError(
            "a grid's frames are at least 1 pixel, and its margin and spacing at least 0."
        )
    measures = (width, height, animation.margin, animation.spacing)
    if isinstance(animation.sheet, Picture):
        return read_grid(Path(animation.sheet), *measures, size=animation.sheet.size)
    return assets.load(animation.sheet, _Grid(measures))


def _headed(sheet: Sheet, animation: Animation, name: str | None, heading: str) -> tuple[str | None, bool]:
    """The clip for a heading, or else that of the other side flipped, or else one for every heading."""
    if animation.headings is None:
        return name, False
    require_choice("heading", heading, headings_of(animation.headings))
    own, other = (it if name is None else f"{name}_{it}" for it in (heading, mirrored(heading)))
    for clip in (own, other, name):
        if clip in animation.clips or clip in sheet.clips or clip in sheet.series:
            return clip, clip == other != own
    # Until what it follows gives a clip, it has none.
    return None if name is None and animation.follow else own, False


def _clip(sheet: Sheet, animation: Animation, name: str | None) -> SheetClip:
    count = len(sheet.frames)
    if name is None:
        return SheetClip(range(count))
    if name in animation.clips:
        numbers = tuple(animation.clips[name])
        if not (numbers and min(numbers) >= 0 and max(numbers) < count):
            raise InvalidValueError(
                f"the clip {name!r} lists frames {list(numbers)}, but {animation.sheet} has 0 to {count - 1}."
            )
        return SheetClip(numbers)
    clip = sheet.clips.get(name) or sheet.series.get(name)
    if clip is None:
        hint = suggest(name, [*animation.clips, *(sheet.clips or sheet.series)])
        raise NotFoundError(f"{animation.sheet} has no clip {name!r}.{hint or ' List its frames in clips.'}")
    return clip
