"""The text of the debug overlay."""

from dataclasses import is_dataclass
from typing import Any

from ecsgame.core.describing import describe
from ecsgame.core.entity_vars import Vars
from ecsgame.core.faults import BAD_DATA
from ecsgame.core.fields import fields_of, is_built_in
from ecsgame.core.kinds import Kind
from ecsgame.core.stored.encoding import COMPARABLE
from ecsgame.core.tags import Tags
from ecsgame.game.game import Game
from ecsgame.geometry.shapes import Shape
from ecsgame.tools.panels import BRIGHT, Row
from ecsgame.world import World

MOST_LISTED = 6
LONGEST_VALUE = 60
# A component with more fields than this shows only those that are not at their defaults.
FEW_FIELDS = 2


def summary_rows(game: Game, state: str, timings: dict[str, float]) -> list[Row]:
    """`timings` are the seconds that each system takes in a tick."""
    world = game.world
    slowest = sorted(timings.items(), key=lambda it: -it[1])[:MOST_LISTED]
    tags = sorted(world._store.by_tag, key=lambda tag: (-world.count(tag), tag))[:MOST_LISTED]
    variables = list(game.vars.items())[:MOST_LISTED]
    return [
        Row(f"Tick {game.tick:,}", state or game.scene, BRIGHT, heading=True),
        *([Row("Systems", _milliseconds(sum(timings.values())), BRIGHT, heading=True)] if timings else []),
        *(Row(name.removesuffix("System")[:16], _milliseconds(seconds)) for name, seconds in slowest),
        Row("Entities", f"{world.count():,}", BRIGHT, heading=True),
        *(Row(tag[:16], f"{world.count(tag):,}") for tag in tags if world.count(tag)),
        *([Row("Variables", color=BRIGHT, heading=True)] if variables else []),
        *(Row(name[:16], _shown(value)) for name, value in variables),
    ]


def entity_rows(world: World, entity: int, color: int) -> list[Row]:
    if not world.alive(entity):
        return [Row(f"Entity {entity}", "despawned", color, heading=True)]
    rows = [Row(f"Entity {entity}", ", ".join(world.tags(entity)), color, heading=True)]
    for component in world.components(entity):
        kind = type(component)
        if kind is Tags:
            continue
        values = component.values if kind is Vars else _telling_fields(component)
        if kind is not Vars and len(values) <= FEW_FIELDS and all(len(name) == 1 for name in values):
            rows.append(Row(kind.__name__, ", ".join(map(_shown, values.values())), BRIGHT, heading=True))
        else:
            rows.append(Row(kind.__name__, color=BRIGHT, heading=True))
            rows += [Row(name[:18], _shown(value)) for name, value in values.items()]
    return rows


def pair_rows(world: World, first: int, second: int, color: int) -> list[Row]:
    title = Row(f"Entity {first} and entity {second}", color=color, heading=True)
    try:
        explanation = world.explain(first, second)
    except BAD_DATA as error:
        explanation = str(error)
    return [title, *(Row(line, color=BRIGHT) for line in explanation.splitlines())]


def _telling_fields(component: Any) -> dict[str, Any]:
    kind = type(component)
    if not is_dataclass(kind):
        return dict(getattr(component, "__dict__", {}))
    fields, values = fields_of(kind), {}
    for name, field in fields.items():
        value: Any = getattr(component, name, None)
        is_default = type(value) in COMPARABLE | {dict} and value == field.default
        if not (is_default and is_built_in(kind) and len(fields) > FEW_FIELDS):
            is_mask = field.hint.holds(Kind.MASK) and isinstance(value, int)
            values[name] = f"{value & 0xFFFFFFFF:#x}" if is_mask else value
    return values


def _shown(value: Any, depth: int = 0) -> str:
    if isinstance(value, float):
        text = f"{value:.2f}".rstrip("0").rstrip(".").replace("-0", "0", abs(value) < 0.005)
    elif isinstance(value, Shape):
        text = f"{type(value).__name__.lower()} {_shown(value.arguments())}"
    elif isinstance(value, list | tuple) and depth < 2:
        items = ", ".join(_shown(item, depth + 1) for item in value[:12])
        text = f"({items})" if depth else items
    elif is_dataclass(type(value)) and depth < 2:
        text = ", ".join(f"{name} {_shown(it, depth + 1)}" for name, it in _telling_fields(value).items())
    elif value is None or isinstance(value, bool):
        text = str(value).lower()
    elif hasattr(value, "__len__") and not isinstance(value, str | type) and len(value) > 12:
        text = f"{len(value):,} items"
    else:
        text = " ".join(str(describe(value)).split())
    return text if len(text) <= LONGEST_VALUE else f"{text[: LONGEST_VALUE - 3]}..."


def _milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.2f} ms"
