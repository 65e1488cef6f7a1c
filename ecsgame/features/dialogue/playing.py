"""Stepping through a dialogue file, up to the next thing that waits for the player."""

from collections.abc import Iterator
from contextlib import contextmanager

from ecsgame.core.copying import clone
from ecsgame.core.simulation import Simulation
from ecsgame.errors import EcsGameError, InvalidValueError
from ecsgame.features.dialogue.components import Dialogue
from ecsgame.features.ui.scope import Scope
from ecsgame.features.ui.theme import Theme
from ecsgame.formats.dialogue import Step, read_dialogue

MOST_SILENT_STEPS = 10_000


class Conversation:
    def __init__(self, world: Simulation, entity: int, dialogue: Dialogue, theme: Theme) -> None:
        self.world, self.entity, self.dialogue = world, entity, dialogue
        self.script = world.assets.load(dialogue.file, read_dialogue)
        self.scope = Scope(world, entity, theme, {})

    @property
    def waiting(self) -> Step | None:
        """A line or a question. After an edit of the file, it may be neither."""
        return self._at(self.dialogue.step, "say", "ask")

    @property
    def line(self) -> Step | None:
        return self._at(self.dialogue.said, "say")

    def offered(self) -> list[Step]:
        step = self.waiting
        return [choice for choice in step.choices if self._holds(choice)] if step else []

    def start(self) -> None:
        self.dialogue.section = self.script.section(self.dialogue.start)
        self.run_from(0)

    def run_from(self, index: int) -> None:
        dialogue = self.dialogue
        dialogue.said, dialogue.typed, dialogue.speaker = None, 0.0, ""
        for _ in range(MOST_SILENT_STEPS):
            dialogue.step = index
            step = self._at(index)
            if step is None or step.kind == "end":
                self.world.emit("dialogue_end", self.entity, section=dialogue.section)
                self.world.despawn(self.entity)
                return
            if step.kind == "say":
                self._say(step, index)
                return
            if step.kind == "ask" and self.offered():
                return
            index = self._do(step, index)
        with self.blaming(self._at(index) or step):
            raise InvalidValueError("it goes round and round without saying anything.")

    @contextmanager
    def blaming(self, step: Step | None) -> Iterator[None]:
        try:
            yield
        except EcsGameError as error:
            raise InvalidValueError(f"{self.dialogue.file}:{step.line if step else 1}: {error}") from None

    def _say(self, step: Step, index: int) -> None:
        dialogue, following = self.dialogue, index + 1
        with self.blaming(step):
            dialogue.said, dialogue.speaker = index, self.scope.show(step.name)
        # Choices are shown under the line before them, even if that ends a branch.
        while jump := self._at(following, "jump"):
            following = jump.to
        if (ask := self._at(following, "ask")) and any(map(self._holds, ask.choices)):
            dialogue.step = following

    def _do(self, step: Step, index: int) -> int:
        """Returns the index of the next."""
        if step.kind == "goto":
            self.dialogue.section = step.name
            return 0
        if step.kind == "set":
            with self.blaming(step):
                self.scope.read(step.name.partition(".")[0])
                self.scope.write(
                    step.name, clone(self.world.language.evaluate(step.expression, self.entity), {})
                )
        elif step.kind == "emit":
            self.world.emit(step.name)
        elif step.kind != "unless" or not self._holds(step, by_chance=True):
            return step.to
        return index + 1

    def _holds(self, step: Step, by_chance: bool = False) -> bool:
        """A choice's condition is asked on every tick, so it may not draw random numbers."""
        with self.blaming(step):
            if by_chance:
                return bool(self.world.language.evaluate(step.expression, self.entity))
            return not step.expression or bool(self.scope.value(step.expression))

    def _at(self, index: int | None, *kinds: str) -> Step | None:
        steps = self.script.sections.get(self.dialogue.section or "", [])
        step = steps[index] if index is not None and 0 <= index < len(steps) else None
        return step if step and (not kinds or step.kind in kinds) else None
