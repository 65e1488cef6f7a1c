"""Writes docs/reference/ from the code. A test fails when those pages are stale."""

import inspect
import json
from collections.abc import Iterable
from dataclasses import MISSING, is_dataclass
from pathlib import Path
from typing import Any

from ecsgame.core import controls
from ecsgame.core.annotations import Hint
from ecsgame.core.fields import Field, as_declared, fields_of
from ecsgame.core.kinds import Kind
from ecsgame.core.parameters import Components, ComponentType, Target
from ecsgame.data.closures import BUILT_IN_NAMES
from ecsgame.data.definition import PlaytestSettings, SceneSettings, Settings
from ecsgame.data.rules import Trigger
from ecsgame.data.shapes import is_shape
from ecsgame.data.standard import game_registry
from ecsgame.data.steps import parameters_of
from ecsgame.features.ui.building import WIDGETS

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "reference"
NOTICE = "<!-- Written by scripts/reference.py from the code. Edit the docstrings, not this page. -->"

TYPE_WORDS: dict[Any, str] = {
    float: "number",
    int: "whole number",
    bool: "true or false",
    str: "text",
    Any: "expression",
    Target: "variable or field",
    Components: "table of components",
    ComponentType: "component name",
}
KIND_WORDS = {
    Kind.COLOR: "colour",
    Kind.FORMULA: "value or live expression",
    Kind.INTERVAL: "duration",
    Kind.WIDGET: "[widget](../interface.md#widgets)",
    Kind.LIVE_TEXT: "text with `{expressions}`",
}
LIMIT_WORDS = {"ge": "from", "gt": "above", "le": "to"}


def type_words(hint: Hint) -> str:
    return " or ".join(dict.fromkeys(map(member_words, hint.members)))


def member_words(hint: Hint) -> str:
    base = hint.base
    if hint.kind is not None:
        return KIND_WORDS.get(hint.kind, hint.kind.value)
    if hint.annotation in (Components, ComponentType):
        return TYPE_WORDS[hint.annotation]
    if hint.choices:
        return ", ".join(f"`{json.dumps(choice)}`" for choice in hint.choices)
    if hint.fixed:
        return f"[{', '.join(map(type_words, hint.items))}]"
    if base in (tuple, list, dict):
        return f"{'table' if base is dict else 'list'} of {type_words(hint.items[-1])}"
    if base is PlaytestSettings:
        return "[Playtest](#playtest)"
    if base not in TYPE_WORDS:
        return f"[{base.__name__}](components.md#{base.__name__.lower()})"
    return TYPE_WORDS[base] + "".join(f" {LIMIT_WORDS[key]} {it}" for key, it in hint.limits.items())


def default_words(field: Field) -> str:
    if field.default is MISSING:
        return "required"
    if field.default is None or is_dataclass(field.default):
        return ""
    if field.hint.holds(Kind.MASK) and field.default > 1:
        return f"`{field.default:#x}`"
    whole = isinstance(field.default, float) and field.default.is_integer()
    return f"`{json.dumps(int(field.default) if whole else field.default)}`"


def table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    lines = [list(header), ["---" for _ in header], *rows]
    return "\n".join(f"| {' | '.join(cell.replace('|', '&#124;') for cell in line)} |" for line in lines)


def section(title: str, target: Any, fields: dict[str, Field]) -> str:
    rows = [
        ("`circle`, `box`, `segment` or `polygon`", "[shape](../game-files.md#shapes)", default_words(field))
        if is_shape(field)
        else (f"`{key.rstrip('_')}`", type_words(field.hint), default_words(field))
        for key, field in fields.items()
        if field.settable
    ]
    parts = [f"## {title}", inspect.getdoc(as_declared(target)) or ""]
    if rows:
        parts.append(table(["Key", "Holds", "Default"], rows))
    if state := [f"`{key}`" for key, it in fields.items() if not it.settable and f"`{key}`" in parts[1]]:
        parts.append(f"A file can read but not set {', '.join(state)}.")
    return "\n\n".join(parts)


def components() -> list[str]:
    kinds = game_registry().components | {kind.__name__: kind for kind in WIDGETS.values()}
    for kind in list(kinds.values()):
        inner = (part.base for it in fields_of(kind).values() if it.settable for part in it.hint.parts())
        kinds |= {part.__name__: part for part in inner if isinstance(part, type) and is_dataclass(part)}
    written_otherwise = ("Tags", "Vars")
    return [
        "# Components",
        "A game file writes `Name = { key = value }`, and Python `Name(key=value)` once imported from "
        "`ecsgame`. In a file, `Tags` is written `tags = [...]` and `Vars` is written `let = { ... }`.",
        " · ".join(f"[{name}](#{name.lower()})" for name in sorted(kinds)),
        *(
            section(name, it, {} if name in written_otherwise else fields_of(it))
            for name, it in sorted(kinds.items())
        ),
    ]


def actions() -> list[str]:
    functions = sorted((name, it.function) for name, it in game_registry().actions.items())
    sections = []
    for name, function in functions:
        fields = parameters_of(function)
        sections.append(section(name, function, fields))
        if name not in fields:
            sections.append(f"Written `{{ {name} = true }}`.")
    return [
        "# Actions",
        'A rule\'s `do` is one action or a list of them. Each is a table, such as `{ despawn = "ball" }`. An '
        "entity is an expression: a name that the rule binds, `first('tag')`, or "
        "`tagged('tag')` for each of many.",
        " · ".join(f"[{name}](#{name})" for name, _ in functions),
        *sections,
    ]


def events() -> list[str]:
    return [
        "# Events",
        "A rule runs `on` one of these, or on any name that an action, a component or a script emits.",
        table(["Event", "When"], ((f"`{name}`", it.meaning) for name, it in game_registry().events.items())),
        section("A rule's keys, besides `if` and `do`", Trigger, fields_of(Trigger)),
    ]


def expressions() -> list[str]:
    def call(name: str) -> str:
        parameters = game_registry().functions[name].signature.parameters.values()
        return (
            f"`{name}({', '.join('...' if it.kind is it.VAR_POSITIONAL else it.name for it in parameters)})`"
        )

    return [
        "# Names and functions in expressions",
        "The syntax is in [Game files](../game-files.md#expressions). Angles are in degrees.",
        table(["Name", "Meaning"], ((f"`{name}`", meaning) for name, (meaning, _) in BUILT_IN_NAMES.items())),
        table(
            ["Function", "Gives"],
            (
                (call(name), inspect.getdoc(it.function) or "")
                for name, it in game_registry().functions.items()
            ),
        ),
    ]


def settings() -> list[str]:
    def listed(names: Iterable[str]) -> str:
        return " ".join(f"`{name}`" for name in names)

    devices = [
        (
            f"`{device}.`",
            listed(sorted(it.partition(".")[2] for it in controls.SHARED_CONTROLS if it.startswith(device))),
        )
        for device in ("key", "mouse", "pad")
    ]
    bindings = ((f"`{action}`", listed(names)) for action, names in controls.STANDARD_BINDINGS.items())
    return [
        "# Settings and controls",
        section("Game", Settings, fields_of(Settings)),
        section("Playtest", PlaytestSettings, fields_of(PlaytestSettings)),
        section("Scene", SceneSettings, fields_of(SceneSettings)),
        "## Controls",
        table(["Prefix", "Names"], devices),
        "`pad.` is any gamepad, and `pad1.` to `pad8.` are one each.",
        "Every game has these input actions, unless its `[input]` table binds them anew.",
        table(["Action", "Controls"], bindings),
    ]


def pages() -> dict[Path, str]:
    writers = (components, actions, events, expressions, settings)
    return {FOLDER / f"{write.__name__}.md": "\n\n".join([NOTICE, *write()]) + "\n" for write in writers}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
