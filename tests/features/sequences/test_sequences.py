import pytest

from ecsgame import App, EcsGameError, Game, Position, Sequence, Tags, Wait, tween
from ecsgame.data.warnings import find_warnings
from tests.editing import Editor

CUTSCENE = """
[vars]
log = []

[[entity]]
tags = ["boss"]
Position = { x = 0 }

[[rule]]
on = "timer"
after = "1 tick"
do = [
  { set = "log", to = "log + [tick]" },
  { wait = 0.5 },
  { set = "log", to = "log + [tick]" },
  { tween = "first('boss').x", to = 100, duration = "10 ticks" },
  { wait_for_tweens = "first('boss')" },
  { set = "log", to = "log + [first('boss').x]" },
  { wait_for = "roar", tag = "boss" },
  { set = "log", to = "log + [tick]" },
  { wait_until = "tick >= 80" },
  { set = "log", to = "log + [tick]" },
]

[[rule]]
on = "timer"
after = 1
do = [{ emit = "roar", about = "first('boss')", after = "5 ticks" }]
"""
LOG = [1, 31, 100, 66, 80]


def cutscene_app():
    app = App(vars={"log": []})

    def note(world):
        world.vars["log"].append(world.tick)

    def boss(world):
        return world.tagged("boss")[0]

    app.sequence(
        "cutscene",
        [
            note,
            Wait(0.5),
            note,
            lambda world: tween(world, boss(world), "Position.x", to=100, duration="10 ticks"),
            Wait(tweens="boss"),
            lambda world: world.vars["log"].append(world.get(boss(world), Position).x),
            Wait(event="roar", tag="boss"),
            note,
            Wait(until=lambda world: world.tick >= 80),
            note,
        ],
    )

    @app.scene
    def main(world):
        world.spawn(Tags("boss"), Position(), Sequence("cutscene"))

    @app.system
    def roar(world, dt):
        if world.tick in (50, 65):
            world.emit("roar", boss(world) if world.tick == 65 else world.spawn())

    return app


@pytest.fixture(params=["toml", "python"])
def start(request, load):
    return (lambda: load(CUTSCENE)) if request.param == "toml" else (lambda: Game.load(cutscene_app()))


def test_steps_wait_for_time_tweens_events_and_conditions(start):
    game = start()
    game.step(100)
    assert game.vars["log"] == LOG


@pytest.mark.parametrize("tick", [10, 35, 55, 65, 70])
def test_every_wait_survives_a_rewind_and_a_stored_snapshot(start, tick, tmp_path):
    game, other = start(), start()
    game.step(tick)
    past = game.snapshot()
    game.save_snapshot(tmp_path / "state")
    game.step(100 - tick)
    game.restore(past)
    other.load_snapshot(tmp_path / "state")
    for played in (game, other):
        played.step(100 - tick)
        assert played.vars["log"] == LOG


def test_a_repeating_sequence_keeps_its_period_and_ends_with_its_entity():
    app, ticks = App(), []
    app.sequence("beat", [lambda world: ticks.append(world.tick), Wait("10 ticks")])
    world = Game.load(app).world
    drum = world.spawn(Sequence("beat", repeat=True))
    world.step(25)
    world.despawn(drum)
    world.step(25)
    assert ticks == [1, 11, 21]


def test_a_sequence_with_no_wait_runs_once_a_tick_and_says_when_it_ends():
    app, heard = App(), []
    app.sequence("quick", [lambda world: None])
    world = Game.load(app).world
    world.on("done", lambda event: heard.append(event.entity))
    once, looping = (world.spawn(Sequence("quick", repeat=it, event="done")) for it in (False, True))
    world.step(2)
    assert heard == [once, looping, looping]
    assert not world.has(once, Sequence)


def test_a_rule_goes_on_when_its_entity_has_gone(load):
    game = load("""
        entity = [{ tags = ["hero"], Position = {}, Lifetime = { duration = "1 tick" } }]
        [[rule]]
        on = "despawn"
        tag = "hero"
        do = [{ wait = "2 ticks" }, { set = "hero.x", to = 1 }, { quit = true }]
    """)
    game.step(10)
    assert (game.finished, game.tick) == (True, 3)


def test_a_waiting_rule_takes_up_an_edit(load):
    editor = Editor(load(CUTSCENE))
    editor.game.step(10)
    assert editor.edit("tick >= 80", "tick >= 90") is None
    editor.game.step(90)
    assert editor.game.vars["log"] == [*LOG[:-1], 90]


def test_mistakes_are_named(load, world):
    with pytest.raises(EcsGameError, match="exactly one"):
        Wait(1, event="x")
    world.spawn(Sequence("wavs"))
    with pytest.raises(EcsGameError, match="entity 1: Sequence: there is no sequence 'wavs'"):
        world.step()
    game = load('[[rule]]\non = "start"\ndo = { wait_for = "nothing" }')
    assert "nothing emits 'nothing'" in find_warnings(game.definition)[0]
