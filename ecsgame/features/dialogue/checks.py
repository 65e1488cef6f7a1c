"""Finds the mistakes in a dialogue file as the game that names it loads."""

from typing import Any

from ecsgame.core.checks import Entry
from ecsgame.core.kinds import Color, Formula, ImageName, LiveText, VariableName
from ecsgame.errors import InvalidValueError
from ecsgame.formats.dialogue import DialogueError, Step, read_dialogue
from ecsgame.formats.markup import parse_markup


def check_dialogue(entry: Entry) -> None:
    if (file := entry.constant("file")) is None:
        entry.spawns_anything()
        return
    try:
        script = entry.assets.load(file, read_dialogue)
    except DialogueError as error:
        with entry.in_file(file, error.line).at():
            raise InvalidValueError(error.cause) from None
        return
    with entry.at("start"):
        script.section(entry.constant("start") or "")
    for portrait in script.portraits.values():
        entry.in_file(file, portrait.line).read(
            LiveText if "{" in portrait.text else ImageName, portrait.text
        )
    for step in script.steps():
        line = entry.in_file(file, step.line)
        with line.at():
            _check_step(line, step)


def _check_step(line: Entry, step: Step) -> None:
    if step.kind in ("say", "choice"):
        for text in (step.name, step.text):
            line.read(LiveText, text)
            for part in parse_markup(text):
                if part.icon and "{" not in part.icon:
                    line.read(ImageName, part.icon)
                if part.color and "{" not in part.color:
                    line.read(Color, part.color)
    elif step.kind == "set":
        line.read(VariableName, step.name)
    elif step.kind == "emit":
        line.define("event", [step.name])
    if step.expression:
        line.read(Formula if step.kind == "choice" else Any, step.expression)
