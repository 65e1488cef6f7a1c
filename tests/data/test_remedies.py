"""A message names the real mistake, and nothing else."""

import pytest

from ecsgame import EcsGameError, Game
from tests.data.test_problems import refusal
from tests.level_files import object_layer, properties, write_tmj


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("{a = 1}", "Write == to compare"),
        ("{a == 1 && 1}", "Write `and`"),
        ("{a || 1}", "Write `or`"),
        ("{!a}", "Write `not`"),
        ("{a ? 1 : 2}", "Write `a if test else b`"),
        ("{You win!}", "needs 'quotes'"),
        ("{'a && b' c}", "needs 'quotes'"),
        ("{a:zz}", "'zz' is not a format. Write one like 05d"),
    ],
)
def test_the_syntax_of_other_languages(load, text, remedy):
    assert remedy in refusal(load, f'vars.a = 0\nentity = [{{ Text.text = "{text}" }}]')


@pytest.mark.parametrize("text", ["'a' + 1", "1 + 'a'"])
def test_adding_text_and_a_number(load, text):
    with pytest.raises(EcsGameError, match="joins text only to text"):
        load("").world.language.evaluate(text, None)


@pytest.mark.parametrize("tag", ["big-rock", "big rock", "1up"])
@pytest.mark.parametrize("action", ['despawn = "TAG"', 'set = "TAG.x", to = 1'])
def test_a_tag_that_cannot_be_a_name(load, tag, action):
    text = f'prefab.\'TAG\' = {{}}\nrule = [{{ on = "start", tag = "TAG", do = {{ {action} }} }}]'
    (problem,) = refusal(load, text.replace("TAG", tag)).splitlines()
    assert f"{tag!r} cannot be a name in an expression. Give the rule an `as`" in problem


def test_such_a_tag_is_still_good_in_quotes(load):
    do = """{ despawn = "first('big-rock')" }"""
    game = load(
        f"entity = [{{ tags = 'big-rock' }}]\nrule = [{{ on = 'start', tag = 'big-rock', do = {do} }}]"
    )
    assert game.world.count("big-rock") == 0


@pytest.mark.parametrize("name", ["nº", "\N{MICRO SIGN}", "点数\N{FULLWIDTH DIGIT ONE}"])
def test_a_name_is_read_as_it_was_declared(load, name):
    text = """
        vars = { "N" = 1, no = 7 }
        entity = [{ tags = "it", let = { "N" = 2 } }]
        rule = [{ on = "start", do = { set = "N", to = "N + first('it').N" } }]
    """
    assert load(text.replace("N", name)).vars[name] == 3


def test_a_scene_that_is_worked_out_and_missing_names_its_rule(load):
    game = load("vars.a = 2\nscene.l1 = {}\nrule = [{ on = 'go', do = { switch = 'l{a}' } }]")
    with pytest.raises(EcsGameError, match=r"game.toml:3: rule\[0\].do.switch: no such scene: 'l2'"):
        game.world.emit("go")


@pytest.mark.parametrize("file", ["level.tmj", "missing.tmj"])
def test_a_broken_map_is_the_only_problem(load, file):
    rule = "rule = [{ on = 'start', tag = 'spikes', if = 'spikes.sharp', do = [] }]"
    text = f"entity = [{{ Tilemap.file = '{file}' }}]\n{rule}"
    (problem,) = refusal(load, text, **{"level.tmj": "{"}).splitlines()
    assert file in problem


def test_a_map_that_is_chosen_during_play_may_bring_any_tag(write_game):
    rule = "rule = [{ on = 'start', tag = 'spikes', do = { set = 'n', to = 'spikes.sharp' } }]"
    folder = write_game(f"vars.n = 'level'\nentity = [{{ Tilemap.file = '{{n}}.tmj' }}]\n{rule}")
    write_tmj(folder, object_layer({"name": "spikes", "properties": properties(sharp=4)}))
    assert Game.load(folder).vars["n"] == 4
