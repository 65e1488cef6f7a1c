"""The JSON Schema of game files, for editors. It is derived from the same fields as the loader's checks."""

import inspect
import re
from dataclasses import MISSING, is_dataclass
from typing import Any

from pydantic import TypeAdapter

from ecsgame.core.annotations import Hint, interpret
from ecsgame.core.controls import CONTROLS
from ecsgame.core.fields import Field, as_declared, fields_of
from ecsgame.core.kinds import Count, Kind, NonNegative
from ecsgame.core.parameters import Components, ComponentType, Target
from ecsgame.core.registry import Registry
from ecsgame.data.definition import SceneSettings, Settings
from ecsgame.data.documents import FORMAT
from ecsgame.data.prefabs import WRITTEN_OTHERWISE
from ecsgame.data.reading import SEQUENCES
from ecsgame.data.rules import Trigger
from ecsgame.data.shapes import RADIUS_KEY, SHAPE_KEYS, is_shape
from ecsgame.data.steps import parameters_of

Schema = dict[str, Any]

TEXT: Schema = {"type": "string"}
TABLE: Schema = {"type": "object"}
EXPRESSION: Schema = {"type": "string", "description": "An expression."}
TEMPLATE: Schema = {"type": "string", "pattern": r"\{.*\}", "description": "Text with {expressions}."}
BY_KIND: dict[Kind, Schema] = {
    Kind.COLOR: {"type": ["string", "array"], "minItems": 3, "maxItems": 4},
    Kind.DURATION: {"type": ["number", "string"], "minimum": 0},
    Kind.INTERVAL: {"type": ["number", "string"], "exclusiveMinimum": 0},
    Kind.FORMULA: {"type": ["number", "boolean", "string"]},
    Kind.WIDGET: {"type": ["string", "object"]},
    Kind.MASK: {
        "type": ["integer", "string", "array"],
        "minimum": -(2**31),
        "maximum": 2**32 - 1,
        "items": TEXT,
    },
}


def game_schema(registry: Registry) -> Schema:
    components = {name: kind for name, kind in registry.components.items() if name not in WRITTEN_OTHERWISE}
    actions = {name: _action(name, spec.function) for name, spec in registry.actions.items()}
    parts = {
        name: {"anyOf": [_ref(name), {"const": False}], "description": _doc(it)}
        for name, it in components.items()
    }
    parts["tags"] = _described(_one_or_more(TEXT), "Names that rules pick the entity by.")
    parts["let"] = _described(TABLE, "The entity's own variables, worked out once as it is spawned.")
    prefab = parts | {"extends": _described(_one_or_more(TEXT), "The prefabs that this one inherits from.")}
    entity = parts | {
        "prefab": _described(_one_or_more(TEXT), "The prefab that it starts from."),
        "count": _described(value_schema(Count), "How many to spawn. Expressions know each one's `index`."),
    }
    definitions = {name: _record(kind) for name, kind in components.items()} | {
        "prefab": TABLE | {"properties": prefab},
        "entity": TABLE | {"properties": entity},
        "action": TABLE | {"anyOf": [*actions.values(), {"propertyNames": {"not": {"enum": list(actions)}}}]},
        "rule": _rule(registry),
    }
    unknown = ["script"] if registry.installed else ["script", "plugins"]
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"An ecsgame game file, format {FORMAT}",
        **_closed(_sections()),
        # Python that the schema was not made with may add components and actions of any names.
        "if": {
            "required": ["game"],
            "properties": {
                "game": {"required": ["format"], "not": {"anyOf": [{"required": [key]} for key in unknown]}}
            },
        },
        "then": _built_in_names_only(list(prefab), list(entity), list(actions)),
        "definitions": definitions,
    }


def value_schema(annotation: Any) -> Schema:
    members = interpret(annotation).members
    if len(members) > 1:
        return {"anyOf": [value_schema(member.annotation) for member in members]}
    return _member_schema(members[0])


def _member_schema(hint: Hint) -> Schema:
    base = hint.base
    if hint.annotation == Components:
        return TABLE
    if hint.kind is not None or base in (Target, str) or hint.annotation == ComponentType:
        return BY_KIND.get(hint.kind, TEXT) if hint.kind else TEXT
    if base is Any:
        return {}
    if isinstance(base, type) and is_dataclass(base):
        return _record(base)
    inner = [value_schema(it.annotation) for it in hint.items if base in (*SEQUENCES, dict)] or [{}]
    written: Schema
    if hint.fixed:
        written = {"type": "array", "items": inner, "minItems": len(inner), "maxItems": len(inner)}
    elif base in SEQUENCES:
        written = {"type": "array", "items": inner[0]}
    elif base is dict:
        written = TABLE | {"additionalProperties": inner[-1]}
    else:
        written = TypeAdapter(hint.annotation).json_schema()
    return {"anyOf": [written, TEMPLATE if hint.is_text else EXPRESSION]}


def _sections() -> Schema:
    settings, scene = _record(Settings), _record(SceneSettings)
    settings["properties"]["format"] = {"const": FORMAT, "description": "The version of the file format."}
    contents = {
        "vars": _described(TABLE, "Variables, with their starting values."),
        "entity": {"type": "array", "items": _ref("entity"), "description": "What is there at the start."},
        "rule": {"type": "array", "items": _ref("rule"), "description": "What to do when something happens."},
    }
    scene["properties"] |= contents
    controls = _one_or_more({"anyOf": [{"enum": sorted(CONTROLS)}, {"type": "string", "pattern": "[A-Z ]"}]})
    players = {"^player[1-8]$": {"anyOf": [TABLE | {"additionalProperties": controls}, controls]}}
    actions = TABLE | {"additionalProperties": controls, "patternProperties": players}
    return {
        "game": settings,
        "saved": _described(TABLE, "Variables that are kept from one run to the next."),
        "input": _described(actions, "Named actions and their controls."),
        "prefab": _described(TABLE | {"additionalProperties": _ref("prefab")}, "Kinds of entity, by name."),
        "scene": _described(TABLE | {"additionalProperties": scene}, "Scenes, by name."),
        **contents,
    }


def _rule(registry: Registry) -> Schema:
    rule = _record(Trigger)
    events = [{"const": name, "description": it.meaning} for name, it in registry.events.items()]
    rule["properties"] |= {
        "on": {"anyOf": [*events, TEXT], "description": "A built-in event, or one of the game's own."},
        "if": _described(value_schema(bool), "The rule runs only if this is true."),
        "do": _described(_one_or_more(_ref("action")), "The actions, in order."),
    }
    return rule | {"required": ["on", "do"]}


def _built_in_names_only(prefab_keys: list[str], entity_keys: list[str], actions: list[str]) -> Schema:
    step = {"anyOf": [{"required": [name]} for name in actions]}
    contents = {
        "entity": {"items": {"propertyNames": {"enum": entity_keys}}},
        "rule": {"items": {"properties": {"do": step | {"items": step}}}},
    }
    return {
        "properties": {
            "prefab": {"additionalProperties": {"propertyNames": {"enum": prefab_keys}}},
            "scene": {"additionalProperties": {"properties": contents}},
            **contents,
        }
    }


def _action(name: str, function: Any) -> Schema:
    fields = parameters_of(function)
    properties = {name: {"const": True}} | _properties(fields, _doc(function))
    properties[name] = _described(properties[name], _doc(function))
    required = [name, *(key for key, field in fields.items() if field.required and key != name)]
    return _closed(properties) | {"required": required}


def _record(kind: type[Any]) -> Schema:
    """Nothing is required, since any field may be inherited."""
    return _described(_closed(_properties(fields_of(kind), _doc(kind))), _doc(kind))


def _properties(fields: dict[str, Field], doc: str) -> Schema:
    properties: Schema = {}
    for name, field in fields.items():
        key = name.rstrip("_")
        if is_shape(field):
            properties |= {
                it: _described(value_schema(form[0]), f"A {it} shape.") for it, form in SHAPE_KEYS.items()
            }
            properties[RADIUS_KEY] = _described(value_schema(NonNegative), "Makes a segment a capsule.")
        elif field.settable:
            about = [sentence for sentence in re.split(r"(?<=\.)\s+", doc) if f"`{key}`" in sentence]
            properties[key] = _described(value_schema(field.annotation), " ".join(about) or doc)
            if field.default is not MISSING and isinstance(field.default, int | float | str):
                properties[key]["default"] = field.default
    return properties


def _doc(target: Any) -> str:
    return " ".join((inspect.getdoc(as_declared(target)) or "").split())


def _described(schema: Schema, description: str) -> Schema:
    return schema | {"description": description}


def _closed(properties: Schema) -> Schema:
    return TABLE | {"properties": properties, "additionalProperties": False}


def _one_or_more(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "array", "items": schema}]}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}
