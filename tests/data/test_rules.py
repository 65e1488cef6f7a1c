import pytest

from ecsgame import EcsGameError, Position, Velocity


def logging(*triggers, entry="tick"):
    rules = "".join(
        f'[[rule]]\n{trigger}\ndo = {{ set = "log", to = "log + [{entry}]" }}\n' for trigger in triggers
    )
    return f"{rules}[vars]\nlog = []\n"


@pytest.mark.parametrize(
    ("trigger", "ticks"),
    [
        ('on = "start"', [0]),
        ('on = "timer"\nafter = "4 ticks"', [4]),
        ('on = "timer"\nevery = 0.075', [5, 9]),
        ('on = "timer"\nevery = "1 tick"\nif = "tick > 6"\nonce = true', [7]),
        ('on = "timer"\nevery = "1 tick"\ncooldown = "4 ticks"', [1, 5, 9]),
        ('on = "input"\ninput = "fire"', [4]),
        ('on = "input"\ninput = "key.f"\nwhen = "held"', [4, 5]),
        ('on = "input"\ninput = "fire"\nwhen = "released"', [6]),
        ('on = "timer"\ntag = "fuse"', [2]),
        ('on = "spawn"\ntag = "fuse"', [0]),
        ('on = "despawn"\ntag = "fuse"', [8]),
    ],
)
def test_when_a_rule_runs(load, trigger, ticks):
    rest = """[input]\nfire = ["key.f", "pad.x"]
        [[entity]]\ntags = "fuse"\nTimer = { duration = "2 ticks" }\nLifetime = { duration = "8 ticks" }"""
    game = load(logging(trigger) + rest)
    game.step(3)
    game.input.press("key.f")
    game.step(2)
    game.input.release("key.f")
    game.step(5)
    assert game.vars["log"] == ticks


def test_a_tag_runs_an_entityless_rule_for_each_entity(load):
    game = load(
        logging('on = "start"\ntag = "dot"', entry="dot.x")
        + "[[entity]]\ntags = 'dot'\ncount = 3\nPosition = { x = 'index' }"
    )
    assert game.vars["log"] == [0, 1, 2]


def test_contact_and_separation_bind_in_the_order_named(load):
    pair = 'between = ["wall", "ball"]'
    game = load(
        logging(f'on = "contact"\n{pair}', f'on = "separate"\n{pair}', entry="[tick, wall, ball]")
        + """
        [[entity]]\ntags = "ball"\nPosition = {}\nVelocity = { x = 60 }\nCollider = { circle = 5 }
        [[entity]]\ntags = "wall"\nPosition = { x = 20 }\nCollider = { circle = 5 }"""
    )
    game.step(60)
    assert game.vars["log"] == [[10, 2, 1], [31, 2, 1]]


def test_events_carry_an_entity_and_data_and_can_wait(load):
    game = load(
        logging('on = "boom"\ntag = "bomb"', entry="[tick, bomb, event.size]")
        + """
        [[entity]]\ntags = "bomb"\ncount = 2
        [[rule]]\non = "start"
        do = { emit = "boom", about = "first('bomb')", after = "3 ticks", data = { size = "2 + 2" } }"""
    )
    game.step(9)
    assert game.vars["log"] == [[3, 1, 4]]


def test_actions_on_entities(load):
    game = load("""
        [prefab.spark]
        let = { push = 0 }
        Position = { x = 1 }
        Velocity = { x = "push" }
        [prefab.ghost]
        [[entity]]
        tags = "hero"
        Position = { x = 10, y = 20 }
        [[rule]]
        on = "start"
        tag = "hero"
        do = [
          { spawn = "spark", at = "hero", count = 2, let = { push = "hero.y" } },
          { spawn = "spark", at = [0, "hero.x"] },
          { set = "tagged('spark').Velocity.y", to = 3 },
          { add = { Velocity = { x = "hero.x" } }, to = "hero" },
          { remove = "Position", from = "hero" },
          { despawn = "first('ghost')" },
        ]
    """)
    assert [parts for _, parts in game.world.query(Position, Velocity)] == [
        (Position(11, 20), Velocity(20, 3)),
        (Position(11, 20), Velocity(20, 3)),
        (Position(1, 10), Velocity(0, 3)),
    ]
    assert game.world.get(1, Velocity) == Velocity(10, 0)


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (
            'set = "lives", to = "1 / lives"',
            r"game\.toml:5: rule\[0\]\.do\.to: '1 / lives' failed: division by zero",
        ),
        (
            "set = \"first('dot').x\", to = \"'far'\"",
            r"game\.toml:5: rule\[0\]\.do: expected a number, not 'far'",
        ),
        ("set = \"first('dot').Velocity.x\", to = 1", r"rule\[0\]\.do: entity 1 has no Velocity"),
        ('emit = "go"', "'go' keeps causing more events"),
    ],
)
def test_a_failure_during_play_names_its_rule(load, action, message):
    game = load(
        "entity = [{ tags = 'dot', Position = {} }]\nvars.lives = 0\n"
        f"[[rule]]\non = 'go'\ndo = {{ {action} }}"
    )
    with pytest.raises(EcsGameError, match=message):
        game.world.emit("go")


def test_once_is_part_of_a_snapshot(load):
    game = load(logging('on = "timer"\nevery = "2 ticks"\nonce = true'))
    saved = game.world.snapshot()
    game.step(5)
    game.world.restore(saved)
    assert game.vars["log"] == []
    game.step(5)
    assert game.vars["log"] == [2]


def test_sounds_are_asked_for_by_name(load):
    game = load("rule = [{ on = 'start', do = [{ play = 'coin.wav' }, { play_music = 'music_space.ogg' }] }]")
    assert (list(game.audio.played), game.audio.music.name) == (["coin.wav"], "music_space.ogg")


def test_a_sound_has_a_place_and_a_pause_ends_with_a_restart(load):
    game = load("""
entity = [{ tags = ["bell"], Position = { x = 3, y = 4 } }]
rule = [{ on = 'input', input = 'confirm', do = [{ play = 'coin.wav', at = "first('bell')", pitch = 2 },
  { play = 'hit.wav', at = [5, 6] }, { play_music = 'music_space.ogg', fade = '30 ticks' },
  { pause_sound = 'all' }] }]
""")
    game.input.press("confirm")
    game.step()
    assert [(it.at, it.pitch) for it in game.audio.effects] == [((3, 4), 2), ((5, 6), 1)]
    assert game.audio.music_paused and game.audio.effects_paused
    game.restart()
    assert not (game.audio.music_paused or game.audio.effects_paused)


@pytest.mark.parametrize("tick_rate", [7, 25, 60, 75, 144])
@pytest.mark.parametrize("trigger", ['on = "timer"\nevery = 0.1', 'on = "beat"', 'on = "beat"\ntag = "drum"'])
def test_a_cooldown_keeps_pace_with_a_timer_of_the_same_period(load, trigger, tick_rate):
    drum = '[[entity]]\ntags = "drum"\nTimer = { duration = 0.1, repeat = true, event = "beat" }'
    game = load(logging(f"{trigger}\ncooldown = 0.1") + drum, f"tick_rate = {tick_rate}")
    game.step(5 * tick_rate)
    # Events of one tick come at once, so only the first is heard.
    assert len(game.vars["log"]) == (50 if "every" in trigger else min(50, 5 * tick_rate))


@pytest.mark.parametrize("tick_rate", [25, 60, 75, 144])
def test_a_held_input_fires_at_the_same_rate_at_any_tick_rate(load, tick_rate, tmp_path):
    trigger = 'on = "input"\ninput = "key.f"\nwhen = "held"\ncooldown = 0.1\ntag = "gun"'
    game = load(logging(trigger) + '[[entity]]\ntags = "gun"\ncount = 2', f"tick_rate = {tick_rate}")
    game.input.press("key.f")
    for _ in range(5):
        game.step(tick_rate)
        game.save_snapshot(tmp_path / "now.snapshot")
        game.load_snapshot(tmp_path / "now.snapshot")
    assert len(game.vars["log"]) == 2 * 50


def test_a_spawn_that_cannot_fit_is_refused_before_it_begins(load):
    game = load("""
        [prefab.mote]
        [[rule]]
        on = "timer"
        every = "1 tick"
        do = { spawn = "mote", count = 1_000_000_000 }
    """)
    with pytest.raises(EcsGameError, match=r"cannot spawn 1,000,000,000 entities .* max_entities is 250,000"):
        game.step()
    assert game.world.count("mote") == 0
