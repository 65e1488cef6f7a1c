"""Types for an action's parameters, beyond those that a component's fields can have."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from ecsgame.core.paths import read_path, write_path
from ecsgame.core.simulation import Simulation

# A table of components as in a prefab, and the class of one by its name.
Components = Annotated[list[Any], "components"]
ComponentType = Annotated[type[Any], "component type"]


@dataclass(frozen=True)
class Target:
    """An action's parameter of this type is written "score", "ball.lives" or "ball.Velocity.x".

    `entity` is None for a variable of the game or scene. `path` is what follows the entity.
    """

    world: Simulation
    entity: int | None
    path: str
    #: Returns a value as the field's type, or refuses it.
    check: Callable[[Any], Any]
    #: Whether the action's new value is worked out from the old one, as "score + 1" is.
    relative: bool

    def get(self) -> Any:
        return (
            self.world.vars.read(self.path)
            if self.entity is None
            else read_path(self.world, self.entity, self.path)
        )

    def set(self, value: Any) -> None:
        if self.entity is None:
            self.get()
            self.world.vars.write(self.path, self.check(value))
        else:
            write_path(self.world, self.entity, self.path, self.check(value))
        if not self.relative:
            self.world.vars.release(self.entity, self.path)
