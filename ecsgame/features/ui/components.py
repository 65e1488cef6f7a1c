"""Things to choose with the mouse, the keyboard or a gamepad."""

import re
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from ecsgame.core.exclusive import Exclusive
from ecsgame.core.kinds import Color, Count, EventName, FileName, LiveText, Positive, SoundName
from ecsgame.errors import InvalidValueError, require_choice


def event_for(label: str) -> str:
    """The event that a label stands for: "Play again!" gives "play_again"."""
    words = re.findall(r"\w+", re.sub(r"\{[^{}]*\}", " ", label))
    if not words:
        raise InvalidValueError(f"no event can be named after {label!r}. Give it one of its own.")
    return "_".join(words).lower()


@dataclass(kw_only=True)
class Choosable(Exclusive):
    """What menus and buttons have in common."""

    size: Positive = 26.0
    width: Positive | None = None
    color: Color = "#e8ecf8"
    fill: Color = "#1c2340e0"
    accent: Color = "#ffc93c"
    font: FileName | None = None
    sound: SoundName | None = None


@dataclass
class Menu(Choosable):
    """Buttons under a `title` and a `subtitle`, fixed to the screen at the Position or else in the middle.

    Choosing one of `items` emits an event that is named after it: "Play again" emits "play_again". To name
    the events yourself, give a table of labels and events. The event's data is the item's `index`.
    `selected` is the index of the highlighted item, and `layout` sets the items in a "column" or a "row".

    Text is `size` pixels high, in `color` and `font`. Buttons are `width` pixels wide, or as wide as the
    labels need, and painted `fill`, or `accent` when highlighted. `sound` is played on choosing, and softly
    as the highlight moves.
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

    def labels(self) -> list[str]:
        return list(self.items)

    def events(self) -> list[str]:
        return list(self.items.values() if isinstance(self.items, dict) else map(event_for, self.items))


@dataclass
class Button(Choosable):
    """Shows `label`, fixed to the screen at the Position, and emits `event` or one named after the label.

    Keys and gamepads reach it only if it is `focusable`: turn that off for a button shown during play.
    `size`, `width`, `color`, `fill`, `accent`, `font` and `sound` are as in Menu.
    """

    label: LiveText
    _: KW_ONLY
    event: EventName | None = None
    focusable: bool = True

    def __post_init__(self) -> None:
        self.events()

    def labels(self) -> list[str]:
        return [self.label]

    def events(self) -> list[str]:
        return [self.event or event_for(self.label)]
