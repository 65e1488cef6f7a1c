from random import Random

import pytest
from pytest import approx

from ecsgame import Jumping, Patrol, Steering
from tests.walking import GRAVITY, Stage


def standing(jumping, **options):
    stage = Stage(jumping, **options)
    stage.floor()
    stage.world.step(2)
    return stage


@pytest.mark.parametrize("tick_rate", [30, 60, 144])
def test_a_held_jump_reaches_its_height_once_at_any_tick_rate(tick_rate):
    stage = standing(Jumping(110), tick_rate=tick_rate)
    jumps = stage.heard("jump")
    stage.input.press("key.space")
    trail = stage.run(0, 2 * tick_rate)
    assert -min(y for _, y, _ in trail) == approx(110, abs=0.3)
    assert list(dict.fromkeys(state for _, _, state in trail)) == ["jump", "fall", "idle"]
    assert [event.entity for event in jumps] == [stage.hero]


def height_when_held(ticks, **options):
    stage = standing(Jumping(100, **options))
    stage.input.press("jump")
    before = stage.highest(ticks)
    stage.input.release("jump")
    return max(before, stage.highest(60))


def test_the_longer_it_is_held_the_higher_it_goes():
    heights = [height_when_held(ticks) for ticks in (1, 5, 10, 20)]
    assert heights == sorted(set(heights))
    assert heights[0] == approx(9.75 + (570 * 0.45) ** 2 / (2 * GRAVITY), abs=0.1)
    assert heights[-1] == approx(100, abs=0.1)
    assert height_when_held(1, cut=1) == approx(100, abs=0.1)


@pytest.mark.parametrize(("coyote", "late", "jumps"), [(0.1, 6, 1), (0.1, 7, 0), (0, 1, 0), ("1 tick", 1, 1)])
def test_a_press_counts_for_a_moment_after_the_edge(coyote, late, jumps):
    stage = Stage(Jumping(coyote=coyote))
    stage.block(-50, 0, 0, 40)
    heard = stage.heard("jump")
    while stage.run(120, 1)[0][2] != "fall":
        pass
    stage.run(120, late - 1)
    stage.input.press("jump")
    stage.run(120, 10)
    assert len(heard) == jumps


@pytest.mark.parametrize(("buffer", "early", "jumps"), [(0.1, 6, 1), (0.1, 7, 0), (0, 0, 1), (0, 1, 0)])
def test_a_press_counts_for_a_moment_before_landing(buffer, early, jumps):
    stage = Stage(Jumping(buffer=buffer), feet=(0, -99))
    stage.floor()
    heard = stage.heard("jump")
    stage.world.step(20 - early)
    assert stage.character.grounded == (early == 0)
    stage.input.press("jump")
    stage.world.step(20)
    assert len(heard) == jumps


@pytest.mark.parametrize("air_jumps", [0, 1, 2])
def test_it_jumps_in_the_air_only_as_often_as_allowed(air_jumps):
    stage = standing(Jumping(100, air_jumps=air_jumps, cut=1))
    heard = stage.heard("jump")
    for flight in (1, 2):
        for _ in range(5):
            stage.input.press("jump")
            stage.input.release("jump")
            stage.world.step(3)
        stage.world.step(90)
        assert len(heard) == flight * (1 + air_jumps)


def test_a_bounce_is_neither_cut_short_nor_replaced_by_a_jump():
    stage = standing(Jumping(50))
    stage.velocity.y = -900
    stage.input.press("jump")
    stage.input.release("jump")
    assert stage.highest(90) == approx(225, abs=0.1)
    stage.input.press("jump")
    before = stage.highest(3)
    stage.velocity.y = -900
    stage.input.release("jump")
    assert stage.highest(90) == approx(before + 225, abs=0.1)


def test_a_running_jump_up_a_slope_is_not_lost():
    stage = standing(Jumping(100))
    stage.ramp(20, 600, 45)
    stage.run(400, 10)
    start = stage.feet[1]
    stage.input.press("jump")
    trail = stage.run(400, 18)
    assert {state for _, _, state in trail} == {"jump"}
    assert start - trail[-1][1] >= 99


def play(stage, seed, ticks):
    random = Random(seed)
    for _ in range(ticks):
        if random.random() < 0.3:
            feed = random.choice([stage.input.press, stage.input.release])
            feed(random.choice(["left", "right", "jump", "down"]))
        stage.world.step()
    return stage.world.digest()


def playground():
    stage = standing(Jumping(90, air_jumps=1))
    stage.world.add(stage.hero, Steering(240, axes="x", acceleration=2000))
    stage.ramp(60, 100, 40)
    stage.ramp(-90, -80, 65)
    stage.block(-60, -50, 30, -42, Patrol([(70, -40)], speed=60), one_way=True)
    stage.block(160, -400, 200, 0)
    stage.block(-200, -400, -170, 0)
    stage.world.on_contact(begin=lambda contact: None, between=("hero", "hero"))
    return stage


def test_a_snapshot_goes_on_to_the_same_digest_from_any_tick():
    stage = playground()
    for seed in range(25):
        saved = stage.world.snapshot()
        digest = play(stage, seed, 37)
        stage.world.restore(saved)
        assert play(stage, seed, 37) == digest
    assert play(playground(), 1, 200) == play(playground(), 1, 200) != play(playground(), 2, 200)
