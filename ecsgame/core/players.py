"""Which player an entity answers to."""

from dataclasses import dataclass

from ecsgame.core.controls import require_number
from ecsgame.core.input_readers import InputReader
from ecsgame.core.kinds import Count
from ecsgame.core.simulation import Simulation


@dataclass
class PlayerInput:
    """Makes the entity answer only to one `player`, from 1 to 8.

    That goes for every input that its components name, and for input rules that run for its tag.
    """

    player: Count = 1

    def __post_init__(self) -> None:
        require_number("player", self.player)


def input_of(world: Simulation, entity: int) -> InputReader:
    owner = world.try_get(entity, PlayerInput)
    return world.input if owner is None else world.input.player(owner.player)
