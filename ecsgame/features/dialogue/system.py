"""Shows each Dialogue in a Panel, and moves it on as the player confirms or chooses."""

from typing import Any

from ecsgame.core.events import Event
from ecsgame.core.faults import blaming
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.features.dialogue.components import Dialogue
from ecsgame.features.dialogue.playing import Conversation
from ecsgame.features.sprites.text_layout import content_of
from ecsgame.features.ui.components import Button, Panel
from ecsgame.features.ui.focus import SOFTLY
from ecsgame.features.ui.system import MenuSystem
from ecsgame.features.ui.theme import Theme
from ecsgame.features.ui.widgets import Column, Icon, Label, Row
from ecsgame.formats.dialogue import key_of

CHOICE = "dialogue_choice_"
ADVANCING = ("confirm", "mouse.left")
# In multiples of the text's size.
WIDTH = 36
PORTRAIT_SIZE = 4.5
CHARACTERS_A_SOUND = 3


class DialogueSystem(System):
    """One is shown at a time, and any others wait their turn."""

    stage = "input"
    _awaits = (Dialogue,)

    def attach(self, world: Simulation) -> None:
        world.on(CHOICE, self._choose)

    def process(self, dt: float) -> None:
        for entity, (dialogue,) in sorted(self.world.query(Dialogue), key=lambda it: it[0])[:1]:
            with blaming(entity, "Dialogue"):
                talk = Conversation(self.world, entity, dialogue, self._theme())
                if dialogue.section is None:
                    talk.start()
                elif talk.waiting is None or (talk.waiting.kind == "ask" and not talk.offered()):
                    talk.run_from(dialogue.step)
                else:
                    self._play(talk, dt)
                self._show(talk)

    def _play(self, talk: Conversation, dt: float) -> None:
        dialogue, controls, length = talk.dialogue, self.world.input, _length(talk)
        is_typing = dialogue.typed < length and dialogue.speed > 0
        listens = self.world.system(MenuSystem).is_uppermost(talk.entity) and (
            is_typing or not talk.offered()
        )
        if listens and any(map(controls.pressed, ADVANCING)):
            for name in ADVANCING:
                controls.consume(name)
            if is_typing:
                dialogue.typed = float(length)
            else:
                talk.run_from(dialogue.step + 1)
        elif is_typing:
            before, dialogue.typed = dialogue.typed, min(dialogue.typed + dialogue.speed * dt, length)
            if dialogue.sound and before // CHARACTERS_A_SOUND != dialogue.typed // CHARACTERS_A_SOUND:
                self.world.audio.play(dialogue.sound, SOFTLY)

    def _choose(self, event: Event) -> None:
        dialogue = None if event.entity is None else self.world.try_get(event.entity, Dialogue)
        if dialogue and event.entity:
            with blaming(event.entity, "Dialogue"):
                talk = Conversation(self.world, event.entity, dialogue, self._theme())
                for choice in talk.offered()[event.data["index"] :][:1]:
                    talk.run_from(choice.to)
                    self.world.get(event.entity, Panel).selected = 0
                    self._show(talk)

    def _show(self, talk: Conversation) -> None:
        world, dialogue, size = self.world, talk.dialogue, talk.scope.theme.size
        if not world.alive(talk.entity):
            return
        length = _length(talk)
        share = min(dialogue.typed / length, 1.0) if length and dialogue.speed else 1.0
        items, offered = _line_widgets(talk, share), talk.offered()
        if offered and share == 1:
            for choice in offered:
                with talk.blaming(choice):
                    talk.scope.text(choice.text)
            items.append(Column([Button(choice.text, event=CHOICE) for choice in offered]))
        else:
            color = talk.scope.theme.accent if share == 1 else "#0000"
            items.append(Label("▼", size=size * 0.6, color=color, align="right"))
        panel = world.try_get(talk.entity, Panel) or Panel([], modal=True)
        panel.items, panel.anchor, panel.width = items, dialogue.anchor, dialogue.width or size * WIDTH
        if not world.has(talk.entity, Panel):
            world.add(talk.entity, panel)

    def _theme(self) -> Theme:
        theme: Theme = self.world.system(MenuSystem).theme
        return theme


def _length(talk: Conversation) -> int:
    if talk.line is None:
        return 0
    with talk.blaming(talk.line):
        content = content_of(talk.world, talk.scope.text(talk.line.text), None)
    return len(content) if isinstance(content, str) else sum(len(span.text) for span in content)


def _line_widgets(talk: Conversation, share: float) -> list[Any]:
    line, theme = talk.line, talk.scope.theme
    if line is None:
        return []
    name = [Label(line.name, bold=True, color=theme.accent)] if line.name else []
    words = Column([*name, Label(line.text, reveal=share)], gap=theme.size * 0.2, grow=True)
    if portrait := talk.script.portraits.get(key_of(line.name)):
        return [Row([Icon(portrait.text, size=theme.size * PORTRAIT_SIZE), words], gap=theme.size * 0.8)]
    return [words]
