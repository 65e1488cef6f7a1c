"""The components that put an interface on the screen."""

import re
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, get_args

from ecsgame.core.exclusive import Exclusive
from ecsgame.core.kinds import (
    Align,
    Color,
    Condition,
    Count,
    EventName,
    FileName,
    LiveText,
    NonNegative,
    Positive,
    SoundName,
)
from ecsgame.errors import InvalidValueError, brief, require_choice
from ecsgame.features.ui.theme import MENU_SIZE, Theme
from ecsgame.features.ui.widgets import Items

Anchor = Literal[
    "top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom", "bottom_right"
]


def event_for(label: str) -> str:
    """The event that a label stands for: "Play again!" gives "play_again"."""
    if not isinstance(label, str):
        raise InvalidValueError(f"a label is text, not {brief(label)}.")
    words = re.findall(r"\w+", re.sub(r"\{[^{}]*\}", " ", label))
    if not words:
        raise InvalidValueError(f"no event can be named after {label!r}. Give it one of its own.")
    return "_".join(words).lower()


@dataclass(kw_only=True)
class Choosable(Exclusive):
    """What menus and buttons have in common."""

    size: Positive = MENU_SIZE
    width: Positive | None = None
    color: Color = Theme.color
    fill: Color = Theme.fill
    accent: Color = Theme.accent
    font: FileName | None = None
    sound: SoundName | None = None
    anchor: Anchor = "center"


@dataclass
class Menu(Choosable):
    """Buttons under a `title` and a `subtitle`, fixed to the screen at the Position or else in the middle.

    Choosing one of `items` emits an event that is named after it: "Play again" emits "play_again". To name
    the events yourself, give a table of labels and events. The event's data is the item's `index`.
    `selected` is the index of the highlighted item, and `layout` sets the items in a "column" or a "row".

    Text is `size` pixels high, in `color` and `font`. Buttons are `width` pixels wide, or as wide as the
    labels need, and painted `fill`, or `accent` when highlighted. `sound` is played on choosing, and softly
    as the highlight moves. What is not given comes from the theme. `anchor` is as in Panel.
    """

    items: tuple[LiveText, ...] | dict[LiveText, EventName]
    _: KW_ONLY
    title: LiveText = ""
    subtitle: LiveText = ""
    layout: Literal["column", "row"] = "column"
    selected: Count = 0

    def __post_init__(self) -> None:
        require_choice("Menu layout", self.layout, ("column", "row"))
        if isinstance(self.items, str):
            raise InvalidValueError(f"a Menu's items are a list, as in [{self.items!r}].")
        self.events()

    def events(self) -> list[str]:
        return list(self.items.values() if isinstance(self.items, dict) else map(event_for, self.items))


@dataclass
class Button(Choosable):
    """Shows `label`, fixed to the screen at the Position, and emits `event` or one named after the label.

    Keys and gamepads reach it only if it is `focusable`: turn that off for a button shown during play.
    It is greyed out unless `enabled`, and hidden unless `visible`. `icon` is a picture beside the label.
    In a Row, it takes the spare width if it may `grow`.
    `size`, `width`, `color`, `fill`, `accent`, `font`, `sound` and `anchor` are as in Menu.
    """

    label: LiveText
    _: KW_ONLY
    event: EventName | None = None
    focusable: bool = True
    icon: LiveText = ""
    enabled: Condition = True
    visible: Condition = True
    grow: bool = False

    def __post_init__(self) -> None:
        self.events()

    def events(self) -> list[str]:
        return [self.event or event_for(self.label)]


@dataclass
class Panel(Exclusive):
    """A column of widgets, its `items`, that is fixed to the screen and as large as they need.

    It lies `margin` pixels from the part of the view that `anchor` names. With a Position, that part of the
    panel lies there instead. `width` is pixels, or a share of the view up to 1. Past `height`, or past the
    view's, the items scroll. `align` and `gap` are as in Column.

    Without `frame` it has no background, as suits a score. `theme` changes the game's theme for this panel.
    Keys and gamepads reach it only if it is `focusable`, and `selected` counts to the highlighted control.
    While a `modal` panel is open, older ones and the game get no input but Esc and Start.
    """

    items: Items
    _: KW_ONLY
    anchor: Anchor = "center"
    margin: NonNegative | None = None
    width: Positive | None = None
    height: Positive | None = None
    align: Align = "left"
    gap: NonNegative | None = None
    frame: bool = True
    theme: Theme | None = None
    focusable: bool = True
    modal: bool = False
    selected: Count = 0

    def __post_init__(self) -> None:
        require_choice("Panel anchor", self.anchor, get_args(Anchor))
        if isinstance(self.items, str):
            raise InvalidValueError(f"a Panel's items are a list, as in [{self.items!r}].")


@dataclass
class Interaction:
    """Where the player has got to within an interface."""

    #: The first line in sight of each list that scrolls, by its place among the containers.
    scrolled: dict[int, int] = field(default_factory=dict)
    #: The control that was last scrolled into sight, and the container whose scroll bar is being dragged.
    revealed: int | None = None
    dragged: int | None = None
    #: How many characters follow the caret, and whether a gamepad is picking letters.
    after_caret: int = 0
    picking: bool = False
    #: The control that is being held down, and the tick on which it next repeats.
    repeating: tuple[str, int] | None = None
    #: The dropdown that is open, by its place among the controls, then its lit option and the first in sight.
    listing: tuple[int, int, int] | None = None


Root = Menu | Button | Panel
