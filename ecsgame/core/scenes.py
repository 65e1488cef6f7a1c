"""Asking for another scene. The game makes the change at the end of the tick."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from ecsgame.core.kinds import Duration
from ecsgame.core.naming import Named, name_of
from ecsgame.errors import InvalidValueError


@dataclass(frozen=True)
class SceneChange:
    kind: Literal["switch", "push", "pop", "restart", "quit", "save_slot", "load_slot", "delete_slot"]
    #: Or the name of a slot.
    scene: str | None = None
    fade: Duration = 0
    carry: tuple[str, ...] = ()
    door: str | None = None
    label: str = ""


class SceneRequests:
    """A `fade` is how long the screen takes to go black and come back."""

    def __init__(self) -> None:
        self.requested: list[SceneChange] = []
        #: The world of the scene that this one is pushed over.
        self.beneath: Any = None
        #: The label of each save slot that is in use, by its name.
        self.slots: Mapping[str, str] = {}

    def switch(
        self,
        scene: Named,
        *,
        fade: Duration = 0,
        carry: Named | Iterable[Named] = (),
        at: Named | None = None,
    ) -> None:
        """Ends every open scene and opens `scene`: afresh, unless it is kept.

        The entities with the tags in `carry` go along, and arrive at the entity there tagged `at`.
        """
        tags = tuple(
            map(name_of, carry if isinstance(carry, Iterable) and not isinstance(carry, str) else [carry])
        )
        if not all(isinstance(tag, str) for tag in tags):
            raise InvalidValueError(f'`carry` takes tags, as in carry="hero", not {carry!r}.')
        if at is not None and not tags:
            raise InvalidValueError("`at` is where something arrives, so it needs a `carry`.")
        self.requested.append(SceneChange("switch", name_of(scene), fade, tags, name_of(at)))

    def push(self, scene: Named, *, fade: Duration = 0) -> None:
        """Opens `scene` over this one, which stays in sight but stands still."""
        self.requested.append(SceneChange("push", name_of(scene), fade))

    def pop(self, *, fade: Duration = 0) -> None:
        """Closes the top scene and resumes the one beneath."""
        self.requested.append(SceneChange("pop", None, fade))

    def restart(self, *, fade: Duration = 0) -> None:
        """Starts the game again, with every variable but the saved ones as it first was."""
        self.requested.append(SceneChange("restart", None, fade))

    def quit(self) -> None:
        self.requested.append(SceneChange("quit"))

    def save_slot(self, slot: str | int, *, label: str = "") -> None:
        """Writes the whole game, as it is at the end of this tick, to a save slot."""
        self.requested.append(SceneChange("save_slot", slot_name(slot), label=label))

    def load_slot(self, slot: str | int, *, fade: Duration = 0) -> None:
        """Goes on from a save slot. Saved variables stay as they are."""
        self.requested.append(SceneChange("load_slot", slot_name(slot), fade))

    def delete_slot(self, slot: str | int) -> None:
        self.requested.append(SceneChange("delete_slot", slot_name(slot)))


def slot_name(slot: object) -> str:
    name = str(int(slot) if isinstance(slot, float) and slot.is_integer() else slot).strip()
    if not (isinstance(slot, str | int | float) and 0 < len(name) <= 100):
        raise InvalidValueError(f"a slot is named by a number or a short text, not {name[:100]!r}.")
    return name
