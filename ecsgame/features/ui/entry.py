"""Typing into a variable, with a keyboard or letter by letter with a gamepad."""

from dataclasses import replace
from string import ascii_lowercase, ascii_uppercase, digits
from unicodedata import normalize

from ecsgame.core.motion import Position
from ecsgame.errors import InvalidValueError
from ecsgame.features.sprites.components import Text
from ecsgame.features.ui.components import Interaction
from ecsgame.features.ui.controls import FIELD_WIDTH, FieldNode
from ecsgame.features.ui.nodes import Look, Mood
from ecsgame.features.ui.scope import Scope, escaped
from ecsgame.features.ui.theme import DISABLED_ALPHA, RIM, TRACK
from ecsgame.features.ui.widgets import TextEntry

PAD_LETTERS = ascii_uppercase + ascii_lowercase + digits + " -."
BLINKS_A_SECOND = 1
# These still work the interface and the window while the player types.
PASSED_KEYS = ("key.up", "key.down", "key.tab", "key.escape")


class EntryNode(FieldNode):
    def __init__(self, scope: Scope, entry: TextEntry) -> None:
        super().__init__(scope, entry, scope.theme.size * FIELD_WIDTH)
        if not isinstance(self.value, str):
            raise InvalidValueError(f"a text entry needs text, and {entry.var} is not text.")
        self.entry, self.allowed = entry, scope.show(entry.allowed)

    def click(self, x: float) -> None:
        """Taking the highlight is all that a click does."""

    def choose(self) -> None:
        self.announce()

    def insert(self, typed: str, state: Interaction) -> None:
        before, after = self._halves(state)
        taken = "".join(it for it in typed if it in self.allowed) if self.allowed else typed
        longest = max(self.entry.max_length - len(after), len(before))
        self._set(normalize("NFC", before + taken)[:longest], after, state)

    def edit(self, key: str, state: Interaction) -> None:
        before, after = self._halves(state)
        whole = before + after
        halves = {
            "key.backspace": (before[:-1], after),
            "key.delete": (before, after[1:]),
            "key.left": (before[:-1], before[-1:] + after),
            "key.right": (before + after[:1], after[1:]),
            "key.home": ("", whole),
            "key.end": (whole, ""),
        }
        if key in halves:
            self._set(*halves[key], state)
        elif key == "key.enter":
            self.choose()

    def pick(self, across: int, down: int, state: Interaction) -> None:
        """Up and down change the last letter, right adds one, and left deletes it."""
        letters, text = self.allowed or PAD_LETTERS, self.value
        if across < 0:
            text = text[:-1]
        elif across or not text:
            text += letters[0] * (len(text) < self.entry.max_length)
        else:
            text = text[:-1] + letters[(letters.find(text[-1]) + down) % len(letters)]
        self._set(text, "", state)

    def field_looks(self, mood: Mood, left: float, span: float) -> list[Look]:
        scope, theme = self.scope, self.scope.theme
        inset, world = theme.size * 0.35, scope.world
        text, start = self._typed(self.value), self._typed(self._halves(mood.state)[0])
        if not self.value:
            text = scope.text(self.entry.placeholder, align="left", alpha=DISABLED_ALPHA)
        # A long text shrinks, so that all of it stays in sight.
        fit = min(1.0, max(span - 2 * inset, 1) / max(scope.measure(text)[0], 1))
        # Measured up to a mark, as a space at the end of a line takes no room.
        marked, mark = (scope.measure(replace(start, text=it + "|"))[0] for it in (start.text, ""))
        text.size *= fit
        blink = world.tick * BLINKS_A_SECOND * 2 // world.tick_rate % 2 == 0
        caret = (left + inset + (marked - mark) * fit, self.y, theme.size / 10, theme.size * 1.1)
        picking = mood.lit and mood.state.picking
        field = (left + span / 2, self.y, span, theme.size * 1.5)
        return [
            self.box(*field, TRACK, inset, outline=theme.accent if picking else RIM, thickness=1),
            (Position(left + inset, self.y), text),
            self.box(*caret, theme.accent, 0, alpha=float(mood.lit and blink)),
        ]

    def _typed(self, text: str) -> Text:
        theme = self.scope.theme
        shown = "•" * len(text) if self.entry.secret else escaped(text)
        style = {"size": theme.size, "color": theme.color, "font": theme.font, "alpha": self.alpha}
        return Text(shown, align="left", translate=False, **style)  # type: ignore[arg-type]

    def _halves(self, state: Interaction) -> tuple[str, str]:
        caret = max(len(self.value) - state.after_caret, 0)
        return self.value[:caret], self.value[caret:]

    def _set(self, before: str, after: str, state: Interaction) -> None:
        state.after_caret = len(after)
        if before + after != self.value:
            self.value = before + after
            self.scope.write(self.entry.var, self.value)
