"""Breakout as a Gymnasium environment, played at random. A timed tick is `count` steps of four frames."""

from random import Random
from typing import Any

from benchmarks.scene import Peer, Scene, Trial, require

FRAME_SKIP = 4
PICTURE = (84, 84)
STATE_OF_PLAY = [
    "first('paddle').x",
    *(f"first('ball').{field}" for field in ("x", "y", "Velocity.x", "Velocity.y")),
    "count('brick')",
    "lives",
]


def random_play(env: Any, count: int) -> Trial:
    random, rewards = Random(0), list[float]()
    env.reset(seed=0)

    def tick() -> None:
        for _ in range(count):
            _, reward, ended, cut_short, _ = env.step(random.randrange(4))
            rewards.append(reward)
            if ended or cut_short:
                env.reset()

    def check(ticks: int) -> None:
        require(len(rewards) == ticks * count and max(rewards) > 0, "no brick was hit")

    return Trial(tick, check)


def ours(count: int, pixels: bool = False) -> Trial:
    from ecsgame.gym import GameEnv

    env = GameEnv(
        "breakout",
        actions=["serve", "left", "right"],
        reward="score",
        observe=None if pixels else STATE_OF_PLAY,
        size=PICTURE if pixels else None,
        frame_skip=FRAME_SKIP,
        scene="play",
        until="lives == 0",
    )
    return random_play(env, count)


def with_ale(count: int, pixels: bool = False) -> Trial:
    from ale_py import AtariEnv
    from gymnasium.wrappers import ResizeObservation

    env = AtariEnv("breakout", obs_type="rgb" if pixels else "ram", frameskip=FRAME_SKIP)
    return random_play(ResizeObservation(env, PICTURE) if pixels else env, count)


STATE = Scene(
    "50 steps of breakout as a Gymnasium environment, observing numbers",
    ours,
    50,
    [Peer("ALE", with_ale, 1, "atari")],
    small=10,
    ticks=60,
)
PIXELS = Scene(
    "50 steps of breakout as a Gymnasium environment, observing 84 x 84 pixels",
    lambda count: ours(count, pixels=True),
    50,
    [Peer("ALE", lambda count: with_ale(count, pixels=True), 0.5, "atari")],
    small=10,
    ticks=60,
)
