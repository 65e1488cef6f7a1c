"""Carrying what changed in a prefab or an [[entity]] over to a living entity, and nothing else."""

import re
from collections.abc import Collection
from typing import Any

from ecsgame.core.copying import clone, set_field
from ecsgame.core.describing import describe
from ecsgame.core.entity_vars import Vars
from ecsgame.core.fields import fields_of
from ecsgame.core.kinds import Kind
from ecsgame.core.motion import Position
from ecsgame.core.tags import Tags
from ecsgame.data.evaluation import Evaluator
from ecsgame.data.prefabs import Recipe
from ecsgame.data.shapes import RADIUS_KEY, SHAPE_KEYS
from ecsgame.data.values import is_fixed, resolve, sample
from ecsgame.game.live.matching import RestartNeededError


class Edit:
    """The difference between two recipes. Expressions that use a changed variable count as changed."""

    def __init__(self, old: Recipe, new: Recipe, changed_variables: Collection[str]) -> None:
        self.old, self.new = old, new
        self._specs = new.reader.names.registry.specs
        self._stale = set(changed_variables)
        self.let = []
        for name, item in new.draft.let.items():
            before = old.draft.let.get(name)
            if before is None or before.raw != item.raw or uses_any(item.raw, self._stale):
                self.let.append(name)
                self._stale.add(name)
        old_kinds = {kind.__name__: kind for kind in old.components}
        self.added = [kind for kind in new.components if kind.__name__ not in old_kinds]
        self.removed = {name for name in old_kinds if name not in new.draft.components}
        self.fields = {
            kind: [*names, *self._derived(kind, names)]
            for kind in new.components
            if kind.__name__ in old_kinds and (names := self._changed_fields(old_kinds[kind.__name__], kind))
        }

    def __bool__(self) -> bool:
        return bool(self.let or self.added or self.removed or self.fields or self.old.tags != self.new.tags)

    def apply(
        self, entity: int, evaluator: Evaluator, index: int | None = None, replaced: Collection[str] = ()
    ) -> None:
        """`index` is the entity's place in its [[entity]] table's count, or None if a prefab made it.

        `replaced` are the names in `let` for which its spawn may have given a value.
        """
        world, recipe = evaluator.world, self.new
        for kind in (kind for kind, spec in self._specs.items() if spec.builds):
            if kind in self.fields or kind.__name__ in self.removed:
                raise RestartNeededError(f"{kind.__name__} was edited")
        own = world.try_get(entity, Vars) or Vars()
        bound = {"index": index, **own.values}
        for name, value in recipe.let.items():
            if name not in own or (
                name in self.let and (name not in replaced or self._is_default(own, name))
            ):
                own[name] = bound[name] = resolve(value, evaluator, bound)
                world.add(entity, own)
        # A prefab's Position is relative to wherever it was spawned.
        spared = Position if index is None else None
        for component in world.components(entity):
            if type(component).__name__ in self.removed and type(component) is not spared:
                world.remove(entity, type(component))
        for kind in self.added:
            if kind is not spared or not world.has(entity, Position):
                world.add(entity, resolve(recipe.components[kind], evaluator, bound))
        for kind, names in self.fields.items():
            live = world.try_get(entity, kind)
            if live is not None and kind is spared:
                live.x, live.y = self._shifted(live.x, live.y)
            elif live is not None:
                world.add(
                    entity, with_fields(live, resolve(recipe.components[kind], evaluator, bound), names)
                )
        if Position in self.fields:
            self._shift_anchors(world.components(entity))
        if self.old.tags != recipe.tags:
            gained = [tag for tag in world.tags(entity) if tag not in (self.old.tags or ())]
            world.add(entity, Tags(*(recipe.tags or ()), *gained))

    def _is_default(self, own: Vars, name: str) -> bool:
        default = self.old.let.get(name)
        return is_fixed(default) and sample(default) == own[name]

    def _shift_anchors(self, components: tuple[Any, ...]) -> None:
        for component in (it for it in components if type(it) in self._specs):
            for name in self._specs[type(component)].anchors:
                if point := getattr(component, name):
                    set_field(component, name, (*self._shifted(*point[:2]), *point[2:]))

    def _shifted(self, x: float, y: float) -> tuple[float, float]:
        old, new = self.old.components[Position], self.new.components[Position]
        if is_fixed(old) and is_fixed(new):
            x += sample(new).x - sample(old).x
            y += sample(new).y - sample(old).y
        return x, y

    def _derived(self, kind: type[Any], names: list[str]) -> list[str]:
        written = self.new.draft.components[kind.__name__][1]
        return [it for name, it in self._specs[kind].derived.items() if name in names and it not in written]

    def _changed_fields(self, old_kind: type[Any], kind: type[Any]) -> list[str]:
        old, new = self.old.components[old_kind], self.new.components[kind]
        names = [name for name, field in fields_of(kind).items() if field.settable]
        if is_fixed(old) and is_fixed(new):
            before, after = describe(sample(old)), describe(sample(new))
            # An interval keeps its expression as text.
            live = [it for it in names if fields_of(kind)[it].hint.holds(Kind.INTERVAL)]
            return [
                name
                for name in names
                if name not in before
                or before[name] != after[name]
                or (name in live and uses_any(after[name], self._stale))
            ]
        before, after = _written(self.old, old_kind), _written(self.new, kind)
        return [
            name for name in names if before.get(name) != after[name] or uses_any(after[name], self._stale)
        ]


def uses_any(raw: Any, names: Collection[str]) -> bool:
    """Whether an expression in what a file wrote may use one of the names."""
    if isinstance(raw, str):
        return any(word in names for word in re.findall(r"\w+", raw))
    inner = raw.values() if isinstance(raw, dict) else raw if isinstance(raw, list) else ()
    return any(uses_any(item, names) for item in inner)


def _written(recipe: Recipe, kind: type[Any]) -> dict[str, Any]:
    """By field: what the file says, or the default, in a tuple so as not to pass for an expression."""
    raw = {key: item.raw for key, item in recipe.draft.components[kind.__name__][1].items()}
    if "shape" in fields_of(kind) and SHAPE_KEYS.keys() & raw:
        raw["shape"] = {key: raw[key] for key in (*SHAPE_KEYS, RADIUS_KEY) if key in raw}
    return {name: raw.get(name.rstrip("_"), (describe(it.default),)) for name, it in fields_of(kind).items()}


def with_fields(live: Any, fresh: Any, names: list[str]) -> Any:
    edited = clone(live, {}) if type(live).__dataclass_params__.frozen else live
    for name in names:
        set_field(edited, name, getattr(fresh, name))
    return edited
