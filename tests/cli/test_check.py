import pytest

from ecsgame.data.finding import bundled_games

CAST = """
    [prefab.ghost]
    Collider = { circle = 1 }
    [[entity]]
    tags = "ball"
    Collider = { circle = 1 }
    [[entity]]
    tags = "label"
"""


@pytest.mark.parametrize("name", bundled_games())
def test_every_sample_is_clean(ecsgame, name):
    result = ecsgame("check", name)
    assert (result.status, result.out.endswith(": no problems.\n")) == (0, True), result


def test_problems_exit_2(ecsgame, write_game):
    result = ecsgame("check", write_game("[[entity]]\nSprit = {}\nPosition = { z = 1 }"))
    assert (result.status, len(result.err.splitlines())) == (2, 2)


@pytest.mark.parametrize(
    ("trigger", "cause"),
    [
        ('on = "victory"', "nothing emits 'victory'"),
        ('on = "contact", between = ["ball", "ghost"]', "nothing spawns 'ghost'"),
        ('on = "contact", between = ["ball", "label"]', "no label has the component Collider"),
        ('on = "contact"', "no collider has a contact mask"),
        ('on = "update"', "nothing emits 'update'. For each tick, write on = \"timer\""),
        ('on = "timer"', "no entity has the component Timer"),
        ('on = "start", if = false', "its `if` is false"),
    ],
)
def test_a_rule_that_can_never_fire(ecsgame, write_game, trigger, cause):
    result = ecsgame("check", write_game(f"rule = [{{ {trigger}, do = [] }}]\n{CAST}"))
    assert result.status == 0
    assert result.out.startswith(f"demo/game.toml:1: rule[0]: warning: this rule can never fire: {cause}")


def test_running_gives_the_same_warnings(ecsgame, write_game):
    folder = write_game("rule = [{ on = 'victory', do = [] }]")
    ran = ecsgame("run", folder, "--headless", "--ticks", 1)
    assert (ran.status, ran.err.splitlines()[0]) == (0, ecsgame("check", folder).out.splitlines()[0])


def test_a_contact_mask_that_matches_nothing(ecsgame, write_game):
    entities = [(1, 1), (3, 1), (4, 1), (8, 2)]
    text = "".join(
        f"[[entity]]\ncount = {n}\nCollider = {{ circle = 1, contact = {bits} }}\n" for bits, n in entities
    )
    warning, verdict = ecsgame("check", write_game(text)).out.splitlines()
    assert warning.startswith("demo/game.toml:9: entity[2].Collider.contact: warning: no other")
    assert verdict == "demo: no problems, 1 warning."
