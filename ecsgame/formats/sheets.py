"""Sprite sheets: an image cut into a grid, or the JSON that Aseprite and TexturePacker export."""

import re
from dataclasses import dataclass
from pathlib import Path

from ecsgame.errors import InvalidValueError
from ecsgame.formats.documents import Record, parse_json
from ecsgame.formats.files import MEGABYTE, read_text
from ecsgame.formats.images import image_size

MAX_BYTES = 32 * MEGABYTE
MAX_FRAMES = 65_536

DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")

_EXTENSION = re.compile(r"\.(png|jpe?g|gif|bmp|tga|webp|psd|svg|ase|aseprite)$", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class SheetFrame:
    """One picture, in pixels.

    `width` and `height` are its upright size. If `rotated`, it lies in the image turned a quarter
    clockwise. It lies `offset` from the top left of a picture of `size` whose centre is the pivot.
    """

    name: str
    image: Path
    x: int
    y: int
    width: int
    height: int
    rotated: bool = False
    trimmed: bool = False
    offset: tuple[float, float] = (0, 0)
    size: tuple[float, float] | None = None
    milliseconds: int | None = None


@dataclass(frozen=True)
class SheetClip:
    """Frames by number. `repeat` counts passes, each way of a ping-pong as one; 0 is for ever."""

    frames: range | tuple[int, ...]
    direction: str = "forward"
    repeat: int = 0


@dataclass(frozen=True)
class Sheet:
    """`clips` are those that the file declares; `series` those that the names of its frames imply."""

    frames: tuple[SheetFrame, ...]
    clips: dict[str, SheetClip]
    series: dict[str, SheetClip]


def read_grid(
    image: Path,
    width: int,
    height: int,
    margin: int = 0,
    spacing: int = 0,
    *,
    size: tuple[int, int] | None = None,
) -> Sheet:
    """Frames of one size, numbered from 0 in reading order. An image that is no file gives its `size`."""
    image_width, image_height = size or image_size(image)
    lefts = range(margin, image_width - width + 1, width + spacing)
    tops = range(margin, image_height - height + 1, height + spacing)
    if not 0 < len(lefts) * len(tops) <= MAX_FRAMES:
        raise InvalidValueError(
            f"{image}: {image_width} x {image_height} pixels hold {len(lefts) * len(tops):,} "
            f"frames of {width} x {height}. Choose a frame size that gives 1 to {MAX_FRAMES:,}."
        )
    frames = (
        SheetFrame(name="", image=image, x=x, y=y, width=width, height=height) for y in tops for x in lefts
    )
    return Sheet(tuple(frames), {}, {})


def read_sheet(file: Path) -> Sheet:
    """Both tools write one format, with the frames in a hash or an array."""
    root = parse_json(read_text(file, MAX_BYTES), file)
    # TexturePacker's export for Phaser lists its images, each with its own frames.
    pages = [(page, page) for page in root.children("textures")] or [(root, root.child("meta"))]
    frames = tuple(frame for page, meta in pages for frame in _read_frames(page, meta))
    if not 0 < len(frames) <= MAX_FRAMES:
        raise root.error(f"expected 1 to {MAX_FRAMES:,} frames, not {len(frames):,}.")
    clips = _tags(root.child("meta"), len(frames)) | _animations(root.child("animations"), frames)
    return Sheet(frames, clips, _series(frames))


def _read_frames(page: Record, meta: Record) -> list[SheetFrame]:
    if "frames" not in page:
        raise page.error("no 'frames' here. Export the sheet as JSON, Hash or Array.")
    if "image" not in meta:
        raise meta.error("the sheet names no 'image'. Export the image together with the JSON.")
    image = meta.linked_file("image")
    with meta.blamed("image"):
        size = image_size(image)
    if isinstance(page.raw("frames"), dict):
        entries = list(page.named_children("frames").items())
        # Tags count frames, and a tool that sorts keys would put "hero 10" before "hero 2".
        if len({_stem_and_number(name)[0] for name, _ in entries}) == 1:
            entries.sort(key=lambda entry: _stem_and_number(entry[0]))
    else:
        entries = [(entry.text("filename", ""), entry) for entry in page.children("frames")]
    return [_read_frame(name.strip(), entry, image, size) for name, entry in entries]


def _read_frame(name: str, entry: Record, image: Path, size: tuple[int, int]) -> SheetFrame:
    area, kept, whole = map(entry.child, ("frame", "spriteSourceSize", "sourceSize"))
    x, y = area.integer("x", least=0), area.integer("y", least=0)
    width, height = area.integer("w", least=1), area.integer("h", least=1)
    rotated = entry.flag("rotated")
    across, down = (height, width) if rotated else (width, height)
    if x + across > size[0] or y + down > size[1]:
        raise area.error(
            f"the frame reaches outside {image.name}, which is {size[0]} x {size[1]}. "
            "Export the image and the JSON together."
        )
    pivot = entry.child("pivot" if "pivot" in entry else "anchor")
    # Aseprite's inner padding widens the frame on both sides, but not the part that was kept.
    left = kept.number("x", 0) - (width - kept.number("w", width)) / 2
    top = kept.number("y", 0) - (height - kept.number("h", height)) / 2
    full_width, full_height = whole.number("w", width, least=1), whole.number("h", height, least=1)
    return SheetFrame(
        name=name,
        image=image,
        x=x,
        y=y,
        width=width,
        height=height,
        rotated=rotated,
        trimmed=entry.flag("trimmed"),
        offset=(
            left + (0.5 - pivot.number("x", 0.5)) * full_width,
            top + (0.5 - pivot.number("y", 0.5)) * full_height,
        ),
        size=(full_width, full_height),
        milliseconds=entry.integer("duration", least=1) if "duration" in entry else None,
    )


def _tags(meta: Record, count: int) -> dict[str, SheetClip]:
    clips: dict[str, SheetClip] = {}
    for tag in meta.children("frameTags"):
        name = tag.text("name").strip()
        first, last = tag.integer("from", least=0), tag.integer("to", least=0)
        if not first <= last < count:
            raise tag.error(
                f"the tag {name!r} runs from frame {first} to {last}, but the frames are 0 to "
                f"{count - 1}. Export all frames, with Ignore Empty off."
            )
        direction = tag.word("direction", DIRECTIONS, "forward")
        clip = SheetClip(range(first, last + 1), direction, tag.integer("repeat", 0, least=0))
        # Aseprite allows two tags of one name, and itself finds the first.
        clips.setdefault(name, clip)
    return clips


def _animations(animations: Record, frames: tuple[SheetFrame, ...]) -> dict[str, SheetClip]:
    numbers = {frame.name: number for number, frame in enumerate(frames)}
    clips = {}
    for name, members in animations.written.items():
        if not isinstance(members, list) or not members:
            raise animations.error("expected a list of the names of frames.", name)
        wanted = [str(member).strip() for member in members]
        for member in wanted:
            if member not in numbers:
                raise animations.error(f"this sheet has no frame {member[:80]!r}.", name)
        clips[name.strip()] = SheetClip(tuple(numbers[member] for member in wanted))
    return clips


def _series(frames: tuple[SheetFrame, ...]) -> dict[str, SheetClip]:
    """walk_2.png and walk_10.png make the clip "walk", and each is a still clip by its own name."""
    stills = {}
    numbered: dict[str, list[tuple[int, int]]] = {}
    for index, frame in enumerate(frames):
        stills[_EXTENSION.sub("", frame.name)] = SheetClip((index,))
        stem, number = _stem_and_number(frame.name)
        numbered.setdefault(stem, []).append((number, index))
    series = {
        stem: SheetClip(tuple(index for _, index in sorted(members))) for stem, members in numbered.items()
    }
    return {name: clip for name, clip in (stills | series).items() if name}


def _stem_and_number(name: str) -> tuple[str, int]:
    name = _EXTENSION.sub("", name.strip())
    stem = name.rstrip("0123456789")
    return stem.rstrip(" _-./"), int(name.removeprefix(stem)[-18:] or 0)
