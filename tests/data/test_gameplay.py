import pytest

from ecsgame import Box, Collider, EcsGameError, Game, Health, Position, Sprite, Text
from ecsgame.features.particles.components import Particles


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "game.toml").write_text(
            f"[game]\nformat = 1\nsize = [800, 600]\n{text}", encoding="utf-8"
        )
        return Game.load(tmp_path)

    return load


def the(game, tag, kind):
    return game.world.get(*game.world.tagged(tag), kind)


def test_damage_ends_in_an_explosion_that_shakes_the_view(load):
    game = load("""
        [vars]
        lost = 0
        [prefab.blast]
        Emitter = { burst = 20, colors = ["gold", [255, 0, 0]], despawn = true }
        [scene.main]
        entity = [{ tags = "rock", Position = { x = 9 }, Health = { points = 4 } }]
        rule = [
          { on = "timer", every = "1 tick", do = [{ damage = "tagged('rock')", amount = 2 }] },
          { on = "damaged", tag = "rock", do = [{ set = "lost", to = "lost + event.amount" }] },
          { on = "damaged", tag = "rock", once = true, do = [{ heal = "rock" }] },
          { on = "died", tag = "rock", do = [{ spawn = "blast", at = "rock" }, { shake = 9 }] },
        ]
    """)
    game.step(2)
    assert the(game, "rock", Health).points == 1
    game.step()
    assert (game.vars["lost"], [cloud.count for _, (cloud,) in game.world.query(Particles)]) == (6, [20])
    assert game.world.view.left != 0


def test_boosts_of_shapes_colours_and_variables_wear_off(load):
    game = load("""
        [vars]
        rate = 1
        [[entity]]
        tags = "bat"
        Sprite = { image = "paddle.png" }
        Collider = { box = [100, 20] }
        [[rule]]
        on = "start"
        tag = "bat"
        do = [
          { boost = "bat.Collider.shape", box = [120, 10], duration = 1 },
          { boost = "bat.Collider.shape", times = [1.5, 1], duration = 2 },
          { boost = "bat.Sprite.tint", to = "'gold'", duration = 1 },
          { boost = "rate", by = 2, duration = 1 },
        ]
    """)
    seen = []
    for _ in range(3):
        seen.append(
            (the(game, "bat", Collider).shape, the(game, "bat", Sprite).tint, repr(game.vars["rate"]))
        )
        game.step(60)
    assert seen == [(Box(180, 10), "gold", "3"), (Box(150, 20), "white", "1"), (Box(100, 20), "white", "1")]


def test_each_entity_of_a_prefab_has_tweens_of_its_own(load):
    game = load("""
        [prefab.star]
        Sprite = { image = "star.png" }
        Position = {}
        Tweens = { items = [{ path = "Sprite.alpha", to = 0 }, { path = "Sprite.tint", to = "'black'" }] }
        [[entity]]
        prefab = "star"
        count = 2
        Tween = { path = "Position.x", to = "100 * (index + 1)", repeat = true }
        [[rule]]
        on = "start"
        tag = "star"
        do = [{ tween = "star.y", by = 10, despawn = true }]
    """)
    game.step(30)
    stars = [(at.x, at.y, it.alpha, it.tint[0]) for _, (at, it) in game.world.query(Position, Sprite)]
    assert stars == [(50, 5, 0.5, 128), (100, 5, 0.5, 128)]


def test_menus_lead_through_scenes_one_press_at_a_time(load):
    game = load("""
        start = "title"
        [vars]
        power = 1
        [scene.title]
        entity = [{ Menu = { title = "Power {power}", items = ["Play", "Quit"] } }]
        rule = [{ on = "play", do = [{ switch = "level", fade = 0.2 }] }]
        [scene.level]
        rule = [
          { on = "start", do = [{ boost = "power", times = 5, duration = 60 }] },
          { on = "input", input = "confirm", do = [{ push = "pause" }] },
        ]
        [scene.pause]
        entity = [{ Menu = { items = { "Give up" = "leave" } } }]
        rule = [{ on = "leave", do = [{ switch = "title" }] }]
    """)
    seen = []
    for _ in range(3):
        game.input.press("confirm")
        game.step(30)
        game.input.release("confirm")
        game.step()
        seen.append((game.scene, game.vars["power"]))
    assert seen == [("level", 5), ("pause", 5), ("title", 1)]


def test_the_camera_and_children_are_in_place_before_the_first_tick(load):
    game = load("""
        world_size = [4000, 600]
        [prefab.label]
        Position = { y = -40 }
        Text = { text = "You" }
        [[entity]]
        Camera = { follow = "hero", smoothing = 1, dead_zone = [100, 100] }
        [[entity]]
        tags = "hero"
        Position = { x = 2000, y = 500 }
        Children = { prefabs = ["label"] }
    """)
    assert (game.world.view.left, game.world.view.top) == (1600, 0)
    assert (the(game, "label", Position), the(game, "label", Text).text) == (Position(2000, 460), "You")


@pytest.mark.parametrize(
    ("component", "message"),
    [
        ('Tween = { path = "Sprite.alpah", to = 0 }', "Did you mean alpha"),
        ('Tween = { path = "x", to = 0 }', "Position.x"),
        ('Tweens = { items = [{ path = "Sprit.alpha", to = 0 }] }', "Did you mean Sprite"),
        ('Tween = { path = "Sprite.alpha" }', "either `to` or `by`"),
        ('Tween = { path = "Sprite.alpha", to = 0, ease = "out_qaud" }', "Did you mean out_quad"),
        ('Menu = { items = { "{scor}" = "go" } }', "no such variable"),
        ('Camera = { limits = "wrold" }', "Did you mean world"),
        ('Children = { prefabs = ["gun"] }', "no such prefab"),
        ("Emitter = { rate = 1, colors = [] }", "at least one"),
        ("Emitter = { rate = 1, sizes = [-1] }", "greater than or equal to 0"),
        ('Chase = { target = "heor" }', "no such tag"),
    ],
)
def test_mistakes_are_refused_at_load_with_their_line(load, component, message):
    with pytest.raises(EcsGameError, match=f"game.toml:5: .*{message}"):
        load(f"[prefab.thing]\n{component}")


def test_everything_at_once_goes_on_alike_after_a_restore(load, tmp_path):
    game = load("""
        [vars]
        heat = 0
        [prefab.gun]
        Position = { y = -20 }
        Aim = { target = "bat", turn_rate = 90 }
        Emitter = { rate = 50 }
        [prefab.bat]
        Position = { x = "random(0, 800)" }
        Sprite = { image = "bat.png" }
        Collider = { circle = 9 }
        Chase = { target = "lift", turn_rate = 100, flip = true }
        Health = { points = 3, invulnerability = 0.3, blink = true }
        Tween = { path = "Sprite.scale", to = 2, yoyo = true, repeat = true }
        [scene.main]
        entity = [
          { tags = "lift", Patrol = { path = [[900, 300]] }, Children = { prefabs = ["gun"] } },
          { Camera = { follow = "lift", smoothing = 0.2, limits = "none" } },
          { tags = "nest", Spawner = { prefab = "bat", every = "25 ticks" } },
          { Menu = { items = ["Play", "Quit"] } },
        ]
        [[scene.main.rule]]
        on = "timer"
        every = 0.25
        do = [
          { damage = "tagged('bat')" },
          { boost = "first('lift').Patrol.speed", times = 1.1, duration = 0.6, stack = true },
          { tween = "heat", by = 1 },
          { boost = "tagged('bat').Collider.shape", times = 1.5, duration = 0.2 },
          { boost = "first('nest').Spawner.every", times = 0.5, duration = 0.2 },
          { tween = "tagged('bat').Sprite.tint", to = "'red'" },
          { shake = 4 },
        ]
    """)
    game.step(100)
    saved = game.snapshot()
    game.save_snapshot(tmp_path / "saved.json")
    expected = [game.step(10) or game.world.digest() for _ in range(10)]
    game.restore(saved)
    assert [game.step(10) or game.world.digest() for _ in range(10)] == expected
    game = Game.load(tmp_path)
    game.load_snapshot(tmp_path / "saved.json")
    assert [game.step(10) or game.world.digest() for _ in range(10)] == expected


@pytest.mark.parametrize("target", ["level", "first('hero').level", "first('hero').Steering.speed"])
@pytest.mark.parametrize(("to", "values"), [("1", [1, 1]), ("8", [8, 8]), ("{} + 1", [9, 6])])
def test_set_replaces_a_boosted_value_unless_it_builds_on_it(write_game, target, to, values):
    folder = write_game(f"""
        vars.level = 5
        prefab.hero = {{ let = {{ level = 5 }}, Steering = {{ speed = 5 }} }}
        entity = [{{ prefab = "hero" }}]
        rule = [
          {{ on = "start", do = {{ boost = "{target}", by = 3, duration = 1 }} }},
          {{ on = "timer", after = 0.2, do = {{ set = "{target}", to = "{to.format(target)}" }} }},
        ]
    """)
    game = Game.load(folder)
    assert [game.step(40) or game.world.language.evaluate(target, None) for _ in range(2)] == values
