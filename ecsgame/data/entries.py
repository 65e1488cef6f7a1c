"""What a plugin's checks see of a component, an action or a rule in a game file."""

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any

from ecsgame.core.assets import Assets
from ecsgame.core.checks import NameKind
from ecsgame.core.fields import Field, fields_of
from ecsgame.core.kinds import Kind
from ecsgame.data.documents import Item
from ecsgame.data.names import MEMBER
from ecsgame.data.problems import Place, Problems, line_of
from ecsgame.data.reading import Reader
from ecsgame.data.shapes import SHAPE_KEYS
from ecsgame.data.values import is_fixed, sample
from ecsgame.errors import InvalidValueError, suggest


@dataclass(eq=False)
class FileEntry:
    """`written` holds its keys as they are in the file, and `values` what was read for each field."""

    reader: Reader
    place: Place
    written: Mapping[str, Item]
    values: Mapping[str, Any]
    problems: Problems
    warnings: Problems
    component: Any = None

    @property
    def assets(self) -> Assets:
        return self.reader.meanings.assets

    @property
    def let(self) -> Mapping[str, Any]:
        return self.reader.own

    @property
    def prefabs(self) -> Mapping[str, Mapping[str, Any]]:
        return self.reader.names.lets

    def has(self, key: str) -> bool:
        return key in self.written or (key == "shape" and not SHAPE_KEYS.keys().isdisjoint(self.written))

    def constant(self, key: str) -> Any:
        value = self.values.get(key)
        return sample(value) if is_fixed(value) else None

    def field(self, path: str) -> Field:
        owner, _, name = self.reader.names.spell_path(path).partition(".")
        components = self.reader.names.registry.components
        if owner not in components:
            raise InvalidValueError(f"no such component: {owner!r}.{suggest(owner, components)}")
        fields = fields_of(components[owner])
        if not name:
            raise InvalidValueError('a path names a component and its field, as in "Position.x".')
        if name not in fields:
            raise InvalidValueError(f"{owner} has no field {name!r}.{suggest(name, fields)}")
        return fields[name]

    def validate(self, annotation: Any, value: Any) -> None:
        self.reader.check_for(annotation)(value)

    def read(self, annotation: Any, value: Any) -> None:
        self.reader.read(annotation, Item(value, self.place))

    def in_file(self, file: str, line: int) -> "FileEntry":
        reader = self.reader.within(["self", *self.reader.own], self.reader.own)
        return replace(self, reader=reader, place=line_of(file, line), written={}, values={})

    def use(self, kind: NameKind, name: str) -> None:
        if kind == "field" or (kind == "variable" and name in self.reader.names.registry.components):
            self.field(name)
        else:
            self.reader.names.use(MEMBER if kind == "variable" else kind, name, self.place)

    def define(self, kind: NameKind, names: Iterable[str]) -> None:
        known, names = self.reader.names, list(names)
        if kind == "field":
            known.changed.update(map(known.spell_path, names))
            return
        known.defined[MEMBER if kind == "variable" else kind].update(names)
        if kind == Kind.TAG.value:
            known.given_tags.update(names)

    def gives(self, kind: type[Any], tags: Iterable[str]) -> None:
        self.reader.names.given[kind.__name__].update(tags)

    def spawns_anything(self, *, if_set: str | None = None) -> None:
        if if_set is None:
            self.reader.names.open_ended = True
        else:
            self.reader.names.open_ended_if_set.add(if_set)

    def at(self, key: str | None = None) -> AbstractContextManager[None]:
        return self.problems.at(self._place_of(key))

    def warn(self, message: str, key: str | None = None) -> None:
        self.warnings.add(self._place_of(key), f"warning: {message}")

    def _place_of(self, key: str | None) -> Place:
        return self.written[key].place if key and key in self.written else self.place
