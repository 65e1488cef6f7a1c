"""Runs Door components."""

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.features.doors.components import Door


class DoorSystem(System):
    """Asks for a change of scene when a door is walked into."""

    stage = "late"
    _awaits = (Door,)

    def attach(self, world: Simulation) -> None:
        world.on("scene_enter", lambda event: self._look_afresh())

    def process(self, dt: float) -> None:
        for entity, (door,) in self.world.query(Door):
            try:
                touched = self.world.touching(entity, door.carry)
                if touched and door.clear and not door.locked:
                    self.world.scenes.switch(door.to, fade=door.fade, carry=door.carry, at=door.at)
                    return
                door.clear = door.clear or not touched
            except BAD_DATA as error:
                raise fault(entity, "Door", error) from None

    def _look_afresh(self) -> None:
        for _, (door,) in self.world.query(Door):
            door.clear = False
