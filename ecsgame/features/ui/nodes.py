"""A widget as it is on one tick: its size, its place and the entities that draw it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ecsgame.core.colors import rgba
from ecsgame.core.kinds import Color
from ecsgame.core.motion import Position
from ecsgame.features.sprites.components import Figure, Sprite, Text
from ecsgame.features.ui.components import Interaction
from ecsgame.features.ui.scope import Scope
from ecsgame.features.ui.theme import INK, RIM, TRACK, is_bright
from ecsgame.features.ui.widgets import Bar, Icon, Label
from ecsgame.formats.images import image_size
from ecsgame.geometry.shapes import Box

# The components of one entity.
Look = tuple[Position | Figure | Sprite | Text, ...]
SHARES = {"left": 0.0, "center": 0.5, "right": 1.0}

# All in multiples of the text's size.
TITLE_SIZE = 1.5
ICON_SIZE = 1.3
BAR_WIDTH = 9.0
BAR_HEIGHT = 0.8
LABELLED_BAR_HEIGHT = 1.2


class Mood(NamedTuple):
    """How the player is treating a control."""

    lit: bool
    pressed: bool
    state: Interaction


class Node:
    """`natural` is the size that it asks for. One that `stretches` is as wide as its column."""

    stretches = False
    grows = False
    is_control = False
    enabled = True
    focusable = True
    shown = True
    natural: tuple[float, float]
    left = top = width = height = 0.0

    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    @property
    def x(self) -> float:
        return self.left + self.width / 2

    @property
    def y(self) -> float:
        return self.top + self.height / 2

    def place(self, left: float, top: float, width: float, height: float) -> None:
        self.left, self.top, self.width, self.height = left, top, width, height

    def walk(self) -> Iterator["Node"]:
        yield self

    def holds(self, x: float, y: float) -> bool:
        return self.shown and abs(x - self.x) <= self.width / 2 and abs(y - self.y) <= self.height / 2

    def looks(self, mood: Mood) -> list[Look]:
        return []

    def choose(self) -> None:
        """The player has confirmed."""

    def click(self, x: float) -> None:
        self.choose()

    def drag(self, x: float) -> None:
        """The mouse button went down on it, and is still down."""

    def adjust(self, across: int, down: int) -> bool:
        """Whether it has used a press in this direction, which otherwise moves the highlight."""
        return False

    def box(
        self, x: float, y: float, width: float, height: float, fill: Color | None, radius: float, **more: Any
    ) -> Look:
        width, height = max(width, 0.01), max(height, 0.01)
        radius = min(radius * self.scope.theme.roundness, width / 2, height / 2)
        return Position(x, y), Figure(Box(width, height), fill=fill, corner_radius=radius, **more)

    def picture(self, name: str, height: float, **more: Any) -> Sprite:
        wide, high = self.scope.world.assets.load(name, image_size)
        return Sprite(name, size=(height * wide / high, height), **more)


class LabelNode(Node):
    def __init__(self, scope: Scope, label: Label, room: float, align: str, outlined: bool) -> None:
        super().__init__(scope)
        theme = scope.theme
        color = label.color or (theme.accent if label.title else theme.color)
        self.stretches = label.width is None
        self.text = text = scope.text(
            label.text,
            color,
            size=label.size or theme.size * (TITLE_SIZE if label.title else 1),
            bold=label.bold or label.title,
            align=label.align or ("center" if label.title else align),
            outline=INK if is_bright(color) and outlined else None,
            reveal=label.reveal,
        )
        width, height = scope.measure(text)
        if width > (room := label.width or room):
            text.wrap = max(room, text.size)
            width, height = scope.measure(text)
        self.natural = (label.width or width, height)

    def looks(self, mood: Mood) -> list[Look]:
        return [(Position(self.left + self.width * SHARES[self.text.align], self.y), self.text)]


class IconNode(Node):
    def __init__(self, scope: Scope, icon: Icon) -> None:
        super().__init__(scope)
        rgba(icon.tint)
        name, height = scope.show(icon.image), icon.size or scope.theme.size * ICON_SIZE
        self.sprite = self.picture(name, height, tint=icon.tint) if name else None
        self.natural = (
            icon.width or (self.sprite.size[0] if self.sprite and self.sprite.size else 0),
            height,
        )

    def looks(self, mood: Mood) -> list[Look]:
        return [(Position(self.x, self.y), self.sprite)] if self.sprite else []


class BarNode(Node):
    def __init__(self, scope: Scope, bar: Bar) -> None:
        super().__init__(scope)
        size = scope.theme.size
        self.color, self.share = bar.color or scope.theme.accent, share_of(scope, bar)
        rgba(self.color)
        self.text = scope.text(bar.label, size=size * 0.75, bold=True, outline=INK) if bar.label else None
        needed = scope.measure(self.text)[0] + size if self.text else 0
        self.stretches = bar.width is None
        self.natural = (
            bar.width or max(size * BAR_WIDTH, needed),
            bar.height or size * (LABELLED_BAR_HEIGHT if self.text else BAR_HEIGHT),
        )

    def looks(self, mood: Mood) -> list[Look]:
        height, rim = self.height, self.height / 8
        filled = (self.width - 2 * rim) * self.share
        middle, alpha = self.left + rim + filled / 2, float(self.share > 0)
        return [
            self.box(self.x, self.y, self.width, height, TRACK, height * 0.4, outline=RIM, thickness=rim / 2),
            self.box(middle, self.y, filled, height - 2 * rim, self.color, height * 0.4 - rim, alpha=alpha),
            *([(Position(self.x, self.y), self.text)] if self.text else []),
        ]


def share_of(scope: Scope, bar: Bar) -> float:
    most = scope.number(bar.maximum)
    share = scope.number(bar.value) / most if most > 0 else 0.0
    return min(share, 1.0) if share > 0 else 0.0
