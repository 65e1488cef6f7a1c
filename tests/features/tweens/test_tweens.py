from itertools import pairwise

import pytest

from ecsgame import EcsGameError, Game, Position, Spawner, Sprite, Text, Tween, Tweens, Velocity, World, tween
from ecsgame.features.tweens.easing import EASES, eased
from ecsgame.systems import TweenSystem


@pytest.fixture
def world():
    return World(systems=[TweenSystem()])


def xs(world, entity, ticks):
    return [world.step() or world.get(entity, Position).x for _ in range(ticks)]


@pytest.mark.parametrize("ease", EASES)
def test_every_ease_runs_from_zero_to_one_without_a_jump(ease):
    curve = [eased(ease, step / 1000) for step in range(1001)]
    assert (curve[0], curve[-1]) == (0, 1)
    assert max(abs(b - a) for a, b in pairwise(curve)) < 0.02


def test_eases_have_their_customary_values():
    assert [eased(ease, 0.25) for ease in ("in_quad", "out_quad", "in_out_quad")] == [0.0625, 0.4375, 0.125]
    assert eased("out_bounce", 1 / 2.75) == pytest.approx(1)
    assert eased("out_bounce", 1.5 / 2.75) == pytest.approx(0.75)
    assert max(eased("out_back", step / 100) for step in range(100)) == pytest.approx(1.1, abs=1e-3)


def test_it_waits_plays_and_ends_with_its_event(world):
    ends = []
    world.on("there", lambda event: ends.append((world.tick, event.entity)))
    dot = world.spawn(
        Position(), Tween("Position.x", to=8, duration="4 ticks", delay="2 ticks", event="there")
    )
    assert xs(world, dot, 7) == [0, 0, 2, 4, 6, 8, 8]
    assert ends == [(6, dot)]
    assert not world.has(dot, Tween)


def test_repeat_and_yoyo(world):
    twice = world.spawn(Position(), Tween("Position.x", to=2, duration="2 ticks", repeat=1, yoyo=True))
    assert xs(world, twice, 10) == [1, 2, 1, 0, 1, 2, 1, 0, 0, 0]
    endless = world.spawn(Position(), Tween("Position.x", by=2, duration="2 ticks", repeat=True))
    assert xs(world, endless, 6) == [1, 2, 1, 2, 1, 2]


def test_several_at_once_on_numbers_pairs_and_colours(world):
    label = world.spawn(
        Sprite("star.png", tint="black"),
        Spawner("shot", 1),
        Tween("Sprite.alpha", to=0, despawn=True),
        Tweens([Tween("Sprite.tint", to="red"), Tween("Spawner.offset", to=(10, -20))]),
    )
    tween(world, label, "Spawner.burst", to=5)
    world.step(30)
    sprite, spawner = world.get(label, Sprite), world.get(label, Spawner)
    assert (sprite.alpha, sprite.tint, spawner.offset) == (0.5, (128, 0, 0, 255), (5, -10))
    assert repr(spawner.burst) == "3"
    world.step(30)
    assert not world.alive(label)


def test_an_overshoot_stays_within_what_the_field_allows(world):
    label = world.spawn(Text("hi"), Tween("Text.alpha", start=0, to=1, ease="out_elastic"))
    assert max(world.step() or world.get(label, Text).alpha for _ in range(60)) == 1


def test_a_relative_tween_adds_to_other_movement():
    world = World()
    coin = world.spawn(Position(), Velocity(60, 0), Tween("Position.x", by=100, ease="in_quad"))
    world.step(60)
    assert world.get(coin, Position).x == pytest.approx(160)


def test_a_pulse_set_off_again_comes_back_to_rest(world):
    star = world.spawn(Sprite("star.png"))
    for _ in range(5):
        tween(world, star, "Sprite.scale", to=2, duration=0.2, yoyo=True)
        world.step(7)
    assert len(world.get(star, Tweens).items) == 1
    world.step(30)
    assert world.get(star, Sprite).scale == 1


def test_delays_make_a_sequence(world):
    dot = world.spawn(Position())
    tween(world, dot, "Position.x", to=2, duration="2 ticks")
    tween(world, dot, "Position.x", to=-2, duration="2 ticks", delay="2 ticks")
    assert xs(world, dot, 4) == [1, 2, 0, -2]


def test_a_variable_is_tweened_and_rewound(world):
    world.vars["score"] = 0
    tween(world, None, "score", to=600)
    world.step(10)
    saved = world.snapshot()
    world.step(60)
    world.restore(saved)
    world.step(20)
    assert world.vars["score"] == 300


def test_a_variable_reaches_its_goal_when_the_scene_ends(world):
    world.vars.update(score=0, glow=1)
    tween(world, None, "score", by=600)
    tween(world, None, "glow", to=9, yoyo=True, repeat=True)
    world.step(10)
    world.emit("end")
    assert dict(world.vars) == {"score": 600, "glow": 1}


@pytest.mark.parametrize(
    ("path", "to", "message"),
    [
        ("Sprite.alpah", 0, "Did you mean alpha"),
        ("Sprite.image", 0, "needs a number"),
        ("Sprite.alpha", (1, 2), "must be one number"),
        ("Sprite.alpha", float("nan"), "finite"),
        ("Figure.alpha", 0, "has no Figure"),
    ],
)
def test_a_wrong_tween_is_named_and_the_world_goes_on(world, path, to, message):
    world.spawn(Sprite("star.png"), Tween(path, to=to))
    with pytest.raises(EcsGameError, match=f"entity 1.*{message}"):
        world.step()
    world.step()


def test_a_whole_position_goes_to_a_point_or_to_another_position(world):
    one, other = world.spawn(Position(), Tween("Position", by=(8, -4))), world.spawn(Position(10, 0))
    tween(world, other, "Position", to=Position(20, 40))
    world.step(30)
    assert (world.get(one, Position), world.get(other, Position)) == (Position(4, -2), Position(15, 20))
    world.remove(one, Position)
    world.step(30)
    assert world.get(other, Position) == Position(20, 40) and not world.has(one, Tween)


def test_rules_set_and_tween_whole_points_and_a_tweened_floor_carries(tmp_path):
    (tmp_path / "game.toml").write_text("""
        game = { format = 1, gravity = [0, 1000] }
        entity = [
          { tags = ["lift"], Position = { x = 100, y = 200 }, Collider = { box = [80, 20] } },
          { tags = ["hero"], Velocity = { x = 99 }, Collider = { box = [20, 20] }, Character = {} },
          { tags = ["bat"], Position = {}, Tween = { path = "Position", to = [3, 4] } },
        ]
        [[rule]]
        on = "start"
        do = [
          { set = "first('hero').Position", to = "[100, 180]" },
          { set = "first('hero').Velocity", to = [0, 0] },
          { tween = "first('lift').Position", to = "[160, 170]", delay = 0.1 },
        ]
    """)
    world = Game.load(tmp_path).world
    world.step(70)
    lift, hero, bat = (tuple(world.get(*world.tagged(tag), Position)) for tag in ("lift", "hero", "bat"))
    assert (lift, bat) == ((160, 170), (3, 4))
    assert hero == pytest.approx((160, 150), abs=1)
