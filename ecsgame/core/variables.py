"""A game's variables as one scene sees them."""

from collections.abc import Callable, Iterator, MutableMapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Protocol

from ecsgame.core.scalars import Traced, plain, traced
from ecsgame.errors import NotFoundError, suggest


class Modifier(Protocol):
    """Changes values for a while, as a power-up does."""

    def modifies(self, name: str) -> bool:
        """Whether it is changing this variable now."""

    def unmodified(self, name: str, value: Any) -> Any:
        """What a variable that it modifies, and that holds `value`, would hold without it."""

    def release(self, entity: int | None, path: str) -> None:
        """Leaves a variable or a field alone from now on, since the game has given it a new value."""


class Variables(MutableMapping[str, Any]):
    """The scene's own variables, over those of the whole game. A new name belongs to the game."""

    def __init__(self) -> None:
        self.game: dict[str, Any] = {}
        self.scene: dict[str, Any] = {}
        self.modifiers: list[Modifier] = []
        #: Those of the scene that this one is pushed over, whose modifiers still hold.
        self.beneath: Variables | None = None
        #: Encloses the restoring of a snapshot, so that a save can tell that from play.
        self.restoring: Callable[[], AbstractContextManager[None]] = nullcontext

    def __getitem__(self, name: str) -> Any:
        value = self.read(name)
        return traced(value, frozenset([name])) if self._modifiers_of(name) else value

    def __setitem__(self, name: str, value: Any) -> None:
        """A number that was not worked out from the variable itself replaces its modifiers too."""
        if isinstance(value, Traced):
            is_new, value = name not in value.sources, plain(value)
        else:
            is_new = True
        if is_new and self._modifiers_of(name) and _is_another_number(value, self._scope(name).get(name)):
            self.release(None, name)
        self.write(name, value)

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

    def get(self, name: str, default: Any = None) -> Any:
        # Mapping's own would work out a suggestion for each name that is missing.
        return self[name] if name in self else default  # noqa: SIM401

    def read(self, name: str) -> Any:
        """The value exactly as it is held."""
        try:
            return self.scene[name] if name in self.scene else self.game[name]
        except KeyError:
            raise NotFoundError(f"there is no variable {name!r}.{suggest(str(name), self)}") from None

    def write(self, name: str, value: Any) -> None:
        """Changes the value, and leaves its modifiers in force."""
        self._scope(name)[name] = value

    def release(self, entity: int | None, path: str) -> None:
        """Ends every modifier's hold on a variable, or on a value of an entity."""
        for modifier in self._modifiers_of(path) if entity is None else self.modifiers:
            modifier.release(entity, path)

    def lasting(self, name: str) -> Any:
        """A variable of the game as it will be once every modifier has worn off."""
        value = self.game[name]
        for modifier in self._game_modifiers_of(name):
            value = modifier.unmodified(name, value)
        return value

    def _scope(self, name: str) -> dict[str, Any]:
        return self.scene if name in self.scene else self.game

    def _modifiers_of(self, name: str) -> list[Modifier]:
        if name in self.scene:
            return [it for it in self.modifiers if it.modifies(name)]
        return self._game_modifiers_of(name)

    def _game_modifiers_of(self, name: str) -> list[Modifier]:
        """The latest first."""
        own = [] if name in self.scene else [it for it in self.modifiers if it.modifies(name)]
        return own if self.beneath is None else own + self.beneath._game_modifiers_of(name)


def _is_another_number(value: Any, old: Any) -> bool:
    return isinstance(plain(value), int | float) and not isinstance(value, bool) and value != old
