"""A world's snapshot as plain state, and back again with every part checked."""

from collections.abc import Iterable
from fractions import Fraction
from math import isfinite
from random import Random
from typing import Any

from ecsgame.core.clock import Alarm, Pending
from ecsgame.core.columns import COLLIDER
from ecsgame.core.controls import CONTROLS
from ecsgame.core.durations import FINEST
from ecsgame.core.events import Event
from ecsgame.core.exclusive import Exclusive
from ecsgame.core.fields import is_built_in
from ecsgame.core.input import Input
from ecsgame.core.packing import pack_as_is, unpack
from ecsgame.core.simulation import Simulation
from ecsgame.core.snapshots import WorldSnapshot
from ecsgame.core.stored.classes import check_state
from ecsgame.core.tags import Tags
from ecsgame.core.taps import MOST_TAPS
from ecsgame.core.view import View
from ecsgame.errors import InvalidValueError

# Ticks and entity ids must fit the 64 bits of compiled code, with room to count on.
LARGEST_COUNT = 2**53
FEEDS = (
    "press",
    "release",
    "move_pointer",
    "move_axis",
    "resize",
    "type_text",
    "connect_pad",
    "disconnect_pad",
)


def check_systems(world: Simulation, snapshot: WorldSnapshot) -> None:
    for name, system in world._schedule.stateful().items():
        if name in snapshot.systems:
            check_state(system, snapshot.systems[name])


def classes_in(world: Simulation) -> list[type[Any]]:
    """Those of its plugins' components, and of those that the world has or has had."""
    return [*world.registry.specs, *(kind for kind in world._store.kinds if not is_built_in(kind))]


def state_of(snapshot: WorldSnapshot) -> dict[str, Any]:
    for _, _, alarm in snapshot.alarms:
        if not isinstance(alarm.effect, Event):
            name = getattr(alarm.effect, "__qualname__", repr(alarm.effect))
            raise InvalidValueError(
                f"cannot save a snapshot while the Python callback {name} is pending. "
                'Give after() and every() an Event("name") instead, and listen for that.'
            )
    entities = unpack(snapshot.entities, None)
    return {
        "tick_rate": snapshot.tick_rate,
        "tick": snapshot.tick,
        "size": snapshot.size,
        "gravity": snapshot.gravity,
        "view": snapshot.view,
        "game_vars": snapshot.game_vars,
        "scene_vars": snapshot.scene_vars,
        "input": snapshot.input,
        "alarms_set": snapshot.alarms_set,
        "alarms": [[due, place, alarm.period, alarm.effect] for due, place, alarm in snapshot.alarms],
        "last_entity": snapshot.last_entity,
        "entities": {str(entity): list(parts.values()) for entity, parts in entities.items()},
        "dying": snapshot.dying,
        "systems": snapshot.systems,
        "random": snapshot.random,
    }


def snapshot_from(state: dict[str, Any], tick_rate: int, most_entities: int) -> WorldSnapshot:
    if state["tick_rate"] != tick_rate:
        raise InvalidValueError(f"it was saved at another tick rate than {tick_rate}")
    if len(state["entities"]) > most_entities:
        raise InvalidValueError(f"it holds more than max_entities, which is {most_entities:,}")
    tick, last_entity = count(state["tick"]), count(state["last_entity"])
    entities = _entities(state["entities"], last_entity)
    view = state["view"]
    require(type(view) is View and min(view.width, view.height, view.zoom) > 0, "view")
    require(all(map(isfinite, vars(view).values())), "view")
    require(all(type(entity) is int and entity in entities for entity in state["dying"]), "entities")
    Random(0).setstate(state["random"])
    require(type(state["random"][2]) in (float, type(None)), "generator")
    return WorldSnapshot(
        tick_rate=tick_rate,
        tick=tick,
        last_entity=last_entity,
        entities=pack_as_is(entities),
        dying=list(state["dying"]),
        random=state["random"],
        alarms_set=count(state["alarms_set"]),
        alarms=_alarms(state["alarms"], tick, state["alarms_set"]),
        systems=_by_name(state["systems"]),
        game_vars=_by_name(state["game_vars"]),
        scene_vars=_by_name(state["scene_vars"]),
        input=_input(state["input"]),
        view=view,
        size=state["size"],
        gravity=state["gravity"],
    )


def checked_events(events: Iterable[Any]) -> list[tuple[Any, ...]]:
    """Input events, each as the Input would have queued it."""
    checked = []
    for method, *arguments in events:
        require(method in FEEDS, "input")
        trial = Input()
        getattr(trial, method)(*arguments)
        checked += trial.save_state()["waiting"]
    return checked


def require(condition: bool, part: str) -> None:
    if not condition:
        raise InvalidValueError(f"what it holds for the {part} makes no sense")


def count(value: Any) -> int:
    require(type(value) is int and 0 <= value < LARGEST_COUNT, "counts")
    return int(value)


def _by_name(table: Any) -> dict[str, Any]:
    require(type(table) is dict and all(type(name) is str for name in table), "names")
    return dict(table)


def _entities(stored: dict[str, Any], last_entity: int) -> dict[int, dict[type[Any], Any]]:
    entities = {int(key): {type(part): part for part in parts} for key, parts in stored.items()}
    require(all(0 < entity <= last_entity for entity in entities), "entities")
    kinds = {kind for parts in entities.values() for kind in parts}
    require(kinds.isdisjoint([type(None), list, tuple]), "entities")
    require(all(type(parts[Tags].names) is tuple for parts in entities.values() if Tags in parts), "tags")
    alone = {kind for kind in kinds if issubclass(kind, Exclusive) or getattr(kind, "_KIND", 0) & ~COLLIDER}
    owned = [id(part) for parts in entities.values() for kind, part in parts.items() if kind in alone]
    require(len(set(owned)) == len(owned), "entities")
    return entities


def _alarms(stored: list[Any], tick: int, alarms_set: int) -> list[Pending]:
    alarms = []
    for due, place, period, event in stored:
        # One that is long overdue would have to catch up within a single tick.
        require(type(due) in (int, Fraction) and due > tick - 1 and count(place) <= alarms_set, "alarms")
        require(period is None or (type(period) in (int, Fraction) and period * FINEST >= 1), "alarms")
        require(type(event) is Event, "alarms")
        alarms.append((due, place, Alarm(event, period)))
    require(len({place for _, place, _ in alarms}) == len(alarms), "alarms")
    return alarms


def _input(stored: dict[str, Any]) -> dict[str, Any]:
    levels = {control: float(level) for control, level in stored["levels"].items()}
    require(all(control in CONTROLS and 0 <= level <= 1 for control, level in levels.items()), "input")
    state: dict[str, Any] = {"levels": levels, "waiting": checked_events(stored["waiting"])}
    for key, method in (("pointer", "move_pointer"), ("size", "resize")):
        state[key] = None if stored[key] is None else checked_events([(method, *stored[key])])[0][1:]
    for key in stored.keys() & {"consumed", "last_held"}:
        state[key] = list(stored[key])
        require(CONTROLS.issuperset(state[key]), "input")
    if taps := [(control, float(age)) for control, age in stored.get("taps", ())]:
        require(len(taps) <= MOST_TAPS and all(it in CONTROLS and age >= 0 for it, age in taps), "input")
        state["taps"] = taps
    if pads := checked_events(("connect_pad", pad) for pad in stored.get("pads", ())):
        state["pads"] = sorted({pad for _, pad in pads})
    return state
