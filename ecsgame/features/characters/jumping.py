"""Turns presses into jumps."""

from math import copysign, floor, sqrt

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.motion import Velocity
from ecsgame.core.players import input_of
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.features.characters.components import Character, Jumping


class JumpingSystem(System):
    """Sets the upward Velocity of each entity with Jumping, adding a Character if it is missing."""

    stage = "input"
    _awaits = (Jumping,)

    def attach(self, world: Simulation) -> None:
        world.require(Jumping, Character, Velocity)

    def process(self, dt: float) -> None:
        for entity, (jumping, character, velocity) in self.world.query(Jumping, Character, Velocity):
            try:
                gravity = self.world.gravity[1] * character.gravity_scale
                if gravity:
                    self._control(entity, jumping, character, velocity, gravity)
                elif self.world.gravity[1] and jumping.drop and self.world.input.held(jumping.drop):
                    # On a ladder.
                    character.drop()
            except BAD_DATA as error:
                raise fault(entity, "Jumping", error) from None

    def _control(
        self, entity: int, jumping: Jumping, character: Character, velocity: Velocity, gravity: float
    ) -> None:
        controls = input_of(self.world, entity)
        up = -copysign(1.0, gravity)
        rise = velocity.y * up
        self._count_down(jumping, character, rise, controls.pressed(jumping.input))
        if not 0 < rise <= jumping.rise:
            # The jump is over, or a bounce has taken its place.
            jumping.rise = 0.0
        in_air = not jumping.able and controls.pressed(jumping.input)
        if (jumping.able and jumping.willing) or (in_air and jumping.air_jumps_used < jumping.air_jumps):
            jumping.air_jumps_used += in_air
            jumping.able = jumping.willing = 0
            lift = 0.0 if in_air else max(character.carried_y * up, 0.0)
            jumping.rise = sqrt(2 * abs(gravity) * jumping.height) + lift
            velocity.y = jumping.rise * up
            self.world.emit("jump", entity)
        elif jumping.rise and not controls.held(jumping.input):
            velocity.y *= jumping.cut
            jumping.rise = 0.0
        elif jumping.rise:
            jumping.rise = rise
        elif jumping.drop is not None and controls.pressed(jumping.drop):
            character.drop()

    def _count_down(self, jumping: Jumping, character: Character, rise: float, pressed: bool) -> None:
        jumping.able, jumping.willing = max(jumping.able - 1, 0), max(jumping.willing - 1, 0)
        if character.grounded:
            jumping.able, jumping.air_jumps_used = 1 + floor(self.world.ticks(jumping.coyote)), 0
        if rise > 0:
            jumping.able = 0
        if pressed:
            jumping.willing = 1 + floor(self.world.ticks(jumping.buffer))
