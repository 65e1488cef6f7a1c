"""What a plugin's checks and lints can ask of a game's files."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from typing import Any, Literal, Protocol

from ecsgame.core.assets import Assets
from ecsgame.core.fields import Field

# A "variable" is an entity's, and a "field" is a path such as "Sprite.alpha" that play may set.
NameKind = Literal["tag", "event", "prefab", "variable", "field"]


class Entry(Protocol):
    """A component, an action or a rule, as a game file writes it."""

    @property
    def assets(self) -> Assets: ...

    @property
    def component(self) -> Any:
        """The component, or None if it holds an expression and so is not known until it is spawned."""

    @property
    def let(self) -> Mapping[str, Any]:
        """The variables of the component's entity."""

    @property
    def prefabs(self) -> Mapping[str, Mapping[str, Any]]:
        """The variables of every prefab, by its name."""

    def has(self, key: str) -> bool:
        """Whether the field or parameter is written."""

    def constant(self, key: str) -> Any:
        """Its value, or None if it is unwritten or is an expression. A Target gives its path."""

    def field(self, path: str) -> Field:
        """The field at a path such as "Sprite.alpha", or a refusal."""

    def validate(self, annotation: Any, value: Any) -> None:
        """Refuses a value that a field of this type cannot hold."""

    def read(self, annotation: Any, value: Any) -> None:
        """Checks a value as if the game file wrote it for a field of this type, expressions and all."""

    def in_file(self, file: str, line: int) -> "Entry":
        """An entry for a line of a file that this one names, at which its problems are reported."""

    def use(self, kind: NameKind, name: str) -> None:
        """Makes it an error if nothing defines the name."""

    def define(self, kind: NameKind, names: Iterable[str]) -> None:
        """Lets the rest of the game use these names."""

    def gives(self, kind: type[Any], tags: Iterable[str]) -> None:
        """Says that entities with these tags may gain this component."""

    def spawns_anything(self, *, if_set: str | None = None) -> None:
        """Says that it may bring in any prefab, tag or variable: always, or if play sets that field."""

    def at(self, key: str | None = None) -> AbstractContextManager[None]:
        """Reports an EcsGameError from the block at this entry or its key, and carries on after it."""

    def warn(self, message: str, key: str | None = None) -> None: ...


class Outline(Protocol):
    """A loaded game, as far as its files tell. Python may do anything, so it is trusted."""

    def entries(self, of: type[Any] | Callable[..., object] | str) -> list[Entry]:
        """Each use of a component class or an action function, or each rule on an event."""

    def may_change(self, path: str) -> bool:
        """Whether play may add a component of this name to some entity, or set the field at this path."""

    def may_emit(self, event: str) -> bool: ...

    def count(self, entry: Entry) -> int:
        """How many entities may have this component, where 2 stands for any more."""

    def lacks(self, entry: Entry, kind: type[Any]) -> bool:
        """Whether the entity of this component can never have a `kind`."""

    def subjects(self, entry: Entry, kind: type[Any]) -> list[Any]:
        """Each `kind` that this action's entity may have. Empty if they are not known before play."""
