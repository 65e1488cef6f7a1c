"""Buttons, toggles, sliders and selectors."""

from dataclasses import replace
from typing import Any

from ecsgame.core.motion import Position
from ecsgame.errors import InvalidValueError
from ecsgame.features.sprites.components import Sprite
from ecsgame.features.ui.nodes import ICON_SIZE, Look, Mood, Node
from ecsgame.features.ui.scope import Scope, escaped
from ecsgame.features.ui.theme import BRIGHT_RIM, DISABLED_ALPHA, RIM, TRACK, ink_on
from ecsgame.features.ui.widgets import Bound, Selector, Slider, Toggle

# All in multiples of the text's size.
HEIGHT = 2.0
PADDING = 1.0
INSET = 0.6
FIELD_WIDTH = 9.0
SWITCH_WIDTH = 2.2

HIGHLIGHTED_SCALE = 1.05
PRESSED_SCALE = 0.97
SLIDER_STEPS = 20


class ButtonNode(Node):
    is_control = True

    def __init__(self, scope: Scope, label: str, event: str, icon: str = "", room: float = 1e9) -> None:
        super().__init__(scope)
        self.event, self.data = event, {"index": 0} | scope.names
        size = scope.theme.size
        self.text = text = scope.text(label, bold=True)
        name = scope.show(icon)
        self.icon = self.picture(name, size * ICON_SIZE) if name else None
        self.icon_width = self.icon.size[0] if self.icon and self.icon.size else 0.0
        width, height = scope.measure(text)
        self.lead = self.icon_width + (size * 0.4 if self.icon and width else 0)
        around = self.lead + size * (2 * PADDING if width else HEIGHT - ICON_SIZE)
        if width + around > room:
            text.wrap = max(room - around, size)
            width, height = scope.measure(text)
        self.text_width = width
        further_lines = height - scope.measure(replace(text, text="", wrap=None))[1]
        self.natural = (max(width + around, size * HEIGHT), size * HEIGHT + further_lines)

    def choose(self) -> None:
        scope = self.scope
        if scope.theme.sound:
            scope.world.audio.play(scope.theme.sound)
        scope.world.emit(self.event, scope.entity, **self.data)

    def looks(self, mood: Mood) -> list[Look]:
        theme, text = self.scope.theme, self.text
        alpha, lit = 1.0 if self.enabled else DISABLED_ALPHA, mood.lit and self.enabled
        grown = 1 + theme.size * 0.3 / self.width if self.scope.in_panel else HIGHLIGHTED_SCALE
        scale = (PRESSED_SCALE if mood.pressed else grown) if lit else 1.0
        text.alpha, text.offset = alpha, (self.lead / 2, 0)
        if image := theme.button_image:
            size, tint = (self.width * scale, self.height * scale), theme.accent if lit else "white"
            skin = Sprite(image, size=size, nine_slice=theme.nine_slice, tint=tint, alpha=alpha)
            looks: list[Look] = [(Position(self.x, self.y), skin, text)]
        else:
            text.color = ink_on(theme.accent) if lit else text.color
            fill, rim = theme.accent if lit else theme.fill, BRIGHT_RIM if mood.lit else RIM
            place = (self.x, self.y, self.width, self.height)
            looks = [(*self.box(*place, fill, theme.size / 2, outline=rim, scale=scale, alpha=alpha), text)]
        if self.icon:
            self.icon.alpha = alpha
            x = self.x - (self.lead + self.text_width - self.icon_width) / 2
            looks.append((Position(x, self.y), self.icon))
        return looks


class FieldNode(Node):
    """A label at the left, and at the right a field `span` wide that shows a variable."""

    is_control = True

    def __init__(self, scope: Scope, widget: Bound, span: float) -> None:
        super().__init__(scope)
        size = scope.theme.size
        self.widget, self.value = widget, scope.read(widget.var)
        self.enabled, self.stretches = bool(scope.value(widget.enabled)), widget.width is None
        self.alpha = 1.0 if self.enabled else DISABLED_ALPHA
        self.label = scope.text(widget.label, align="left", alpha=self.alpha) if widget.label else None
        width, height = scope.measure(self.label) if self.label else (-size, 0)
        self.span, self.inset = span, size * INSET
        self.natural = (
            widget.width or width + size + span + 2 * self.inset,
            max(size * HEIGHT, height + size * INSET),
        )

    def field(self) -> tuple[float, float]:
        """The field's left and its width. Without a label, it fills the control."""
        inner = self.width - 2 * self.inset
        span = min(self.span, inner) if self.label else inner
        return self.left + self.inset + inner - span, span

    def looks(self, mood: Mood) -> list[Look]:
        theme = self.scope.theme
        place, rim = (self.x, self.y, self.width, self.height), theme.accent if mood.lit else "#0000"
        return [
            self.box(*place, theme.fill, theme.size / 2, outline=rim, alpha=self.alpha),
            *([(Position(self.left + self.inset, self.y), self.label)] if self.label else []),
            *self.field_looks(mood, *self.field()),
        ]

    def field_looks(self, mood: Mood, left: float, span: float) -> list[Look]:
        raise NotImplementedError

    def change(self, value: Any) -> None:
        if value != self.value:
            self.value = value
            self.scope.write(self.widget.var, value)
            self.announce()

    def announce(self) -> None:
        scope = self.scope
        if scope.theme.sound:
            scope.world.audio.play(scope.theme.sound)
        if self.widget.event:
            scope.world.emit(self.widget.event, scope.entity, value=self.value, **scope.names)


class ToggleNode(FieldNode):
    def __init__(self, scope: Scope, toggle: Toggle) -> None:
        super().__init__(scope, toggle, scope.theme.size * SWITCH_WIDTH)

    def choose(self) -> None:
        self.change(not self.value)

    def field_looks(self, mood: Mood, left: float, span: float) -> list[Look]:
        theme, width = self.scope.theme, self.span
        x, height = left + span - width / 2, theme.size * 1.2
        track, knob = (theme.accent, ink_on(theme.accent)) if self.value else (TRACK, theme.color)
        shift, side = (width - height) / (2 if self.value else -2), height * 0.7
        return [
            self.box(x, self.y, width, height, track, height, outline=RIM, thickness=1, alpha=self.alpha),
            self.box(x + shift, self.y, side, side, knob, side, alpha=self.alpha),
        ]


class SliderNode(FieldNode):
    def __init__(self, scope: Scope, slider: Slider) -> None:
        super().__init__(scope, slider, scope.theme.size * FIELD_WIDTH)
        if not slider.minimum < slider.maximum:
            raise InvalidValueError(f"the slider of {slider.var} needs a maximum above its minimum.")
        if not isinstance(self.value, int | float):
            raise InvalidValueError(f"a slider needs a number, and {slider.var} is not one.")
        self.least, self.most = slider.minimum, slider.maximum
        self.step = slider.step or (slider.maximum - slider.minimum) / SLIDER_STEPS
        self.knob = scope.theme.size

    def adjust(self, across: int, down: int) -> bool:
        if across:
            self._snap(self.value + across * self.step)
        return bool(across)

    def drag(self, x: float) -> None:
        left, span = self.field()
        # A click on the label only takes the highlight.
        if x >= left - self.inset or not self.scope.world.input.pressed("mouse.left"):
            share = (x - left - self.knob / 2) / max(span - self.knob, 1)
            self._snap(self.least + share * (self.most - self.least))

    def field_looks(self, mood: Mood, left: float, span: float) -> list[Look]:
        theme, knob, thick = self.scope.theme, self.knob, self.knob * 0.35
        share = min(max((self.value - self.least) / (self.most - self.least), 0), 1)
        reach = knob / 2 + share * (span - knob)
        return [
            self.box(left + span / 2, self.y, span, thick, RIM, thick, alpha=self.alpha),
            self.box(left + reach / 2, self.y, reach, thick, theme.accent, thick, alpha=self.alpha),
            self.box(left + reach, self.y, knob, knob, theme.color, knob, alpha=self.alpha),
        ]

    def _snap(self, value: float) -> None:
        stepped = round(self.least + round((value - self.least) / self.step) * self.step, 9)
        value = self.most if value >= self.most else min(max(stepped, self.least), self.most)
        is_whole = all(number == int(number) for number in (self.least, self.step, self.most))
        self.change(int(value) if is_whole else float(value))


class SelectorNode(FieldNode):
    def __init__(self, scope: Scope, selector: Selector) -> None:
        if isinstance(selector.options, str) or not selector.options:
            raise InvalidValueError(f"the selector of {selector.var} needs a list of options.")
        self.options = list(selector.options)
        size = scope.theme.size
        widest = max(scope.measure(scope.text(option_text(it), bold=True))[0] for it in self.options)
        super().__init__(scope, selector, max(size * FIELD_WIDTH, widest + size * 3))

    def adjust(self, across: int, down: int) -> bool:
        if across:
            index = self.options.index(self.value) + across if self.value in self.options else 0
            self.change(self.options[index % len(self.options)])
        return bool(across)

    def choose(self) -> None:
        self.adjust(1, 0)

    def click(self, x: float) -> None:
        left, span = self.field()
        self.adjust(-1 if left - self.inset <= x < left + span / 3 else 1, 0)

    def field_looks(self, mood: Mood, left: float, span: float) -> list[Look]:
        scope, size = self.scope, self.scope.theme.size
        arrow: dict[str, Any] = {
            "color": scope.theme.accent,
            "size": size * 0.7,
            "alpha": self.alpha,
            "font": None,
        }
        return [
            (Position(left + size / 2, self.y), scope.text("◀", **arrow)),
            (
                Position(left + span / 2, self.y),
                scope.text(option_text(self.value), bold=True, alpha=self.alpha),
            ),
            (Position(left + span - size / 2, self.y), scope.text("▶", **arrow)),
        ]


def option_text(option: object) -> str:
    return escaped(str(option)).replace("[", "[[")
