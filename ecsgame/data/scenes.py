"""Reading scenes, and the variables of a scene or a game."""

from typing import Any

from ecsgame.core.kinds import Kind
from ecsgame.data.blueprint import Blueprint
from ecsgame.data.definition import MAIN_SCENE, SceneDefinition, SceneSettings
from ecsgame.data.documents import Document, Item
from ecsgame.data.names import VARIABLE
from ecsgame.data.prefabs import DEEPEST_INHERITANCE, PrefabReader
from ecsgame.data.reading import Reader
from ecsgame.data.rules import read_rule
from ecsgame.data.values import sample
from ecsgame.errors import suggest

CONTENTS = ("vars", "entity", "rule")


def read_variables(reader: Reader, items: dict[str, Item]) -> dict[str, Any]:
    """Starting values are plain data: text here is just text."""
    for name, item in items.items():
        if not name.isidentifier() or name.startswith("_"):
            reader.problems.add(item.place, "a variable's name is a letter, then letters, digits and _.")
    reader.names.defined[VARIABLE].update(items)
    return {
        name: it.raw if it.place.source.is_python else sample(reader.read(Any, it))
        for name, it in items.items()
    }


class SceneReader:
    """Declares every scene's variables when made, since a prefab may use those of any."""

    def __init__(self, reader: Reader, document: Document, app: Blueprint | None) -> None:
        self.reader = reader
        self.problems = reader.problems
        self.document = document
        of_app = app._written()[1] if app else {}
        self.written = of_app | document.tables["scene"]
        if not self.written or any(document.lists.values()):
            self.written.setdefault(MAIN_SCENE, Item({}, document.game.place))
        reader.names.defined[Kind.SCENE.value].update(self.written)
        self.keys = {name: item.table(self.problems) for name, item in self.written.items()}
        self.own = {name: SceneDefinition(vars=self._variables(keys)) for name, keys in self.keys.items()}
        for name, item in of_app.items():
            assert app is not None
            keys, scene = item.table(self.problems), self.own[name]
            self.keys[name] = keys | self.keys[name]
            scene.vars, scene.setups = self._variables(keys) | scene.vars, [app._scenes[name]]
        self.parents: dict[str, tuple[str, ...]] = {}

    def scenes(self, prefabs: PrefabReader) -> dict[str, SceneDefinition]:
        # Entities come first, so that a message about a rule can tell a tag from a misspelt variable.
        for name, scene in self.own.items():
            scene.entities = [prefabs.placement(item) for item in self._listed(name, "entity")]
        for name, scene in self.own.items():
            rules = (read_rule(self.reader, prefabs, item) for item in self._listed(name, "rule"))
            scene.rules = [rule for rule in rules if rule is not None]
            self._read_settings(name, scene)
        return {name: self._merged(name) for name in self.own}

    def _variables(self, keys: dict[str, Item]) -> dict[str, Any]:
        return read_variables(self.reader, keys["vars"].table(self.problems)) if "vars" in keys else {}

    def _listed(self, name: str, section: str) -> list[Item]:
        items = self.keys[name][section].list(self.problems) if section in self.keys[name] else []
        return [*self.document.lists[section], *items] if name == MAIN_SCENE else items

    def _read_settings(self, name: str, scene: SceneDefinition) -> None:
        keys = {key: item for key, item in self.keys[name].items() if key not in CONTENTS}
        for key in [key for key in keys if suggest(key, CONTENTS).endswith("?")]:
            self.problems.add(keys.pop(key).place, f"no such key.{suggest(key, CONTENTS)}")
        settings = self.reader.record(SceneSettings, keys, self.written[name].place) or SceneSettings()
        self.parents[name] = (settings.extends,) if isinstance(settings.extends, str) else settings.extends
        scene.keep = settings.keep
        scene.background, scene.world_size, scene.gravity = (
            settings.background,
            settings.world_size,
            settings.gravity,
        )

    def _merged(self, name: str) -> SceneDefinition:
        merged = SceneDefinition()
        self._trace(name, (), merged.lineage)
        for part in (self.own[ancestor] for ancestor in merged.lineage):
            merged.background = part.background or merged.background
            merged.world_size = part.world_size or merged.world_size
            merged.gravity = part.gravity or merged.gravity
            merged.keep = merged.keep if part.keep is None else part.keep
            merged.vars |= part.vars
            merged.entities += part.entities
            merged.rules += part.rules
            merged.setups += part.setups
        return merged

    def _trace(self, name: str, chain: tuple[str, ...], lineage: list[str]) -> None:
        """Adds the scene to `lineage` after its ancestors, each of them once."""
        if name in chain or len(chain) > DEEPEST_INHERITANCE:
            cause = f"in a cycle, or past the limit of {DEEPEST_INHERITANCE} levels"
            self.problems.add(self.written[chain[-1]].place / "extends", f"scenes extend each other {cause}.")
        elif name in self.own and name not in lineage:
            for parent in self.parents[name]:
                self._trace(parent, (*chain, name), lineage)
            lineage.append(name)
