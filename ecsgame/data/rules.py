"""Reading a [[rule]]: one event, an optional condition, and a list of actions."""

from dataclasses import dataclass
from typing import Any, Literal

from ecsgame.core.kinds import Duration, InputName, Interval, TagName
from ecsgame.core.registry import Registry
from ecsgame.data.documents import Item, one_or_more
from ecsgame.data.prefabs import PrefabReader
from ecsgame.data.problems import Place
from ecsgame.data.reading import Reader
from ecsgame.data.steps import Step, read_step
from ecsgame.errors import suggest

# The keys that only some events take.
ONLY_FOR = {
    "input": ("input",),
    "when": ("input",),
    "every": ("timer",),
    "after": ("timer",),
}


@dataclass(frozen=True, kw_only=True)
class Trigger:
    """When a rule runs. `on` is an event; `between`, `input`, `when`, `every` and `after` refine some.

    `tag` limits an event about an entity to those with the tag. For any other event, it runs the rule once
    for each entity that has the tag. The entities are known by their tags, or by the names in `as`.
    `once` stops the rule after its first run in a scene, and `cooldown` rests it after each.
    """

    on: str
    between: tuple[TagName, TagName] | None = None
    tag: TagName | None = None
    as_: str | tuple[str, ...] | None = None
    input: InputName | None = None
    when: Literal["pressed", "held", "released"] = "pressed"
    every: Interval | None = None
    after: Duration | None = None
    once: bool = False
    cooldown: Duration = 0


@dataclass(frozen=True)
class Rule:
    event: str
    trigger: Trigger
    #: What its expressions call the entities of the event.
    participants: tuple[str, ...]
    condition: Any
    steps: list[Step]
    place: Place
    written: dict[str, Item]
    reader: Reader

    def names_for(self, entities: tuple[int | None, ...], data: dict[str, Any]) -> dict[str, Any]:
        """What its expressions know of an event."""
        names: dict[str, Any] = {"event": data}
        if entities:
            names.update(zip(self.participants, entities, strict=False))
        return names


def read_rule(reader: Reader, prefabs: PrefabReader, item: Item) -> Rule | None:
    problems, registry = reader.problems, reader.names.registry
    if not item.is_a(dict, problems):
        return None
    keys = item.table(problems)
    condition, actions = keys.pop("if", None), keys.pop("do", None)
    for key in [key for key in keys if suggest(key, ["if", "do"]).endswith("?")]:
        problems.add(keys.pop(key).place, f"no such key.{suggest(key, ['if', 'do'])}")
    trigger = reader.record(Trigger, keys, item.place)
    participants = _participants(registry, item.raw)
    scoped = reader.within([*participants, "event"])
    if actions is None:
        problems.add(item.place, "`do` is missing.")
    steps = [read_step(scoped, prefabs, step) for step in one_or_more(actions, problems)] if actions else []
    test = True if condition is None else scoped.read(bool, condition)
    if trigger is None:
        return None
    event = _event_name(registry, trigger.on)
    _check_trigger(reader, event, trigger, participants, keys, item.place)
    return Rule(
        event, trigger, participants, test, [step for step in steps if step], item.place, keys, reader
    )


def _event_name(registry: Registry, written: object) -> str:
    name = str(written).strip()
    return name.lower() if name.lower() in registry.events else name


def _participants(registry: Registry, raw: dict[str, Any]) -> tuple[str, ...]:
    """Taken from the rule as written, so that its actions can be checked even when its trigger is wrong."""
    unnamed = ("a", "b") if registry.is_pair_event(_event_name(registry, raw.get("on"))) else ()
    names = raw.get("as", raw.get("between", raw.get("tag", unnamed)))
    return tuple(str(name).strip() for name in (names if isinstance(names, list | tuple) else [names]))


def _check_trigger(
    reader: Reader,
    event: str,
    trigger: Trigger,
    participants: tuple[str, ...],
    keys: dict[str, Item],
    place: Place,
) -> None:
    add, registry = reader.problems.add, reader.names.registry
    pair_events = tuple(filter(registry.is_pair_event, registry.events))
    for key, events in {"between": pair_events, **ONLY_FOR}.items():
        if key in keys and event not in events and event in registry.events:
            add(place / key, f'only a rule with on = "{events[0]}" takes this.')
        elif key in keys and event not in events:
            add(place / "on", f"no such event for a rule with `{key}`: {event!r}.{suggest(event, events)}")
            return
    if event == "input" and trigger.input is None:
        add(place, '`input` is missing. Name an action, or a control such as "key.space".')
    if trigger.every is not None and trigger.after is not None:
        add(place / "after", "give `every` or `after`, not both.")
    if event in pair_events and trigger.tag is not None:
        add(place / "tag", 'a pair is picked with between = ["one", "other"].')
    elif event in pair_events and len(set(participants)) != 2:
        add(place / "as", 'the two entities need different names: write as = ["a", "b"].')
    elif event not in pair_events and "as" in keys and len(participants) != 1:
        add(place / "as", "this event is about one entity, so give one name.")
