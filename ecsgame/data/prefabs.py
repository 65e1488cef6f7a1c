"""Prefabs and entities: inheritance, and the recipe that makes their components at each spawn."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ecsgame.core.entity_vars import Vars
from ecsgame.core.fields import fields_of
from ecsgame.core.kinds import Count, Kind, TagName
from ecsgame.core.prefabs import Parts, Prefab, apply_value, refuse_undeclared
from ecsgame.core.tags import Tags
from ecsgame.data.documents import Item, one_or_more, respell
from ecsgame.data.entries import FileEntry
from ecsgame.data.evaluation import Bound, Evaluator
from ecsgame.data.names import MEMBER
from ecsgame.data.problems import Place, Problems, blaming
from ecsgame.data.reading import Reader
from ecsgame.data.shapes import RADIUS_KEY, SHAPE_KEYS
from ecsgame.data.values import Dynamic, is_fixed, resolve, sample
from ecsgame.errors import InvalidValueError, suggest

DEEPEST_INHERITANCE = 32
WRITTEN_OTHERWISE = {"Tags": 'write tags = ["name"].', "Vars": "write let = { name = value }."}


@dataclass
class Draft:
    """A prefab as written, with what it inherits merged in."""

    tags: list[str] = field(default_factory=list)
    #: The plugin's prefab that it starts from, if any.
    base: str | None = None
    let: dict[str, Item] = field(default_factory=dict)
    components: dict[str, tuple[Place, dict[str, Item]]] = field(default_factory=dict)

    def overlay(self, other: "Draft") -> None:
        self.tags = list(dict.fromkeys([*other.tags, *self.tags]))
        self.base = other.base or self.base
        self.let |= other.let
        for name, (place, items) in other.components.items():
            self.set_fields(name, place, items)

    def set_fields(self, name: str, place: Place, items: dict[str, Item]) -> None:
        inherited = dict(self.components.get(name, (place, {}))[1])
        if SHAPE_KEYS.keys() & items:
            for key in [*SHAPE_KEYS, *[RADIUS_KEY] * ("segment" in inherited and "segment" not in items)]:
                inherited.pop(key, None)
        self.components[name] = (place, inherited | items)


@dataclass
class Recipe:
    """Makes one entity's components. Nothing is parsed or looked up by name when it does."""

    place: Place
    tags: Tags | None
    let: dict[str, Any]
    components: dict[type[Any], Any]
    #: What was read for each field of each component.
    arguments: dict[type[Any], dict[str, Any]]
    reader: Reader
    draft: Draft
    #: The tags that hold an expression.
    more_tags: list[Any] = field(default_factory=list)

    def build(self, evaluator: Evaluator, values: Mapping[str, Any], outer: Bound) -> Parts:
        bound = outer
        if self.let or values:
            bound = {**outer, **values}
            for name, value in self.let.items():
                if name not in values:
                    bound[name] = resolve(value, evaluator, bound)
        parts = {
            kind: value.make(evaluator, bound) if type(value) is Dynamic else value
            for kind, value in self.components.items()
        }
        if self.more_tags:
            parts[Tags] = Tags(*self.tags or (), *(resolve(tag, evaluator, bound) for tag in self.more_tags))
        elif self.tags is not None:
            parts[Tags] = self.tags
        if self.let:
            parts[Vars] = Vars(**{name: bound[name] for name in self.let})
        if self.draft.base is not None:
            parts = self._over_base(evaluator.world.prefabs[self.draft.base], parts, bound)
        for name, value in values.items():
            with blaming(self.place):
                apply_value(parts, name, self._checked(name, value))
            if "." in name:
                self._rederive(parts, name, values)
        return parts

    def entry(self, kind: type[Any], problems: Problems, warnings: Problems) -> FileEntry:
        (place, written), value = self.draft.components[kind.__name__.rstrip("_")], self.components[kind]
        component = sample(value) if is_fixed(value) else None
        return FileEntry(self.reader, place, written, self.arguments[kind], problems, warnings, component)

    def _over_base(self, base: Any, parts: Parts, bound: Bound) -> Parts:
        """A component that is written takes the place of the whole of the base's."""
        under: Parts = base.build({name: bound[name] for name in base.variables() if name in bound})
        if Vars in parts and Vars in under:
            parts[Vars] = Vars(**under[Vars].values | parts[Vars].values)
        return under | parts | {Tags: Tags(*parts.get(Tags, ()), *under[Tags])}

    def _rederive(self, parts: Parts, path: str, values: Mapping[str, Any]) -> None:
        """Works out afresh a field that follows from the one at `path`, unless it is given too."""
        owner, _, name = path.partition(".")
        registry = self.reader.names.registry
        kind = registry.components.get(owner)
        if kind is None or kind not in self.arguments:
            return
        derived = fields_of(kind).get(registry.specs[kind].derived.get(name, ""))
        given = derived and (derived.name in self.arguments[kind] or f"{owner}.{derived.name}" in values)
        if derived and derived.settable and not given:
            parts[kind] = replace(parts[kind], **{derived.name: derived.default})

    def _checked(self, path: str, value: Any) -> Any:
        owner, _, name = path.partition(".")
        kind = self.reader.names.registry.components.get(owner)
        if kind is None or not name:
            return value
        if (kind not in self.components and not self.draft.base) or name not in fields_of(kind):
            present = [f"{it.__name__}.{key}" for it in self.components for key in fields_of(it)]
            raise InvalidValueError(f"it has no {path} to set.{suggest(path, present)}")
        try:
            return self.reader.check_for(fields_of(kind)[name].annotation)(value)
        except InvalidValueError as error:
            raise InvalidValueError(f"{path}: {error}") from None


class BoundPrefab(Prefab):
    """A recipe in one world."""

    def __init__(self, name: str, recipe: Recipe, evaluator: Evaluator) -> None:
        self.replaced = evaluator.replaced[name]
        self.recipe = recipe
        self.evaluator = evaluator

    def build(self, values: Mapping[str, Any]) -> Parts:
        if values:
            values = {self.recipe.reader.names.spell_path(name): value for name, value in values.items()}
        self.replaced.update(values)
        return self.recipe.build(self.evaluator, values, {})

    def variables(self) -> Collection[str]:
        return {**self.recipe.reader.names.lets.get(self.recipe.draft.base or "", {}), **self.recipe.let}

    def kinds(self) -> Collection[type[Any]]:
        return self.recipe.components


@dataclass
class Placement:
    """An [[entity]]: a recipe, and how many to make of it."""

    recipe: Recipe
    count: Any


class PrefabReader:
    def __init__(self, reader: Reader, written: dict[str, Item]) -> None:
        self.reader = reader
        self.problems = reader.problems
        self.written = written
        self.drafts: dict[str, Draft] = {}
        for name in written.keys() & reader.names.registry.prefabs:
            self.problems.add(written[name].place, "already defined in Python. Rename one.")
        reader.names.defined[Kind.PREFAB.value].update(written)
        reader.names.defined[Kind.TAG.value].update(written)

    def prefabs(self) -> dict[str, Recipe]:
        # A map in one prefab may set the `let` of a later one.
        for name in self.written:
            draft, lets = self._named(name, ()), self.reader.names.lets
            lets[name] = lets.get(draft.base or "", {}) | {key: it.raw for key, it in draft.let.items()}
        return {name: self.recipe(self.drafts[name], item.place, ()) for name, item in self.written.items()}

    def placement(self, item: Item) -> Placement:
        keys = item.table(self.problems)
        count = self.reader.within(()).read(Count, keys.pop("count")) if "count" in keys else 1
        draft = self.draft(keys, "prefab", (), ["count"])
        return Placement(self.recipe(draft, item.place, ["index"]), count)

    def check_let(self, prefab: Item, let: Item) -> None:
        """For an action that replaces a prefab's `let`. One chosen during play is checked then."""
        name, keys = str(prefab.raw).strip(), let.raw if isinstance(let.raw, dict) else {}
        with self.problems.at(let.place):
            self.reader.names.changed.update(map(self.reader.names.spell_path, keys))
        if name in self.reader.names.lets:
            with self.problems.at(let.place):
                refuse_undeclared(name, keys, self.reader.names.lets[name])

    def draft(
        self, keys: dict[str, Item], parents_key: str, chain: tuple[str, ...], more: list[str]
    ) -> Draft:
        """`chain` holds the prefabs that are waiting for this one, and `more` any other valid keys."""
        draft = Draft()
        for parent in one_or_more(keys.pop(parents_key), self.problems) if parents_key in keys else ():
            with self.problems.at(parent.place):
                if parent.is_a(str, self.problems):
                    draft.overlay(self._named(parent.raw.strip(), chain))
        if "tags" in keys:
            tags = [self.reader.read(str, tag) for tag in one_or_more(keys.pop("tags"), self.problems)]
            draft.overlay(Draft([tag.strip() for tag in tags if tag is not None]))
        if "let" in keys:
            draft.let |= keys.pop("let").table(self.problems)
        self.add_components(draft, keys, [parents_key, "tags", "let", *more])
        self.reader.names.defined[Kind.TAG.value].update(draft.tags)
        return draft

    def add_components(self, draft: Draft, keys: dict[str, Item], other_keys: list[str]) -> None:
        known = self.reader.names.registry.components
        for name, item in respell(keys, known, self.problems).items():
            if name in WRITTEN_OTHERWISE:
                self.problems.add(item.place, WRITTEN_OTHERWISE[name])
            elif name not in known:
                self.problems.add(item.place, f"no such component.{suggest(name, [*known, *other_keys])}")
            elif item.raw is False:
                draft.components.pop(name, None)
            elif item.is_a(dict, self.problems):
                draft.set_fields(name, item.place, self.reader.fields_in(item, known[name]))

    def recipe(self, draft: Draft, place: Place, outer: Collection[str]) -> Recipe:
        let: dict[str, Any] = {}
        for name, item in draft.let.items():
            if not name.isidentifier() or name in ("x", "y", "self"):
                self.problems.add(item.place, "a name here is letters, digits and _, and not x, y or self.")
            let[name] = self.reader.within([*outer, *let]).read(Any, item)
        self.reader.names.defined[MEMBER].update(let)
        reader = self.reader.within([*outer, *let], own=let)
        tags = [tag for tag in draft.tags if "{" not in tag]
        more_tags = [reader.read(TagName, Item(tag, place / "tags")) for tag in draft.tags if "{" in tag]
        reader.names.open_ended |= bool(more_tags)
        recipe = Recipe(place, Tags(*tags) if tags else None, let, {}, {}, reader, draft, more_tags)
        registry = reader.names.registry
        for name, (component_place, items) in draft.components.items():
            kind = registry.components[name]
            arguments = reader.arguments(fields_of(kind), items, component_place)
            recipe.components[kind] = reader.instance(kind, arguments, component_place)
            recipe.arguments[kind] = arguments or {}
            for check in registry.checks.get(kind, ()):
                with self.problems.at(component_place):
                    check(recipe.entry(kind, self.problems, reader.names.warnings))
        return recipe

    def _named(self, name: str, chain: tuple[str, ...]) -> Draft:
        if name in chain:
            cycle = " -> ".join([*chain[chain.index(name) :], name])
            raise InvalidValueError(f"prefabs extend each other in a cycle: {cycle}.")
        if name not in self.written:
            if name in self.reader.names.registry.prefabs:
                return Draft([name], base=name)
            raise InvalidValueError(
                f"no such prefab: {name!r}.{suggest(name, self.reader.names.defined[Kind.PREFAB.value])}"
            )
        if len(chain) > DEEPEST_INHERITANCE:
            raise InvalidValueError(f"prefabs are limited to {DEEPEST_INHERITANCE} levels of `extends`.")
        if name not in self.drafts:
            draft = self.draft(self.written[name].table(self.problems), "extends", (*chain, name), [])
            draft.overlay(Draft([name]))
            self.drafts[name] = draft
        return self.drafts[name]
