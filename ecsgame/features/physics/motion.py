"""How one entity moves during the tick that is being solved."""

import cython  # noqa: F401 - marks the module to be compiled


class Motion:
    """A straight path: `time` seconds into the tick, the centre of mass has moved `shift + travel * time`.

    An impact changes the velocity and shifts the start of the path to match, as if the body had always
    been on its new course. The path is true from `clock` on, when it had moved by `bend`. The angle
    likewise grows by `turn + spin * time`, in radians.

    `arm` leads from the Position to the centre of mass, `pull` is the size of the acceleration, and
    `seen` is what the components last held, so that a listener's writes can be told from ours. A
    `squeezed` body is sunk deep in something. `leaving` is the id of a ball that it has just rebounded from.
    """

    def __init__(self) -> None:
        self.acceleration_x = self.acceleration_y = self.pull = 0.0
        self.inverse_mass = self.inverse_inertia = self.arm_x = self.arm_y = 0.0
        self.seen_x = self.seen_y = self.seen_spin = 0.0
        self.start(0.0, 0.0, 0.0, 0.0)

    def start(self, x: float, y: float, spin: float, dt: float) -> None:
        self.velocity_x, self.velocity_y, self.spin = x, y, spin
        self.travel_x = x + self.acceleration_x * dt / 2
        self.travel_y = y + self.acceleration_y * dt / 2
        self.shift_x = self.shift_y = self.turn = self.clock = self.bend_x = self.bend_y = 0.0
        self.deflections = self.leaving = 0
        self.slot = 0
        self.squeezed = False

    def deflect(self, x: float, y: float, spin: float, time: float) -> None:
        """Adds to the velocity from `time` on."""
        self.bend_x = self.shift_x + self.travel_x * time
        self.bend_y = self.shift_y + self.travel_y * time
        self.velocity_x += x
        self.velocity_y += y
        self.spin += spin
        self.travel_x += x
        self.travel_y += y
        self.shift_x -= x * time
        self.shift_y -= y * time
        self.turn -= spin * time
        self.clock, self.leaving = time, 0
        self.deflections += 1

    def coast(self, dt: float) -> None:
        """Follows the path to the end of the tick, leaving the whole move in `shift` and `turn`."""
        self.shift_x += self.travel_x * dt
        self.shift_y += self.travel_y * dt
        self.turn += self.spin * dt
        gain_x, gain_y = self.acceleration_x * dt, self.acceleration_y * dt
        # Adding nothing would turn -0.0 into 0.0, which a steady flight leaves as it is.
        if gain_x != 0 or gain_y != 0:
            self.velocity_x += gain_x
            self.velocity_y += gain_y
