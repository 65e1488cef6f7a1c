"""What a Panel holds. A game file names each by its first key, as in `{ bar = "health", maximum = 10 }`."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any

from annotated_types import Ge

from ecsgame.core.kinds import (
    Align,
    Color,
    Condition,
    EventName,
    Formula,
    Kind,
    LiveText,
    NonNegative,
    Point,
    Positive,
    Proportion,
    VariableName,
)

# Each is a widget, or a text that stands for a Label.
Items = tuple[Annotated[Any, Kind.WIDGET], ...] | list[Annotated[Any, Kind.WIDGET]]


@dataclass(kw_only=True)
class Widget:
    """What all have in common."""

    width: Positive | None = None
    grow: bool = False
    visible: Condition = True


@dataclass
class Label(Widget):
    """Shows `text`, with markup, and wraps it at `width` or where the room ends.

    A `title` is larger, bold, centred and in the accent colour. `size`, `color`, `bold`, `align` and `reveal`
    are as in Text. Any widget is left out unless `visible`, and with `grow` it takes a row's spare width.
    """

    text: LiveText
    _: KW_ONLY
    title: bool = False
    size: Positive | None = None
    color: Color | None = None
    bold: bool = False
    align: Align | None = None
    reveal: Proportion = 1.0


@dataclass
class Icon(Widget):
    """Shows `image`, whose name may hold `{expressions}`, `size` pixels high and multiplied by `tint`."""

    image: LiveText
    _: KW_ONLY
    size: Positive | None = None
    tint: Color = "white"


@dataclass
class Bar(Widget):
    """Shows `value` out of `maximum`, in `color`, with any `label` on it. It is `height` pixels high.

    As a component it is drawn in the world, `offset` pixels from its entity.
    """

    value: Formula
    _: KW_ONLY
    maximum: Formula = 1.0
    label: LiveText = ""
    color: Color | None = None
    height: Positive | None = None
    offset: Point = (0, 0)


@dataclass
class Bound(Widget):
    """A control that shows a variable and changes it."""

    var: VariableName
    _: KW_ONLY
    label: LiveText = ""
    event: EventName | None = None
    enabled: Condition = True


@dataclass
class Toggle(Bound):
    """Turns the variable `var` on and off, beside a `label`, while `enabled`. A change emits any `event`."""


@dataclass(kw_only=True)
class Slider(Bound):
    """Sets the variable `var` from `minimum` to `maximum`, by `step` or a twentieth.

    The rest is as in Toggle.
    """

    minimum: float = 0.0
    maximum: float = 1.0
    step: Positive | None = None


@dataclass(kw_only=True)
class Selector(Bound):
    """Sets the variable `var` to each of `options` in turn, or as a `dropdown`, opens them as a list.

    The rest is as in Toggle.
    """

    options: tuple[str | int | float, ...]
    dropdown: bool = False


@dataclass(kw_only=True)
class TextEntry(Bound):
    """Lets the player type up to `max_length` characters into the variable `var`. Enter emits any `event`.

    `placeholder` is shown while it is empty, and dots stand for a `secret`. `allowed`, if given, holds the
    only characters that it takes. The rest is as in Toggle.
    """

    max_length: Annotated[int, Ge(1)] = 24
    placeholder: LiveText = ""
    secret: bool = False
    allowed: LiveText = ""


@dataclass
class Container(Widget):
    items: Items
    _: KW_ONLY
    each: Formula | None = None
    gap: NonNegative | None = None
    align: Align | None = None
    height: Positive | None = None
    frame: bool = False


@dataclass
class Column(Container):
    """Sets `items` one under another, `gap` pixels apart, and scrolls them past `height`.

    `align` places those that are narrower. `frame` draws a box round them. With `each`, a list or a number,
    they are repeated for every member of it, which their expressions know as `item` and `index`.
    """


@dataclass(kw_only=True)
class Row(Container):
    """Sets `items` side by side. With `columns`, it is a grid that wide. The rest is as in Column."""

    columns: Annotated[int, Ge(1)] | None = None
