"""Runs Animation components."""

from bisect import bisect_left, bisect_right
from typing import Any

from ecsgame.components.animation import Animation
from ecsgame.components.drawing import Sprite
from ecsgame.components.motion import Velocity
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.errors import EcsGameError
from ecsgame.systems.faults import BAD_DATA, fault
from ecsgame.systems.reels import Reel, make_reel

# Pixels a second. Anything slower keeps the way that it faces.
TURNING_SPEED = 1.0
# A game that tweens `fps` asks for a new reel on every tick.
MOST_REELS = 4096


class AnimationSystem(System):
    """Puts each Animation's current frame on its Sprite."""

    stage = "late"

    def attach(self, world: Simulation) -> None:
        self._reels: dict[tuple[Any, ...], Reel] = {}
        self._assets = world.assets
        world.when_added(Animation, self._start)

    def process(self, dt: float) -> None:
        if self._assets is not self.world.assets:
            self._reels, self._assets = {}, self.world.assets
        for entity, (animation, sprite) in self.world.query(Animation, Sprite):
            self._run(entity, animation, sprite, animation.speed)

    def _start(self, entity: int, animation: Animation) -> None:
        if not self.world.has(entity, Sprite):
            self.world.add(entity, Sprite(""))
        self._run(entity, animation, self.world.get(entity, Sprite), 0)

    def _run(self, entity: int, animation: Animation, sprite: Sprite, ticks: float) -> None:
        try:
            if animation.clip != animation.playing:
                animation.play(animation.clip, then=animation.then)
            if not animation.finished:
                self._advance(entity, animation, sprite, ticks)
            if animation.faces:
                velocity = self.world.try_get(entity, Velocity)
                if velocity is not None and abs(velocity.x) > TURNING_SPEED:
                    sprite.flip_x = (velocity.x > 0) != (animation.faces == "right")
        except (EcsGameError, *BAD_DATA) as error:
            raise fault(entity, "Animation", error) from None

    def _advance(self, entity: int, animation: Animation, sprite: Sprite, ticks: float) -> None:
        if not 0 <= ticks < 1e9:
            raise ValueError(f"speed cannot be {ticks}. To play backward, set direction")
        reel = self._reel(animation)
        animation.elapsed += ticks
        time = animation.elapsed * reel.rate / self.world.tick_rate
        if animation.then is not None or animation.despawn or animation.loop is False:
            length: int | None = reel.once
        else:
            length = None if animation.loop else reel.length
        if length is None or time < length:
            index = bisect_right(reel.ends, time % reel.ends[-1])
            animation.frame, sprite.image, sprite.frame = reel.pictures[index]
            return
        last = bisect_left(reel.ends, length % reel.ends[-1] or length, hi=len(reel.ends) - 1)
        animation.frame, sprite.image, sprite.frame = reel.pictures[last]
        self._end(entity, animation, sprite)

    def _end(self, entity: int, animation: Animation, sprite: Sprite) -> None:
        animation.finished = True
        self.world.emit(animation.event, entity, clip=animation.clip)
        if animation.then is not None:
            animation.play(animation.then)
            self._advance(entity, animation, sprite, 0)
        elif animation.despawn:
            self.world.despawn(entity)

    def _reel(self, it: Animation) -> Reel:
        listed = tuple(it.clips[it.clip]) if it.clip in it.clips else None
        grid = it.grid and (*it.grid, it.margin, it.spacing)
        key = (it.sheet, grid, it.clip, listed, it.fps, it.direction)
        reel = self._reels.get(key)
        if reel is None:
            if len(self._reels) >= MOST_REELS:
                self._reels.clear()
            reel = self._reels[key] = make_reel(self.world.assets, it, it.clip)
        return reel
