"""Finds mistakes in a game file's tweens and boosts before they run."""

from typing import Any

from ecsgame.core.checks import Entry, Outline
from ecsgame.core.kinds import Kind
from ecsgame.core.paths import POINTS
from ecsgame.errors import InvalidValueError, brief
from ecsgame.features.tweens.actions import boost, tween
from ecsgame.features.tweens.components import Tween


def check_paths(entry: Entry) -> None:
    found = entry.component
    for path in (it.path for it in ([found] if isinstance(found, Tween) else found.items if found else ())):
        if path in ("x", "y"):
            raise InvalidValueError('a path names a component and its field, as in "Position.x".')
        path = f"{path}.x" if path in POINTS else path
        entry.use("field" if "." in path else "variable", path)


def check_actions(outline: Outline) -> None:
    for entry in outline.entries(boost):
        with entry.at():
            if (entry.has("to") or entry.has("shape")) + entry.has("by") + entry.has("times") != 1:
                raise InvalidValueError("a boost needs exactly one of to, by, times.")
        if "." in (path := entry.constant("target")) and (value := entry.constant("to")) is not None:
            with entry.at("to"):
                entry.validate(entry.field(path).annotation, value)
    for entry in outline.entries(tween):
        with entry.at():
            if entry.has("to") == entry.has("by"):
                raise InvalidValueError("a tween needs exactly one of to, by.")
            if "." in entry.constant("target"):
                _check_tween_values(entry)


def _check_tween_values(entry: Entry) -> None:
    field = entry.field(entry.constant("target"))
    if not field.hint.holds(float, int, Any):
        raise InvalidValueError(
            f"{field.name} is not a number, a pair or a colour, as a tween needs. Use set."
        )
    for key in ("to", "start"):
        value = entry.constant(key)
        # A number needs no check, as a tween keeps it within its field's limits.
        with entry.at(key):
            if field.hint.holds(Kind.COLOR) and isinstance(value, str):
                entry.validate(field.annotation, value)
            elif isinstance(value, str | bool):
                raise InvalidValueError(f"a tween of {field.name} needs numbers, not {brief(value)}.")
