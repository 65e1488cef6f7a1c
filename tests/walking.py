"""Small stages for characters to move on."""

from math import radians, tan

from ecsgame import Box, Character, Collider, Polygon, Position, Tags, Velocity, World

GRAVITY = 1800


class Stage:
    """A world whose `hero` is 20 pixels wide and 40 high, unless it is given another shape."""

    def __init__(self, *components, feet=(0, 0), shape=Box(20, 40), gravity=GRAVITY, tick_rate=60, **options):  # noqa: B008
        self.world = World(gravity=(0, gravity), tick_rate=tick_rate)
        self.height = shape.bottom
        place = Position(feet[0], feet[1] - self.height)
        self.hero = self.world.spawn(place, Collider(shape), Character(**options), Tags("hero"), *components)
        self.input = self.world.input

    @property
    def position(self):
        return self.world.get(self.hero, Position)

    @property
    def velocity(self):
        return self.world.get(self.hero, Velocity)

    @property
    def character(self):
        return self.world.get(self.hero, Character)

    @property
    def feet(self):
        return (self.position.x, self.position.y + self.height)

    def block(self, left, top, right, bottom, *components, **options):
        place = Position((left + right) / 2, (top + bottom) / 2)
        return self.world.spawn(place, Collider(Box(right - left, bottom - top), **options), *components)

    def floor(self, *components, **options):
        return self.block(-2000, 0, 2000, 40, *components, **options)

    def ramp(self, foot, run, degrees, **options):
        """Rises from (foot, 0) for `run` pixels to the right, or to the left if that is negative."""
        corners = [(0, 0), (run, -abs(run) * tan(radians(degrees))), (run, 0)]
        return self.world.spawn(Position(foot, 0), Collider(Polygon(corners), **options))

    def run(self, speed, ticks):
        """Holds a sideways speed, and returns the feet and the state after each tick."""
        trail = []
        for _ in range(ticks):
            self.velocity.x = speed
            self.world.step()
            trail.append((*self.feet, self.character.state))
        return trail

    def highest(self, ticks):
        return -min(y for _, y, _ in self.run(0, ticks))

    def heard(self, name):
        events = []
        self.world.on(name, events.append)
        return events
