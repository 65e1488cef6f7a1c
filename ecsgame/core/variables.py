"""A game's variables as one scene sees them."""

from collections.abc import Iterator, MutableMapping
from typing import Any

from ecsgame.errors import NotFoundError, suggest


class Variables(MutableMapping[str, Any]):
    """The scene's own variables, over those of the whole game. A new name belongs to the game."""

    def __init__(self) -> None:
        self.game: dict[str, Any] = {}
        self.scene: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        try:
            return self._scope(name)[name]
        except KeyError:
            raise NotFoundError(f"there is no variable {name!r}.{suggest(str(name), self)}") from None

    def __setitem__(self, name: str, value: Any) -> None:
        self._scope(name)[name] = value

    def __delitem__(self, name: str) -> None:
        del self._scope(name)[name]

    def __contains__(self, name: object) -> bool:
        return name in self.scene or name in self.game

    def __iter__(self) -> Iterator[str]:
        return iter(self.game | self.scene)

    def __len__(self) -> int:
        return len(self.game | self.scene)

    def __repr__(self) -> str:
        return repr(self.game | self.scene)

    def _scope(self, name: str) -> dict[str, Any]:
        return self.scene if name in self.scene else self.game
