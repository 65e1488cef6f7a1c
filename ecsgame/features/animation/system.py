"""Runs Animation components."""

from collections.abc import Callable, Iterable
from typing import Any

import cython

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.motion import Velocity
from ecsgame.core.paths import read_path
from ecsgame.core.pictures import Picture
from ecsgame.core.schedule import COUNTING, System
from ecsgame.core.simulation import Simulation
from ecsgame.core.tables import Table
from ecsgame.features.animation.components import Animation
from ecsgame.features.animation.headings import KEPT_ABOVE, VECTORS, nearest_heading
from ecsgame.features.animation.timeline import make_timeline
from ecsgame.features.health.components import Knockback
from ecsgame.features.sprites.components import Sprite

if not cython.compiled:
    from math import fabs, fmod, sqrt

    from ecsgame.core.motion import get_x, get_y

# Pixels a second. Anything slower keeps the way that it faces.
TURNING_SPEED = cython.declare(cython.double, 1.0)
FASTEST = cython.declare(cython.double, 1e9)
# A game that tweens `fps` asks for a new timeline on every tick.
MOST_TIMELINES = 4096


class AnimationSystem(System):
    """Puts each Animation's current frame on its Sprite."""

    stage = "late"
    _awaits = (Animation,)

    def attach(self, world: Simulation) -> None:
        self._animated = world.table((Animation, Sprite), optional=(Velocity, Knockback))
        self._kept = Player(world)
        world.when_added(Animation, self._start)

    def extra_stages(self) -> Iterable[tuple[str, Callable[[float], None]]]:
        return [(COUNTING, self._count)]

    def process(self, dt: float) -> None:
        self._player().play_all(self._animated)

    def _count(self, dt: float) -> None:
        self._player().count_all(self._animated)

    def _start(self, entity: int, animation: Animation) -> None:
        if not self.world.has(entity, Sprite):
            self.world.add(entity, Sprite(""))
        try:
            self._player().play(entity, animation, self.world.get(entity, Sprite), None)
        except BAD_DATA as error:
            raise fault(entity, "Animation", error) from None

    def _player(self) -> Any:
        if self._kept.assets is not self.world.assets:
            self._kept = Player(self.world)
        return self._kept


def take_up_clip(animation: Animation) -> cython.int:
    """Starts a `clip` that has been set. A `then` that was meant for the clip before is dropped."""
    if animation.clip is not animation.playing and animation.clip != animation.playing:
        animation.play(animation.clip, then=animation.then if animation.then_is_new else None)
    if animation.then_is_new:
        animation.then_is_new = False
    return 0


def face(animation: Animation, sprite: Sprite, x: float, y: float) -> cython.int:
    """Turns it toward its velocity."""
    ahead_x: float
    ahead_y: float
    if animation.headings is None:
        if animation.faces is not None and fabs(x) > TURNING_SPEED:
            sprite.flip_x = (x > 0.0) != (animation.faces == "right")
        return 0
    speed: float = sqrt(x * x + y * y)
    if speed > TURNING_SPEED:
        ahead_x, ahead_y = VECTORS.get(animation.heading, (0.0, 0.0))
        least: float = KEPT_ABOVE.get(animation.headings, 2.0)
        if ahead_x * x + ahead_y * y < least * speed:
            animation.heading = nearest_heading(animation.headings, x, y)
    return 0


class Cue:
    """A timeline with the objects that chose it. Comparing those is far quicker than a look-up."""

    def __init__(self, animation: Animation, listed: Any, timeline: Any) -> None:
        self.sheet, self.clip, self.listed = animation.sheet, animation.clip, listed
        self.grid, self.margin, self.spacing = animation.grid, animation.margin, animation.spacing
        self.fps, self.direction = animation.fps, animation.direction
        self.headings, self.heading, self.flipped = animation.headings, animation.heading, timeline.flipped
        self.clips = animation.clips
        self.pictures, self.ends = timeline.pictures, timeline.ends
        self.rate: float = timeline.rate
        self.cycle: float = timeline.ends[len(timeline.ends) - 1]
        self.once: float = timeline.once
        self.length: float = timeline.length
        self.index = 0

    def fits(self, animation: Animation) -> bool:
        return (
            self.sheet is animation.sheet
            and self.clip is animation.clip
            and self.grid is animation.grid
            and self.margin is animation.margin
            and self.spacing is animation.spacing
            and self.fps is animation.fps
            and self.direction is animation.direction
            and self.headings is animation.headings
            and (
                self.headings is None or (self.heading is animation.heading and self.clips is animation.clips)
            )
            and (self.clip is None or self.listed is animation.clips.get(self.clip))
        )

    def show(self, animation: Animation, sprite: Sprite, time: float) -> cython.int:
        """Finds the picture for `time`, starting from the one that showed last."""
        time = fmod(time, self.cycle)
        if self.index and time < self.ends[self.index - 1]:
            self.index = 0
        while time >= self.ends[self.index]:
            self.index += 1
        animation.frame, sprite.image, sprite.frame = self.pictures[self.index]
        if self.headings is not None:
            sprite.flip_x = self.flipped
        return 0


class Player:
    def __init__(self, world: Any) -> None:
        self.world = world
        self.assets = world.assets
        self.tick_rate: float = world.tick_rate
        self.timelines: dict[Any, Any] = {}
        # By row of the table. Rows move, so a cue is only ever a guess that `fits` confirms.
        self.cues: list[Any] = []

    def count_all(self, table: Table) -> Any:
        row: cython.Py_ssize_t = 0
        table.settle()
        animations: list[Any] = table.columns[0]
        try:
            for row in range(len(animations)):
                animation: Animation = animations[row]
                if animation is not None:
                    take_up_clip(animation)
                    if not animation.finished and 0.0 <= animation.speed < FASTEST:
                        animation.elapsed += animation.speed
        except BAD_DATA as error:
            raise fault(table.ids[row], "Animation", error) from None

    def play_all(self, table: Table) -> Any:
        row: cython.Py_ssize_t = 0
        table.settle()
        animations: list[Any] = table.columns[0]
        sprites: list[Any] = table.columns[1]
        velocities: list[Any] = table.columns[2]
        blows: list[Any] = table.columns[3]
        del self.cues[len(animations) :]
        self.cues.extend([None] * (len(animations) - len(self.cues)))
        try:
            for row in range(len(animations)):
                animation: Animation = animations[row]
                if animation is None:
                    continue
                sprite: Sprite = sprites[row]
                turns: cython.bint = animation.faces is not None or animation.headings is not None
                if turns and velocities[row] is not None and blows[row] is None:
                    velocity: Velocity = velocities[row]
                    face(animation, sprite, get_x(velocity), get_y(velocity))
                if animation.follow is not None and animation.then is None:
                    animation.clip = read_path(self.world, table.ids[row], animation.follow)
                self.cues[row] = self.play(table.ids[row], animation, sprite, self.cues[row])
        except BAD_DATA as error:
            raise fault(table.ids[row], "Animation", error) from None

    def play(self, entity: Any, animation: Animation, sprite: Sprite, cue: "Cue | None") -> Cue:
        take_up_clip(animation)
        if cue is None or not cue.fits(animation):
            cue = self._cue(animation)
        if animation.finished:
            return cue
        if not (0.0 <= animation.speed < FASTEST and 0.0 <= animation.elapsed < 1e18):
            raise ValueError("speed and elapsed must be finite, and not negative. To go back, set direction")
        time: float = animation.elapsed * cue.rate / self.tick_rate
        length: float = cue.length
        if animation.then is not None or animation.despawn or animation.loop is False:
            length = cue.once
        elif animation.loop:
            length = 0.0
        if length == 0.0 or time < length:
            cue.show(animation, sprite, time)
            return cue
        cue.show(animation, sprite, length - 0.5)
        animation.finished = True
        self.world.emit(animation.event, entity, clip=animation.clip)
        if animation.then is not None:
            animation.play(animation.then)
            return self.play(entity, animation, sprite, None)
        if animation.despawn:
            self.world.despawn(entity)
        return cue

    def _cue(self, animation: Animation) -> Cue:
        listed = animation.clips.get(animation.clip)  # type: ignore[arg-type]
        grid = animation.grid and (*animation.grid, animation.margin, animation.spacing)
        frames: Any = None if listed is None else tuple(listed)
        if animation.headings is not None:
            frames = (animation.headings, animation.heading, repr(animation.clips))
        key = (animation.sheet, grid, animation.clip, frames, animation.fps, animation.direction)
        if key not in self.timelines:
            if len(self.timelines) >= MOST_TIMELINES:
                self.timelines.clear()
            timeline = make_timeline(self.assets, animation, animation.clip)
            if isinstance(animation.sheet, Picture):  # which a timeline would keep in memory
                return Cue(animation, listed, timeline)
            self.timelines[key] = timeline
        return Cue(animation, listed, self.timelines[key])
