"""Learns breakout with NumPy alone, by the cross-entropy method: try policies, and breed from the best."""

import numpy as np

from ecsgame.gym import GameEnv

STEPS = 200
SERVE = 3
SEEN = ["(first('ball').x - first('paddle').x) / 100", "first('ball').Velocity.x / 300"]
env = GameEnv(
    "breakout",
    actions=["left", "right", "serve"],
    observe=SEEN,
    reward="score",
    scene="play",
    until="lives < 4",
    frame_skip=5,
)


def play(choose, seed):
    """The score made with the first ball."""
    env.reset(seed=seed)
    seen, score, *_ = env.step(SERVE)
    for _ in range(STEPS):
        seen, reward, ended, _, _ = env.step(choose(seen))
        score += reward
        if ended:
            break
    return score


def policy(weights):
    return lambda seen: np.argmax(weights @ seen)


def learn(chance, generations=3, tries=24):
    mean, spread = np.zeros((env.action_space.n, len(SEEN))), 1
    for generation in range(generations):
        tried = chance.normal(mean, spread, (tries, *mean.shape))
        scores = np.array([play(policy(weights), generation) for weights in tried])
        best = tried[np.argsort(scores)[-4:]]
        mean, spread = best.mean(axis=0), best.std(axis=0) + 0.1
        print(f"generation {generation + 1}: mean score {scores.mean():.0f}")
    return policy(mean)


if __name__ == "__main__":
    chance = np.random.default_rng(0)
    players = {"random": lambda seen: chance.integers(env.action_space.n), "learnt": learn(chance)}
    for name, choose in players.items():
        print(f"{name}: {np.mean([play(choose, seed) for seed in range(100, 110)]):.0f}")
