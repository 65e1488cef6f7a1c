import pytest

from ecsgame import Circle, Collider, EcsGameError, Figure, Game, Position, Text, Velocity
from ecsgame.testing import tap
from tests.arena import state_of

GAME = """
[vars]
score = 0
pace = 60

[prefab.ball]
let = { size = 5 }
Position = { x = "random(0, 100)", y = 10 }
Velocity = { x = "pace", y = 30 }
Collider = { circle = "size" }
Figure = { fill = "red" }

[prefab.big]
extends = "ball"
Figure = { fill = "blue", alpha = 0.5 }

[prefab.dot]
Position = { y = -5 }

[[entity]]
tags = ["gun"]
Position = { x = 200, y = 200 }
Spawner = { prefab = "ball", every = "10 ticks" }

[[entity]]
prefab = "big"
count = 2

[[entity]]
Position = { x = 1 }
Text = { text = "one" }

[[entity]]
Position = { x = 2 }
Text = { text = "two" }

[[rule]]
on = "input"
input = "jump"
do = { set = "score", to = "score + 1" }

[[rule]]
on = "timer"
every = "5 ticks"
once = true
do = { set = "score", to = "score + 100" }
"""


@pytest.fixture
def editor(play):
    editor = play(GAME)
    editor.game.step(25)
    return editor


def each(editor, tag, kind):
    return [editor.game.world.get(entity, kind) for entity in editor.game.world.tagged(tag)]


def texts(editor):
    return {entity: text.text for entity, (text,) in editor.game.world.query(Text)}


def test_saving_with_no_change_changes_nothing(editor):
    before = state_of(editor.game)
    assert editor.edit("[vars]", "# A comment.\n[vars]") is None
    assert state_of(editor.game) == before


def test_a_prefab_value_reaches_living_and_future_entities_and_nothing_else_moves(editor):
    each(editor, "ball", Velocity)[0].x = -7
    places = [(it.x, it.y) for it in each(editor, "ball", Position)]
    assert editor.edit("y = 30", "y = 90") is None
    assert [(it.x, it.y) for it in each(editor, "ball", Position)] == places
    editor.game.step(5)
    assert [(it.x, it.y) for it in each(editor, "ball", Velocity)] == [(-7, 90), *[(60, 90)] * 4]
    assert editor.game.tick == 30


def test_what_a_prefab_overrides_is_left_alone(editor):
    editor.edit('fill = "red"', 'fill = "green", thickness = 7')
    assert [(it.fill, it.thickness) for it in each(editor, "ball", Figure)] == [("blue", 7)] * 2 + [
        ("green", 7)
    ] * 2


def test_a_field_that_is_deleted_goes_back_to_its_default(editor):
    editor.edit(", alpha = 0.5", "")
    assert editor.part("big", "Figure").alpha == 1


def test_expressions_follow_the_names_that_they_use(editor):
    editor.edit("size = 5", "size = 8")
    editor.edit("pace = 60", "pace = 15")
    assert {it.shape for it in each(editor, "ball", Collider)} == {Circle(8)}
    assert {it.x for it in each(editor, "ball", Velocity)} == {15}
    assert dict(editor.game.vars) == {"score": 100, "pace": 15}


def test_a_prefabs_position_is_relative_but_an_entitys_is_not(editor):
    dot = editor.game.world.spawn_prefab("dot", at=(40, 40))
    editor.edit("y = -5", "y = -8")
    editor.edit("x = 200", "x = 300")
    assert editor.game.world.get(dot, Position) == Position(40, 32)
    assert editor.part("gun", "Position") == Position(300, 200)


def test_components_and_tags_come_and_go(editor):
    editor.edit('Collider = { circle = "size" }', 'Rotation = { spin = 9 }\ntags = ["round"]')
    world = editor.game.world
    assert world.tagged("round") == world.tagged("ball")
    assert not list(world.query(Collider))
    assert editor.part("ball", "Rotation").spin == 9


def test_entities_without_names_are_told_apart(editor):
    one, two = texts(editor)
    first = '[[entity]]\nPosition = { x = 1 }\nText = { text = "one" }'
    editor.edit(first, f'[[entity]]\nPosition = {{}}\nText = {{ text = "zero" }}\n{first}')
    zero = max(texts(editor))
    editor.edit('text = "two" }', 'text = "deux" }\nHud = {}')
    assert texts(editor) == {one: "one", two: "deux", zero: "zero"}
    editor.edit(first, "")
    assert texts(editor) == {two: "deux", zero: "zero"}


def test_a_count_grows_and_shrinks(editor):
    world = editor.game.world
    before = world.tagged("big")
    editor.edit("count = 2", "count = 5")
    assert (world.count("big"), world.tagged("big")[:2]) == (5, before)
    editor.edit("count = 5", "count = 1")
    assert world.tagged("big") == before[:1]


def test_rules_take_over_and_remember_having_run(editor):
    new_rule = '[[rule]]\non = "spawn"\ntag = "ball"\ndo = { set = "score", to = "score + 10" }\n'
    editor.edit('[[rule]]\non = "input"', f'{new_rule}[[rule]]\non = "input"')
    editor.edit('"score + 1"', '"score + 2"')
    tap(editor.game, "jump")
    editor.game.step(6)
    assert editor.game.vars["score"] == 112


def test_a_contact_under_way_separates_once_though_the_rules_change(play):
    editor = play("""
    vars = { touching = 0 }
    entity = [
      { tags = "a", Position = {}, Collider = { circle = 5 }, Velocity = { x = 60 } },
      { tags = "b", Position = {}, Collider = { circle = 5 } },
    ]
    rule = [
      { on = "contact", between = ["a", "b"], do = { set = "touching", to = "touching + 1" } },
      { on = "separate", between = ["a", "b"], do = { set = "touching", to = "touching - 1" } },
    ]
    """)
    editor.game.step(2)
    editor.edit("rule = [", 'rule = [{ on = "end", do = { set = "touching", to = "9" } },')
    editor.game.step(2)
    assert editor.game.vars["touching"] == 1
    editor.game.step(20)
    assert editor.game.vars["touching"] == 0


def test_settings_and_bindings_apply_at_once(editor):
    assert editor.edit("format = 1", 'format = 1\ngravity = [0, 9]\nbackground = "navy"') is None
    editor.edit("[vars]", '[input]\njump = "key.j"\n[vars]')
    tap(editor.game, "key.j")
    game = editor.game
    assert (game.world.gravity, game.visible_scenes()[0].background, game.vars["score"]) == (
        (0, 9),
        "navy",
        101,
    )


def test_a_scene_beneath_a_menu_is_edited_too(play):
    editor = play("scene.menu = {}\nentity = [{ Text = { text = 'old' } }]")
    beneath = editor.game.world
    beneath.scenes.push("menu")
    editor.game.step()
    editor.edit("old", "new")
    assert (editor.game.scene, beneath.get(1, Text).text) == ("menu", "new")


def test_a_new_tick_rate_restarts_the_game(editor):
    assert (
        editor.edit("format = 1", "format = 1\ntick_rate = 30")
        == "Restarted the game, as tick_rate was edited."
    )
    assert (editor.game.world.tick, editor.game.world.tick_rate, editor.game.vars["score"]) == (0, 30, 0)


def test_a_start_rule_restarts_only_the_scene(editor):
    restart = editor.edit("[game]", '[[rule]]\non = "start"\ndo = { spawn = "dot" }\n[game]')
    assert restart == 'Restarted the scene, as a rule with on = "start" was edited.'
    assert (editor.game.world.tick, editor.game.world.count("dot"), editor.game.vars["score"]) == (0, 1, 100)


@pytest.mark.parametrize(
    ("broken", "message"),
    [
        ("y = = 30", "game.toml:8: not valid TOML"),
        ("z = 30", "prefab.ball.Velocity.z: no such key"),
        ('y = "1 / (score - 100)"', "prefab.ball.Velocity.y: .* failed"),
    ],
)
def test_a_broken_save_leaves_the_game_as_it_was_until_it_is_mended(editor, broken, message):
    twin = Game.load(editor.folder)
    twin.step(25)
    with pytest.raises(EcsGameError, match=message):
        editor.edit("y = 30", broken)
    assert not editor.watcher.has_news()
    for game in (editor.game, twin):
        game.step(20)
    assert state_of(editor.game) == state_of(twin)
    assert editor.edit(broken, "y = 31") is None
    assert {it.y for it in each(editor, "ball", Velocity)} == {31}
