"""The launcher's page of sample games: what is where, what is chosen, and how it looks."""

from dataclasses import dataclass
from math import ceil, exp, sqrt
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps, ImageStat

from ecsgame.core.kinds import Point
from ecsgame.data.finding import games_in, written_settings
from ecsgame.formats.images import open_image
from ecsgame.render.batch import Batch, faded, packed
from ecsgame.render.lines import Style, measure

# Pixels of the page.
SIZE = (1120, 720)
MARGIN, HEADER, FOOTER, GAP, CAPTION, CORNER = 40, 104, 84, 20, 30, 10
# Pictures are made this many times larger than the page, for large windows and dense screens.
DETAIL = 2
# A second's worth of how quickly a card rises when it is selected.
RISE_RATE = 18

INK, DIM, ACCENT, EDGE = "#f2f4ff", "#93a0c8", "#ffcf4a", "#ffffff24"

PLAY = ("key.enter", "key.space", "pad.a", "pad.start")
STEPS = {
    **dict.fromkeys(("key.left", "key.a", "pad.left"), (-1, 0)),
    **dict.fromkeys(("key.right", "key.d", "key.tab", "pad.right"), (1, 0)),
    **dict.fromkeys(("key.up", "key.w", "pad.up"), (0, -1)),
    **dict.fromkeys(("key.down", "key.s", "pad.down"), (0, 1)),
}


@dataclass(frozen=True)
class Sample:
    folder: Path
    title: str
    description: str


def samples_in(folder: Path) -> list[Sample]:
    samples = []
    for file in games_in(folder).values():
        settings = written_settings(file)
        title = settings.get("title", file.parent.name)
        samples.append(Sample(file.parent, title, settings.get("description", "")))
    return sorted(samples, key=lambda sample: sample.title.casefold())


class Gallery:
    """Takes controls and pointer moves in the page's pixels, and sets `chosen` when a game is picked."""

    def __init__(self, samples: list[Sample]) -> None:
        self.samples = samples
        self.selected = 0
        self.chosen: Sample | None = None
        self._columns = min(len(samples), ceil(sqrt(len(samples) * 1.6)))
        rows = ceil(len(samples) / self._columns)
        self._width = (SIZE[0] - 2 * MARGIN + GAP) // self._columns - GAP
        room = SIZE[1] - HEADER - FOOTER
        self._height = min(room // rows - CAPTION - GAP // 2, round(self._width * 0.8))
        self._pitch = self._height + CAPTION + GAP // 2
        self._top = HEADER + (room - rows * self._pitch) // 2
        self._hovered: int | None = None
        self._rise = [0.0] * len(samples)
        self._cards = [_card(sample.folder / "preview.png", self._width, self._height) for sample in samples]
        self._backdrop = _backdrop()

    def centre_of(self, index: int) -> Point:
        row, column = divmod(index, self._columns)
        x = MARGIN + column * (self._width + GAP) + self._width / 2
        return x, self._top + row * self._pitch + self._height / 2

    def move_pointer(self, x: float, y: float) -> None:
        self._hovered = None
        for index in range(len(self.samples)):
            across, down = self.centre_of(index)
            if (
                abs(x - across) <= self._width / 2
                and 0 <= y - down + self._height / 2 <= self._height + CAPTION
            ):
                self.selected = self._hovered = index

    def press(self, control: str) -> None:
        if control in STEPS:
            across, down = STEPS[control]
            target = self.selected + across + down * self._columns
            last_row = (len(self.samples) - 1) // self._columns
            if across:
                self.selected = target % len(self.samples)
            elif 0 <= target // self._columns <= last_row:
                self.selected = min(target, len(self.samples) - 1)
        elif control == "mouse.left" and self._hovered is not None:
            self.selected = self._hovered
            self.chosen = self.samples[self.selected]
        elif control in PLAY:
            self.chosen = self.samples[self.selected]

    def animate(self, seconds: float) -> None:
        remaining = exp(-RISE_RATE * seconds)
        for index, rise in enumerate(self._rise):
            goal = float(index == self.selected)
            self._rise[index] = goal + (rise - goal) * remaining

    def paint(self, batch: Batch, scale: float) -> None:
        batch.begin(round(SIZE[0] * scale), round(SIZE[1] * scale))
        batch.look(0, 0, scale)
        batch.image(batch.atlas.region(self._backdrop), SIZE[0] / 2, SIZE[1] / 2, *SIZE)
        self._paint_header(batch)
        for index in range(len(self.samples)):
            self._paint_card(batch, index)
        self._paint_footer(batch, self.samples[self.selected])

    def _paint_header(self, batch: Batch) -> None:
        name, y = Style(40, "left", "center", bold=True), 52
        batch.text("ecs", MARGIN, y, name, packed(ACCENT))
        batch.text("game", MARGIN + measure("ecs", name)[0], y, name, packed(INK))
        after = MARGIN + measure("ecsgame", name)[0] + 20
        batch.text("Pick a game", after, y + 7, Style(19, "left", "center"), packed(DIM))
        right: float = SIZE[0] - MARGIN
        for key, effect in (("Esc", "quit"), ("Enter", "play"), ("Arrows", "choose")):
            right = _paint_hint(batch, key, effect, right, y + 7) - 22

    def _paint_card(self, batch: Batch, index: int) -> None:
        x, y = self.centre_of(index)
        rise = self._rise[index]
        width, height = self._width * (1 + 0.05 * rise), self._height * (1 + 0.05 * rise)
        for spread in (16, 11, 6):
            glow = faded(packed(ACCENT), 0.07 * rise)
            batch.box(x, y, width + spread, height + spread, glow, 0, 0, CORNER + spread / 2)
        shade = round(215 + 40 * rise)
        batch.image(batch.atlas.region(self._cards[index]), x, y, width, height, 0, packed((shade,) * 3))
        batch.box(x, y, width, height, 0, packed(EDGE), 1, CORNER)
        batch.box(x, y, width + 3, height + 3, 0, faded(packed(ACCENT), rise), 3, CORNER + 1.5)
        ink = packed(ACCENT if index == self.selected else INK)
        below = y + self._height / 2 + CAPTION / 2 + 4
        batch.text(self.samples[index].title, x, below, Style(16, "center", "center"), ink)

    def _paint_footer(self, batch: Batch, sample: Sample) -> None:
        y, right = SIZE[1] - FOOTER / 2 - 4, SIZE[0] - MARGIN
        batch.box(SIZE[0] / 2, y, SIZE[0] - 2 * MARGIN, 54, packed("#ffffff0d"), packed(EDGE), 1, CORNER)
        title, command = Style(20, "left", "center", bold=True), Style(15, "right", "center")
        line = f"ecsgame run {sample.folder.name}"
        left = MARGIN + 38 + measure(sample.title, title)[0]
        about = Style(16, "left", "center", wrap=right - 44 - measure(line, command)[0] - left)
        batch.text(sample.title, MARGIN + 20, y, title, packed(INK))
        batch.text(sample.description, left, y + 1, about, packed("#c5cdea"))
        batch.text(line, right - 20, y + 1, command, packed(DIM))


def _paint_hint(batch: Batch, key: str, effect: str, right: float, y: float) -> float:
    """Draws a key and what it does, and gives their left edge."""
    words, cap = Style(15, "right", "center"), Style(13, "center", "center")
    width = measure(key, cap)[0] + 16
    x = right - measure(effect, words)[0] - 8 - width / 2
    batch.text(effect, right, y, words, packed(DIM))
    batch.box(x, y, width, 24, packed("#ffffff14"), packed(EDGE), 1, 6)
    batch.text(key, x, y, cap, packed(INK))
    return x - width / 2


def _card(preview: Path, width: int, height: int) -> Image.Image:
    """As much of the preview as fills a card, with round corners."""
    size = (width * DETAIL, height * DETAIL)
    picture = open_image(preview).convert("RGB") if preview.is_file() else Image.new("RGB", size, "#202a50")
    card = ImageOps.fit(picture, size, centering=_liveliest(picture, size))
    mask = Image.new("L", size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, size[0] - 1, size[1] - 1), CORNER * DETAIL, 255)
    card.putalpha(mask)
    return card


def _liveliest(picture: Image.Image, size: tuple[int, int]) -> Point:
    """Where to crop to the shape of `size` so as to keep the most detail, from 0 to 1 along each axis."""
    small = ImageOps.contain(picture, (48, 48))
    edges = ImageChops.difference(small, small.filter(ImageFilter.BoxBlur(3))).point(lambda it: it * it // 64)

    def detail(share: float) -> float:
        crop = ImageOps.fit(edges, (size[0] // 8, size[1] // 8), centering=(share, share))
        return sum(ImageStat.Stat(crop).mean)

    best = max((0.5, 0.375, 0.625, 0.25, 0.75, 0.125, 0.875, 0.0, 1.0), key=detail)
    return best, best


def _backdrop() -> Image.Image:
    """A few colours, which are stretched into a smooth wash."""
    corners = Image.new("RGB", (3, 2))
    corners.putdata([(30, 27, 78), (17, 24, 62), (12, 34, 66), (9, 12, 32), (11, 13, 36), (26, 15, 50)])
    return corners.resize((96, 64), Image.Resampling.BICUBIC)
