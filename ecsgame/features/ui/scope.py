"""What a widget's texts, expressions and variables mean where it stands."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from ecsgame.core.entity_vars import Vars
from ecsgame.core.kinds import Color
from ecsgame.core.scalars import plain
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError, brief
from ecsgame.features.sprites.components import Text
from ecsgame.features.sprites.text_layout import measure_text
from ecsgame.features.ui.theme import Theme
from ecsgame.formats.markup import parse_markup


@dataclass(slots=True)
class Scope:
    """`names` are the `item` and `index` of the nearest `each`."""

    world: Simulation
    entity: int
    theme: Theme
    names: dict[str, Any]
    in_panel: bool = True
    #: What has been asked of the world, with each answer's repr. A layout holds while they all do.
    asked: list[tuple[Callable[[Any], Any], Any, str]] = field(default_factory=list)

    def themed(self, theme: Theme) -> "Scope":
        return self if theme is self.theme else replace(self, theme=theme)

    def value(self, formula: Any) -> Any:
        """None if it reads an entity that is not there."""
        return self._ask(self._value, formula) if isinstance(formula, str) else formula

    def number(self, formula: Any) -> float:
        value = self.value(formula)
        if not isinstance(value, int | float | None):
            raise InvalidValueError(f"{formula} is {brief(value)}, not a number.")
        return value or 0.0

    def read(self, path: str) -> Any:
        """A variable, or with dots an item of a table in one."""
        return self._ask(self._read, path)

    def write(self, path: str, value: Any) -> None:
        name, *keys = path.split(".")
        holder = self._holder(name)
        for key in keys:
            holder, name = holder[name], key
        holder[name] = value

    def show(self, template: str) -> str:
        return self._ask(self._show, template) if "{" in template or "}" in template else template

    def text(self, template: str, color: Color | None = None, **options: Any) -> Text:
        """The Text for something that the game's maker wrote."""
        options = {"size": self.theme.size, "font": self.theme.font} | options
        color = color or self.theme.color
        if not self.in_panel:
            self.show(self.world.language.translate(template))  # its size depends on this
            return Text(template, color=color, **options)
        # It is drawn by another entity, which knows neither `self` nor `item`, so it is filled in here.
        template = self.world.language.translate(template)
        markup = "[" in template
        shown = self._fill_markup(template) if markup else escaped(self.show(template))
        return Text(shown, color=color, markup=markup, translate=False, **options)

    def measure(self, text: Text) -> tuple[float, float]:
        return measure_text(self.world, text)

    def _ask(self, question: Callable[[Any], Any], about: str) -> Any:
        answer = question(about)
        self.asked.append((question, about, repr(answer)))
        return answer

    def _value(self, formula: str) -> Any:
        if formula in self.names:
            return self.names[formula]
        if formula in (holder := self._holder(formula)):
            return plain(holder[formula])
        return self.world.language.current(formula, self.entity, self.names)

    def _read(self, path: str) -> Any:
        name, *keys = path.split(".")
        value = self._holder(name)[name]
        for key in keys:
            value = value[key]
        return plain(value)

    def _show(self, template: str) -> str:
        return self.world.language.show(template, self.entity, self.names)

    def _holder(self, name: str) -> Any:
        own = self.world.try_get(self.entity, Vars)
        return own if own is not None and name in own else self.world.vars

    def _fill_markup(self, template: str) -> str:
        filled = ""
        for part in parse_markup(template):
            if part.icon:
                icon = self.show(part.icon)
                filled += f"[icon={icon}]" if icon else ""
                continue
            text = escaped(self.show(part.text)).replace("[", "[[")
            if color := part.color and self.show(part.color):
                text = f"[color={color}]{text}[/color]"
            filled += f"[b]{text}[/b]" if part.bold else text
        return filled


def escaped(text: str) -> str:
    """A template that shows `text` as it is."""
    return text.replace("{", "{{").replace("}", "}}")
