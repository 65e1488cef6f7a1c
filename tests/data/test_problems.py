"""A wrong file is refused at load, with place, cause and remedy."""

import pytest

from ecsgame import EcsGameError, Game


def refusal(load, *arguments, **files):
    with pytest.raises(EcsGameError) as caught:
        load(*arguments, **files)
    return str(caught.value)


def test_every_problem_comes_at_once_in_file_order(load):
    text = """
        [prefab.bullet]
        Colider = { circle = 3 }
        Sprite = { image = "bulet.png" }
        [[rule]]
        on = "contact"
        between = ["bullet", "bullit"]
        do = [
          { despwan = "bullet" },
          { set = "scor", to = "score + 1" },
        ]
        [vars]
        score = 0
    """
    assert refusal(load, text).splitlines() == [
        "demo/game.toml:2: prefab.bullet.Colider: no such component. Did you mean Collider?",
        "demo/game.toml:3: prefab.bullet.Sprite.image: there is no file 'bulet.png' beside the game or in "
        "the bundled assets. Did you mean bullet.png?",
        "demo/game.toml:6: rule[0].between[1]: no such tag: 'bullit'. Did you mean bullet?",
        "demo/game.toml:8: rule[0].do[0].despwan: no such action. Did you mean despawn?",
        "demo/game.toml:9: rule[0].do[1].set: no such variable: 'scor'. Did you mean score?",
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("positon = {}", "Did you mean Position?"),
        ("Position = { xx = 1 }", "Position.xx: no such key. Did you mean x?"),
        ("Position = [1, 2]", "expected a table"),
        ("Position = { x = nan }", "Position.x: expected a finite number"),
        ("Position = { x = true }", "expected a number, not true"),
        ("Position = { x = 99999999999999999999999 }", "64 bits"),
        ('Position = { x = "1 +" }', "not a valid expression"),
        ('Position = { x = "rand(1, 2)" }', "Did you mean random?"),
        ('Position = { x = "clamp(1)" }', "missing a required argument"),
        ('Position = { x = "widht" }', "Did you mean width?"),
        ("Collider = { circle = -1 }", "greater than or equal to 0"),
        ("Collider = { box = [1, -1] }", "box[1]: should be greater"),
        ("Collider = { box = [1] }", "a list of 2"),
        ("Collider = { cirle = 1 }", "Did you mean circle?"),
        ("Collider = {}", "exactly one of circle"),
        ("Collider = { circle = 1, box = [1, 1] }", "exactly one of circle"),
        ("Collider = { polygon = [[0, 0], [9, 0], [0, 9], [9, 9]] }", "crosses itself"),
        ("Collider = { circle = 1, contact = 0x100000000 }", "32 bits"),
        ('Collider = { circle = 1, contact = ["wall"] }', "not among the masks"),
        ('Bounds = { mode = "bonce" }', "Did you mean bounce?"),
        ('Figure = { fill = "golld" }', "Did you mean gold?"),
        ("Figure = { fill = [1, 2, 300] }", "from 0 to 255"),
        ("Sprite = {}", "`image` is missing"),
        ('Sprite = { image = "art\\bat.png" }', "write / for"),
        ('Sprite = { image = "game.toml" }', "not a whole PNG"),
        ('Spawner = { prefab = "thingg", every = 1 }', "Did you mean thing?"),
        ('Spawner = { prefab = "thing", every = 0 }', "nothing can repeat"),
        ('Spawner = { prefab = "thing", every = "3 weeks" }', "not a duration"),
        ('Spawner = { prefab = "thing", every = "ticks(rate)" }', "no such variable: 'rate'"),
        ('Spawner = { prefab = "thing", every = 1, spawned = 2 }', "state that is kept during play"),
        ('Lifetime = { duration = "-1 s" }', "negative"),
        ('Text = { text = "{scor}" }', "no such variable: 'scor'"),
        ('Text = { text = "{random()}" }', "cannot be used in text"),
        ('Text = { text = "a { b" }', "lone {"),
        ('Steering = { left = "key.lft" }', "Did you mean key.left?"),
        ('extends = "thing"', "cycle: thing -> thing"),
        ('extends = "think"', "Did you mean thing?"),
        ('let = { kind = "red" }', "\"'red'\" for the text"),
        ('Tags = { names = ["a"] }', "write tags ="),
    ],
)
def test_a_wrong_prefab(load, line, cause):
    message = refusal(load, f"[prefab.thing]\n{line}")
    assert message.startswith("demo/game.toml:2: prefab.thing.")
    assert cause in message
    assert "\n" not in message


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ('on = "contcat", do = []', "Did you mean contact?"),
        ('on = "hit", between = ["ball", "wall"], do = []', "no such event"),
        ('on = "start"', "`do` is missing"),
        ("do = []", "`on` is missing"),
        ('on = "input", do = []', "`input` is missing"),
        ('on = "input", input = "jmup", do = []', "Did you mean jump?"),
        ('on = "start", every = 1, do = []', 'only a rule with on = "timer"'),
        ('on = "contact", between = ["ball", "ball"], do = []', "different names"),
        ('on = "start", iff = "true", do = []', "Did you mean if?"),
        ('on = "start", do = { despawn = "ball" }', "first('ball')"),
        ('on = "start", do = { switch = "mian" }', "Did you mean main?"),
        ('on = "start", do = { play = "ball.png" }', "not a sound"),
        ('on = "start", do = { pop = false }', "write pop = true"),
        ('on = "start", do = { quit = true, pop = true }', "one action"),
        ('on = "start", do = "quit"', "expected a table"),
        ('on = "spawn", tag = "ball", do = { set = "ball.Position.z", to = 1 }', "no field 'z'"),
        ('on = "spawn", tag = "ball", do = { set = "ball.lifes", to = 1 }', "Did you mean lives?"),
        ('on = "spawn", tag = "ball", do = { set = "ball.x" }', "`to` is missing"),
        ('on = "spawn", tag = "ball", if = "ball.Velocity.xx", do = []', "Did you mean x?"),
        ('on = "spawn", tag = "ball", do = { remove = "Sprit", from = "ball" }', "Did you mean Sprite?"),
    ],
)
def test_a_wrong_rule(load, rule, cause):
    message = refusal(load, f"rule = [{{ {rule} }}]\n[prefab.wall]\n[prefab.ball]\nlet = {{ lives = 1 }}")
    assert message.startswith("demo/game.toml:1: rule[0]")
    assert cause in message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "format = 1"),
        (b"[game]\nformat = 2\nwhatever = 1", "game.toml:2: game.format: this ecsgame reads format 1, not 2"),
        (b"[game]\rformat = 1", "end in CR alone"),
        ("[game]\r\nformat =\xa01".encode(), "at column 9. There is a no-break space"),
        ("[game]\ntitle = \u201cx\u201d".encode(), "left double quotation mark"),
        (b"[game]\nformat = '1'", "without quotes"),
        (b"[Game]\nformat = 1", "Did you mean game?"),
        (b"[game]\nformat = 1\n[entity]", "double brackets"),
        (
            b"[game]\nformat = 1\ntitel = 'x'\nsize = [0, 5]",
            "Did you mean title?\ndemo/game.toml:4: game.size[0]",
        ),
        (b"[game]\nformat = 1\ntitle = \n", "game.toml:3: not valid TOML"),
        (b'[game]\nscript = "my\\game.py"', "write / for"),
        (b"[game]\nformat = 1\n[scene.one]", "which scene to `start` with"),
        (b"[game]\nformat = 1\n[scene.main]\nextends = 'main'", "in a cycle"),
        ("[game]\ntitle = 'caf\xe9'".encode("latin-1"), "game.toml:2: not UTF-8"),
        ("[game]".encode("utf-16"), "Save the file as UTF-8"),
        (b"a = " + b"[" * 5000 + b"]" * 5000, "limit of 32"),
        (b"a" + b".a" * 100 + b" = 1", "limit of 32"),
        (b"#" * 3_000_000, "limit of 2 MB"),
        (b"[game]\nformat = 1\n[[entity]]\ncount = 999999999", "past max_entities"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value,
)
def test_a_wrong_file(write_game, content, cause):
    folder = write_game("")
    (folder / "game.toml").write_bytes(content)
    assert cause in refusal(Game.load, folder)


def test_a_flood_of_problems_is_cut_short(load):
    assert refusal(load, "[[entity]]\nNope = 1\n" * 5000).endswith("Stopped after 100 problems.")


def test_an_unknown_game_gets_the_nearest_sample():
    assert "Did you mean shooter?" in refusal(Game.load, "shoter")


@pytest.mark.parametrize(
    ("action", "remedy"),
    [
        ('quit = true, if = "tick > 1"', "do.if: `if` belongs to a rule. Put this action in a second rule"),
        ("quit = true, after = 1", "do.after: to do this later, put { wait = 1 } before it in the list"),
        ("set = \"first('hero').Health.protected\", to = 9", "Health.protected: this is state that is kept"),
    ],
)
def test_what_an_action_cannot_do_is_answered_with_the_reason(load, action, remedy):
    message = refusal(load, f"entity = [{{ tags = 'hero' }}]\n[[rule]]\non = 'start'\ndo = {{ {action} }}")
    assert remedy in message
    assert len(message.splitlines()) == 1
