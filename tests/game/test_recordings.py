from random import Random

import pytest

from ecsgame import EcsGameError, Game
from ecsgame.game import recorder as recorder_module
from ecsgame.game.history import History
from ecsgame.game.recorder import Recorder
from ecsgame.game.recordings import read_recording
from ecsgame.game.replay import Replay
from tests.arena import play_at_random, state_of, write_arena

FRAGILE = """
from ecsgame import system

@system
def crack(world, dt):
    if world.input.pressed("key.x"):
        raise KeyError("cracked")
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.replay"


def replayed(path):
    recording = read_recording(path)
    replay = Replay(recording, recording.find_game())
    while not replay.finished:
        replay.step()
    return replay


def record(game, path, ticks):
    recorder = Recorder(game, path)
    play_at_random(game, ticks, Random(1))
    recorder.close()


def test_input_restarts_and_rewinds_are_reproduced(write_game, path):
    game, history, chance = Game.load(write_arena(write_game), seed=77), History(), Random(5)
    recorder = Recorder(game, path)
    for round_ in range(6):
        for _ in range(40):
            history.follow(game)
            play_at_random(game, 1, chance)
        if round_ == 2:
            game.restart()
        else:
            for _ in range(chance.choice([3, 25])):
                history.rewind(game)
    recorder.close()
    replay = replayed(path)
    assert (replay.difference, replay.remarks, replay.played) == (None, [], 240)
    assert state_of(replay.game) == state_of(game)


def test_saved_variables_are_those_of_the_recorded_run(write_game, path, tmp_path):
    folder, saves = write_arena(write_game), tmp_path / "saves"
    earlier = Game.load(folder, saves=saves)
    earlier.vars["best"] = 500
    earlier.save()
    record(Game.load(folder, saves=saves), path, 10)
    replay = replayed(path)
    assert (replay.difference, replay.game.vars["best"]) == (None, 500)


def test_a_saved_variable_that_the_game_gave_another_sort_replays(write_game, path, tmp_path):
    folder = write_game("saved.best = 0")
    earlier = Game.load(folder, saves=tmp_path)
    earlier.vars["best"] = None
    earlier.save()
    record(Game.load(folder, saves=tmp_path), path, 1)
    assert replayed(path).game.vars["best"] is None


def test_input_that_the_game_gives_itself_is_not_doubled(load, path):
    script = """
    from ecsgame import system

    @system
    def autopilot(world, dt):
        world.vars["jumps"] += world.input.pressed("jump")
        if world.tick % 5 == 0:
            world.input.press("jump")
            world.input.release("jump")
    """
    game = load("[vars]\njumps = 0", script=script)
    recorder = Recorder(game, path)
    game.step(22)
    recorder.close()
    assert replayed(path).game.vars["jumps"] == game.vars["jumps"] == 4


@pytest.mark.parametrize(
    ("action", "part"),
    [
        ('{ set = "score", to = "N" }', "variables"),
        ("""{ set = "first('box').Figure.alpha", to = "N / 4" }""", "entities"),
    ],
)
def test_the_first_tick_that_differs_is_named(write_game, path, action, part):
    text = f"""
    vars = {{ score = 0 }}
    entity = [{{ tags = "box", Figure = {{ circle = 4 }} }}]
    rule = [{{ on = "timer", after = "37 ticks", do = {action} }}]
    """
    record(Game.load(write_game(text.replace("N", "1"))), path, 60)
    write_game(text.replace("N", "2"))
    replay = replayed(path)
    assert replay.difference == (
        f"Tick 37 is the first that differs from the recording, in its {part}. "
        "Changed since it was made: game.toml."
    )
    assert replay.game.tick == 60


def crash(load, path):
    game = load("", script=FRAGILE)
    recorder = Recorder(game, path)
    game.step(9)
    game.input.press("key.x")
    with pytest.raises(KeyError):
        game.step()
    return game, recorder


def test_a_crash_happens_again_until_it_is_mended(load, write_game, path):
    crash(load, path)[1].close()
    with pytest.raises(KeyError, match="cracked"):
        replayed(path)
    write_game("", script=FRAGILE.replace('raise KeyError("cracked")', "pass"))
    assert replayed(path).remarks == ["Tick 10 no longer fails. It failed with KeyError: 'cracked'"]


def test_play_that_went_on_after_a_crash_is_followed(load, path):
    game, recorder = crash(load, path)
    game.restart()
    game.step(5)
    recorder.close()
    assert state_of(replayed(path).game) == state_of(game)


def test_a_file_cut_short_plays_as_far_as_it_goes(load, path):
    game = load("")
    recorder = Recorder(game, path)
    game.step(20)
    recorder.close()
    path.write_text(path.read_text()[:-15])
    replay = replayed(path)
    assert (replay.difference, replay.game.tick) == (None, 20)
    assert "breaks off" in replay.remarks[0]


def test_a_byte_order_mark_and_windows_line_ends_change_nothing(write_game, path):
    game = Game.load(write_arena(write_game))
    record(game, path, 30)
    path.write_text(path.read_text(), "utf-8-sig", newline="\r\n")
    assert state_of(replayed(path).game) == state_of(game)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format":2', '"format":9', "format 9.*Upgrade"),
        ('"recording"', '"snapshot"', "not a recording"),
        ('["end"]', '["rewind",99]', "line 4 is damaged"),
        ('["end"]', '["end"', "line 4 is damaged"),
        ('["end"]', '["input",["bind","jump","key.a"]]', "input makes no sense"),
        ('["end"]', '["input",["press","key.nope"]]', "no control called"),
        ('["end"]', '["rewind",1]\n' * 1001, "limit of 1,000 rewinds"),
        ('"saved":{}', '"saved":{"best":"high"}', "best is not the sort of value"),
    ],
    ids=lambda text: text[:20],
)
def test_a_wrong_file_is_refused(load, path, old, new, message):
    game = load("[saved]\nbest = 0")
    recorder = Recorder(game, path)
    game.step(2)
    recorder.close()
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(EcsGameError, match=message):
        replayed(path)


def test_a_recording_ends_whole_at_its_limit(load, path, monkeypatch, caplog):
    monkeypatch.setattr(recorder_module, "LARGEST_RECORDING", recorder_module.LAST_ROOM + 2000)
    record(load(""), path, 200)
    replay = replayed(path)
    assert "reached its limit" in caplog.text
    assert (replay.difference, replay.remarks) == (None, [])
    assert 0 < replay.played < 200


def test_a_recording_ends_where_a_foreign_snapshot_is_restored(load, path, caplog):
    game = load("")
    Recorder(game, path)
    game.step(4)
    game.restore(load("").snapshot())
    game.step(4)
    assert "from elsewhere" in caplog.text
    assert replayed(path).played == 4
