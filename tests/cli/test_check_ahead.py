"""`ecsgame check` finds what would fail later or never happen, and spares what play can put right."""

import pytest

from ecsgame import EcsGameError
from tests.level_files import object_layer, write_aseprite, write_tiles, write_tmj

HERO = """
    [[entity]]
    tags = "p"
    Position = {}
    Bounds = {}
    Animation = { sheet = "hero.json" }
"""
WALLS = """
    prefab.wall.Figure = {}
    entity = [
      { Tilemap = { rows = "#", legend."#" = "wall", solid = ["wall"] } },
      { tags = "p", Collider.circle = 1 },
    ]
"""
APART = """
    prefab.p.Collider.circle = 1
    entity = [{ tags = "q", Collider.circle = 1 }]
    rule = [{ on = "contact", between = ["p", "q"], do = [] }]
"""


def doing(actions):
    return f'rule = [{{ on = "input", input = "jump", tag = "p", do = [{actions}] }}]\n{HERO}'


def rule_on(event, more=""):
    return f'rule = [{{ on = "{event}", tag = "p", do = [] }}, {more}]\n'


@pytest.mark.parametrize(
    ("action", "problem"),
    [
        ("""set = "p.Sprite.image", to = "'stra.png'" """, ".to: there is no file 'stra.png'"),
        ("""set = "p.Sprite.tint", to = "'glod'" """, ".to: 'glod' is not a colour"),
        ("""set = "p.Bounds.mode", to = "'warp'" """, ".to: cannot be 'warp'"),
        ("""set = "p.x", to = "'a'" """, ".to: expected a number"),
        ('set = "p.Sprite.alpha", to = 5', ".to: should be less than or equal to 1"),
        ('boost = "p.Sprite.alpha", to = 5, duration = 1', ".to: should be less than or equal to 1"),
        ("""tween = "p.Sprite.tint", to = "'glod'" """, ".to: 'glod' is not a colour"),
        ('tween = "p.x", to = 1, start = true', ".start: a tween of x needs numbers"),
        ('tween = "p.Sprite.image", to = 1', ": image is not a number"),
        ('tween = "p.x"', ": a tween needs exactly one of to, by"),
        ('boost = "p.x", duration = 1, by = 1, times = 2', ": a boost needs exactly one of"),
        ('reset = "Sprite", of = "p"', ": a Sprite cannot be reset"),
        ('animate = "p", clip = "runn"', ": hero.json has no clip 'runn'"),
        ('animate = "p", clip = "run", then = "idel"', ": hero.json has no clip 'idel'"),
        ('damage = "p"', ": no p has the Health that damage needs"),
        ("pop = true", ": nothing pushes the scene main"),
    ],
)
def test_an_action_that_is_always_wrong(ecsgame, write_game, action, problem):
    result = ecsgame("check", write_game(doing(f"{{ {action} }}")))
    assert result.status == 2
    assert result.err.startswith(f"demo/game.toml:1: rule[0].do[0]{problem}")


def test_a_clip_that_is_missing_during_play_names_its_rule(load):
    with pytest.raises(EcsGameError, match=r"game.toml:1: rule\[0\].do: hero.json has no clip 'runn'"):
        load(f'rule = [{{ on = "start", tag = "p", do = {{ animate = "p", clip = "runn" }} }}]\n{HERO}')


@pytest.mark.parametrize(
    ("component", "problem"),
    [
        ('Figure.fill = "red"', "Figure: it has no shape"),
        ('Text = { text = "a", font = "junk.wav" }', "not a scalable font"),
        ('Text = { text = "[color=glod]a", markup = true }', "Did you mean gold"),
        ('Text = { text = "[icon=haert.png]", markup = true }', "Did you mean heart.png"),
        ('Sprite = { image = "star.png", frame = { x = 9, y = 0, width = 99, height = 1 } }', "not within"),
        ('Sprite.image = "tiles.png"', "tiles.png: not a whole"),
        ('Animation.sheet = "hero.json"', "tiles.png: not a whole"),
        ('Tilemap.file = "level.tmj"', "tiles.png: not a whole"),
    ],
)
def test_what_cannot_be_drawn_in_a_later_scene(ecsgame, write_game, component, problem):
    folder = write_game(
        f"scene.main = {{}}\nscene.later.entity = [{{ {component} }}]", **{"junk.wav": "junk"}
    )
    write_aseprite(folder, [100])
    write_tmj(folder, object_layer({"gid": 1}))
    picture = write_tiles(folder)
    picture.write_bytes(picture.read_bytes()[:100])
    result = ecsgame("check", folder)
    assert (result.status, result.err.startswith("demo/game.toml:2: "), problem in result.err) == (
        2,
        True,
        True,
    )


def test_a_sound_that_cannot_be_decoded(ecsgame, write_game):
    result = ecsgame("check", write_game(doing('{ play = "junk.wav" }'), **{"junk.wav": "junk"}))
    assert (result.status, "junk.wav: not a sound" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (rule_on("died") + HERO, "no p has the component Health"),
        (rule_on("damaged") + HERO, "no p has the component Health"),
        (rule_on("jump") + HERO, "no p has the component Jumping"),
        (rule_on("land") + HERO, "no p has the component Character"),
        ('rule = [{ on = "timer", do = [] }]', "no entity has the component Timer"),
        (APART + "scene.s.entity = [{ prefab = 'p' }]", "no scene with this rule has both 'p' and 'q'"),
        (APART + "scene.s.rule = [{ on = 'start', do.spawn = 'p' }]", "no scene with this rule has both"),
    ],
)
def test_a_rule_that_can_never_fire(ecsgame, write_game, text, cause):
    warning, _ = ecsgame("check", write_game(text)).out.splitlines()
    assert f"rule[0]: warning: this rule can never fire: {cause}" in warning


@pytest.mark.parametrize(
    "text",
    [
        doing(
            '{ tween = "p.Sprite.alpha", to = 5 }, { boost = "p.Collider.shape", circle = 3, duration = 1 }'
        ),
        doing('{ add.Health = {}, to = "p" }, { damage = "p" }'),
        doing("""{ set = "p.Animation.sheet", to = "'hero.json'" }, { animate = "p", clip = "other" }"""),
        doing('{ animate = "p", clip = "spin" }')
        + '[[entity]]\ntags = "p"\nAnimation = { sheet = "coin.png", grid = [24, 24], clips.spin = [0] }',
        doing('{ push = "menu" }')
        + "[scene.base]\nrule = [{ on = 'start', do.pop = true }]\n[scene.menu]\nextends = 'base'",
        "prefab.base.Figure = {}\nentity = [{ prefab = 'base', Collider.circle = 1 }]",
        'rule = [{ on = "contact", between = ["p", "wall"], do = [] }]' + WALLS,
        rule_on("died", '{ on = "start", tag = "p", do = { emit = "died", about = "p" } }') + HERO,
        rule_on("land") + HERO + "Jumping = {}",
        APART + "scene.s = { extends = 'main', entity = [{ prefab = 'p' }] }",
        APART + "prefab.gun.Spawner = { prefab = 'p', every = 1 }",
    ],
)
def test_what_may_come_right_is_spared(ecsgame, write_game, text):
    assert ecsgame("check", write_game(text)) == (0, "demo: no problems.\n", "")


def test_a_map_may_give_a_tag_to_any_prefab(ecsgame, write_game):
    folder = write_game(rule_on("died") + "prefab.slime.Health = {}" + HERO + "Tilemap.file = 'level.tmj'")
    write_tmj(folder, object_layer({"type": "slime", "name": "p"}))
    assert ecsgame("check", folder).out == "demo: no problems.\n"


@pytest.mark.parametrize(
    "text", [rule_on("died") + HERO, APART, doing('{ damage = "p" }, { pop = true }') + "Figure = {}"]
)
def test_a_script_is_trusted(ecsgame, write_game, text):
    assert ecsgame("check", write_game(text, script="")) == (0, "demo: no problems.\n", "")
