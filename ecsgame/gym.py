"""Any game as a Gymnasium environment. It needs the `gym` extra."""

from collections.abc import Callable, Sequence
from numbers import Real
from operator import index
from pathlib import Path
from random import Random
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from ecsgame.data.blueprint import Blueprint
from ecsgame.data.loader import load_definition
from ecsgame.errors import EcsGameError, InvalidValueError, brief, require_choice
from ecsgame.game.game import Game

__all__ = ["GameEnv"]

#: An expression as in a game file, or a function of the game.
Reading = str | Callable[[Game], Any]
# The usual ones come first, since asking Real is slow.
NUMBERS = (float, int, type(None), Real, np.bool_)
LARGEST = float(np.finfo(np.float32).max)


class GameEnv(gymnasium.Env[NDArray[Any], Any], EzPickle):
    """Action 0 holds nothing down, and action n holds the nth of `actions`: an input, or several.

    It observes the numbers in `observe`, or else the picture at `size`. The reward is how much `reward` grew.
    An episode starts in `scene`, and ends when the game quits or restarts, or `until` is true.
    """

    metadata: dict[str, Any] = {"render_modes": ["rgb_array"]}  # noqa: RUF012

    def __init__(
        self,
        game: str | Path | Blueprint,
        *,
        actions: Sequence[str | Sequence[str]],
        reward: Reading | None = None,
        observe: Sequence[Reading] | Reading | None = None,
        size: tuple[int, int] | None = None,
        frame_skip: int = 1,
        scene: str | None = None,
        until: Reading | None = None,
        render_mode: str | None = None,
    ) -> None:
        options = {"actions": actions, "reward": reward, "observe": observe, "size": size, "scene": scene}
        EzPickle.__init__(self, game, **options, frame_skip=frame_skip, until=until, render_mode=render_mode)
        if observe is not None and size is not None:
            raise InvalidValueError("give `observe` for numbers or `size` for a picture, and not both.")
        if index(frame_skip) < 1:
            raise InvalidValueError(f"frame_skip is the ticks in a step, so at least 1, not {frame_skip}.")
        if render_mode is not None:
            require_choice("render_mode", render_mode, self.metadata["render_modes"])
        self._definition, self._scene = load_definition(game), scene
        self._reward, self._until, self._size, self._frame_skip = reward, until, size, frame_skip
        self._observed = [observe] if isinstance(observe, str) or callable(observe) else observe
        self._start(0)
        self._first = self.game.snapshot() if self._is_untouched_by_chance() else None
        listed = [actions] if isinstance(actions, str) else actions
        self._controls = [frozenset[str](), *map(self._controls_of, listed)]
        self._held, self._score, self._is_over = self._controls[0], self._number(reward), True
        self._number(until)  # so that a wrong name is refused now
        self.render_mode = render_mode
        self.metadata = self.metadata | {"render_fps": self.game.settings.tick_rate / frame_skip}
        self.action_space = Discrete(len(self._controls))
        shape = self._observation().shape
        if observe is None:
            self.observation_space = Box(0, 255, shape, np.uint8)
        else:
            self.observation_space = Box(-LARGEST, LARGEST, shape, np.float32)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        """With a seed, the episode is the run that `Game.load` gives with that seed."""
        super().reset(seed=seed)
        seed = int(self.np_random.integers(2**63)) if seed is None else seed
        if self._first is None:
            self._start(seed)
        else:
            self.game.restore(self._first)
            self.game._reseed(seed)
        self._held, self._score, self._is_over = self._controls[0], self._number(self._reward), False
        return self._observation(), {"scene": self.game.scene}

    def step(self, action: Any) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]:
        if self._is_over:
            raise EcsGameError("no episode is under way. Call reset first.")
        if not 0 <= index(action) < len(self._controls):
            raise InvalidValueError(f"an action is from 0 to {len(self._controls) - 1}, not {action}.")
        game, before, restarts = self.game, self._score, self.game._restarts
        self._hold(self._controls[action])
        # Once for the step, where each tick would otherwise borrow esper and give it back.
        with game.world._store.context.active():
            for _ in range(self._frame_skip):
                game.step()
                # A restart takes the score back, which is no penalty.
                if game._restarts == restarts:
                    self._score = self._number(self._reward)
                if game._restarts != restarts or game.finished or self._read(self._until):
                    self._is_over = True
                    break
        return self._observation(), self._score - before, self._is_over, False, {"scene": game.scene}

    def render(self) -> Any:
        return self._picture(None) if self.render_mode else None

    def _start(self, seed: int) -> None:
        #: The game being played. It has no save, and may be a new one after a reset.
        self.game = Game(self._definition, seed, {}, None, start=self._scene)

    def _is_untouched_by_chance(self) -> bool:
        """Whether every seed starts alike, so that a restore can stand for a new game."""
        return self.game.world.random.getstate() == Random(self.game.seed).getstate()

    def _controls_of(self, action: str | Sequence[str]) -> frozenset[str]:
        names = [action] if isinstance(action, str) else action
        return frozenset(control for name in names for control in self.game.input._controls(name)[:1])

    def _hold(self, controls: frozenset[str]) -> None:
        if controls is self._held:
            return
        for control in sorted(self._held - controls):
            self.game.input.release(control)
        for control in sorted(controls - self._held):
            self.game.input.press(control)
        self._held = controls

    def _read(self, reading: Reading | None) -> Any:
        if isinstance(reading, str):
            return self.game.world.language.current(reading, None)
        return None if reading is None else reading(self.game)

    def _number(self, reading: Reading | None) -> float:
        """What reads an entity that is not there counts as 0."""
        value = self._read(reading)
        if not isinstance(value, NUMBERS):
            raise InvalidValueError(f"{brief(reading)} gives {brief(value)}, where a number is needed.")
        return float(value or 0)

    def _picture(self, size: tuple[int, int] | None) -> NDArray[np.uint8]:
        from ecsgame.hosts.offscreen.screenshot import screenshot_rows  # numbers need no OpenGL

        (width, height), rows = screenshot_rows(self.game, size)
        return np.frombuffer(rows, np.uint8).reshape(height, width, 3)[::-1].copy()

    def _observation(self) -> NDArray[Any]:
        if self._observed is None:
            return self._picture(self._size)
        numbers: list[Any] = []
        for reading in self._observed:
            if isinstance(reading, str):
                numbers.append(self._number(reading))
            else:
                numbers.extend(np.ravel(reading(self.game)))
        return np.array(numbers, np.float32)
