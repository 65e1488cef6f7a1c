"""Variables that belong to one entity."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ecsgame.errors import NotFoundError, suggest


@dataclass(init=False)
class Vars:
    """The entity's own variables: `Vars(coins=3)` is read as `vars["coins"]`, or `player.coins` in a file."""

    values: dict[str, Any]

    def __init__(self, /, **values: Any) -> None:
        self.values = values

    def __getitem__(self, name: str) -> Any:
        if name not in self.values:
            raise NotFoundError(f"this entity has no variable {name!r}.{suggest(name, self.values)}")
        return self.values[name]

    def __setitem__(self, name: str, value: Any) -> None:
        self.values[name] = value

    def __contains__(self, name: str) -> bool:
        return name in self.values

    def __iter__(self) -> Iterator[str]:
        return iter(self.values)
