"""The actions of a rule's `do`: reading each against its function's parameters, and calling it."""

import inspect
from collections.abc import Callable
from dataclasses import MISSING, dataclass
from itertools import product
from typing import Any, get_type_hints

from ecsgame.core.fields import Field
from ecsgame.core.kinds import Kind
from ecsgame.core.parameters import Components, ComponentType, Target
from ecsgame.core.pauses import Pause
from ecsgame.data.documents import Item
from ecsgame.data.entries import FileEntry
from ecsgame.data.evaluation import Bound, Evaluator
from ecsgame.data.prefabs import Draft, PrefabReader
from ecsgame.data.problems import Place, blaming
from ecsgame.data.reading import Reader
from ecsgame.data.targets import read_entities, read_targets
from ecsgame.data.values import Dynamic, resolve
from ecsgame.errors import InvalidValueError, suggest
from ecsgame.formats.spelling import in_any_case

# What people try on an action that has no such key, and what to write instead.
WRITTEN_OTHERWISE = {
    "if": "`if` belongs to a rule. Put this action in a second rule on the same event.",
    "after": "to do this later, put { wait = 1 } before it in the list.",
}


@dataclass(frozen=True)
class Step:
    """`each` holds the arguments that are lists of entities or targets: the action is done for every one."""

    verb: str
    function: Callable[..., object]
    arguments: dict[str, Any]
    each: dict[str, Any]
    place: Place
    written: dict[str, Item]
    reader: Reader

    def run(self, evaluator: Evaluator, bound: Bound) -> Pause | None:
        pause = None
        with blaming(self.place):
            for chosen in product(*[resolve(value, evaluator, bound) for value in self.each.values()]):
                arguments = self.arguments.copy()
                for name, value in self.arguments.items():
                    if type(value) is Dynamic:
                        arguments[name] = value.make(evaluator, bound)
                arguments.update(zip(self.each, chosen, strict=True))
                result = self.function(evaluator.world, **arguments)
                pause = result if isinstance(result, Pause) else pause
        return pause


def parameters_of(function: Callable[..., object]) -> dict[str, Field]:
    """An action's parameters by the keys that a file writes. The first goes under the action's own name."""
    try:
        hints = get_type_hints(function, include_extras=True)
    except NameError as error:
        raise InvalidValueError(f"the annotations of {function.__name__} cannot be read: {error}.") from None
    fields = {}
    for index, parameter in enumerate(list(inspect.signature(function).parameters.values())[1:]):
        default = MISSING if parameter.default is parameter.empty else parameter.default
        is_first = index == 0 and parameter.kind is not parameter.KEYWORD_ONLY
        key = (function.__name__ if is_first else parameter.name).rstrip("_")
        fields[key] = Field(parameter.name, hints.get(parameter.name, Any), default, True)
    return fields


def read_step(reader: Reader, prefabs: PrefabReader, item: Item) -> Step | None:
    items = item.table(reader.problems)
    actions = {key: spec.function for key in items if (spec := reader.names.registry.actions.get(key))}
    verbs = list(actions)
    # A key may be both an action and another's parameter, so the action is the one that takes the rest.
    verb = next(
        (it for it in verbs if items.keys() <= {it, *parameters_of(actions[it])}), next(iter(verbs), None)
    )
    if verb is None:
        key = next(iter(items), None)
        if key is not None:
            reader.problems.add(
                items[key].place, f"no such action.{suggest(key, reader.names.registry.actions)}"
            )
        elif item.raw == {}:
            reader.problems.add(item.place, 'an action is a table such as { despawn = "ball" }.')
        return None
    fields = parameters_of(actions[verb])
    if verb not in fields and items.pop(verb).raw is not True:
        reader.problems.add(item.place / verb, f"write {verb} = true.")
    for extra in verbs:
        if extra != verb and extra not in fields:
            reader.problems.add(items.pop(extra).place, f"one table holds one action, and this has {verb}.")
    for key, remedy in WRITTEN_OTHERWISE.items():
        if key in items and key not in fields:
            reader.problems.add(items.pop(key).place, remedy)
    if "let" in fields and "let" in items and verb in items:
        prefabs.check_let(items[verb], items["let"])
    each: dict[str, Any] = {}
    special: dict[str, Any] = {}
    for key in [key for key in fields if key in items]:
        field = fields[key]
        hint = (field.hint.members or [field.hint])[0]
        with reader.problems.at(items[key].place):
            if hint.base is Target:
                each[field.name] = read_targets(reader, items[key], items.get("to"))
            elif hint.kind is Kind.ENTITY:
                each[field.name] = read_entities(reader, items[key])
            elif hint.annotation == Components:
                special[field.name] = _read_components(reader, prefabs, items[key])
            elif hint.annotation == ComponentType:
                special[field.name] = _read_component_type(reader, items[key])
            else:
                continue
        del fields[key], items[key]
    arguments = reader.arguments(fields, items, item.place)
    if arguments is None:
        return None
    written = item.table(reader.problems)
    for check in reader.names.registry.checks.get(actions[verb], ()):
        with reader.problems.at(item.place):
            check(FileEntry(reader, item.place, written, arguments, reader.problems, reader.names.warnings))
    return Step(verb, actions[verb], arguments | special, each, item.place, written, reader)


def _read_components(reader: Reader, prefabs: PrefabReader, item: Item) -> Dynamic:
    draft = Draft()
    prefabs.add_components(draft, item.table(reader.problems), [])
    reader.names.changed.update(draft.components)
    recipe = prefabs.recipe(draft, item.place, reader.bound or ())
    return Dynamic(lambda evaluator, bound: list(recipe.build(evaluator, {}, bound).values()))


def _read_component_type(reader: Reader, item: Item) -> type[Any]:
    components, name = reader.names.registry.components, str(item.raw).strip()
    name = in_any_case(name, components)
    if name not in components:
        raise InvalidValueError(f"no such component: {name!r}.{suggest(name, components)}")
    return components[name]
