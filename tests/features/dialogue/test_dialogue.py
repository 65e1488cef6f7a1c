from pathlib import Path

import pytest

from ecsgame import Dialogue, EcsGameError, Text
from ecsgame.formats.dialogue import read_dialogue
from ecsgame.game.live.reloading import reload
from ecsgame.testing import click, tap
from tests.interface import click_on, taps, texts

VILLAGE = (Path(__file__).parent / "village.txt").read_text("utf-8")
GAME = """
    [vars]
    hero = "[b]{x}"
    coins = 40
    has_sword = false
    log = []
    [[rule]]
    on = "input"
    input = "confirm"
    do = { talk = "village.txt", start = "Smith" }
    [[rule]]
    on = "bought"
    do = { set = "log", to = "log + ['bought']" }
    [[rule]]
    on = "dialogue_end"
    do = { set = "log", to = "log + [event.section]" }
"""
CHOICES = ["I'll take it.", "Who's that by the well?", "Not today."]


@pytest.fixture
def talk(load):
    def start(text=VILLAGE, **variables):
        game = load(GAME, **{"village.txt": text})
        game.vars.update(variables)
        tap(game, "confirm")
        return game

    return start


def read_on(game, *inputs):
    taps(game, *inputs)
    game.step(90)
    return [text for text in texts(game) if text != "▼"]


def test_a_conversation_runs_its_choices_and_commands(talk):
    game = talk()
    assert read_on(game) == ["Smith", "Well met, [b]{x}! That's a \"long\" road you've walked."]
    assert read_on(game, "pad.a") == ["Smith", "A sword costs 30 coins, and you have 40.", *CHOICES]
    assert read_on(game, "confirm") == ["Smith", "A fine choice."]
    click(game, 5, 5)
    assert read_on(game) == ["The forge roars."]
    assert read_on(game, "confirm") == []
    assert (game.vars["coins"], game.vars["log"], game.world.count()) == (10, ["bought", "smith"], 0)
    read_on(game, "confirm")
    assert read_on(game, "confirm") == ["Smith", "Keep it sharp."]


def test_a_choice_is_offered_only_while_its_condition_holds(talk):
    game = talk(coins=5)
    read_on(game)
    assert read_on(game, "confirm")[2:] == CHOICES[1:]
    click_on(game, CHOICES[1])
    assert read_on(game) == ["Nobody is there."]


def test_a_line_is_typed_out_and_a_press_finishes_it(talk):
    def revealed():
        return min(text.reveal for _, (text,) in game.world.query(Text))

    game = talk()
    game.step(20)
    assert revealed() == pytest.approx(15 / 53, abs=0.03)
    tap(game, "confirm")
    assert revealed() == 1 and any(it.startswith("Well met") for it in texts(game))


def test_a_stored_snapshot_goes_on_alike(talk, tmp_path):
    game = talk()
    read_on(game, "confirm", "confirm")
    tap(game, "down")
    game.save_snapshot(tmp_path / "now")
    expected = read_on(game, "confirm"), game.world.digest()
    game.restart()
    game.load_snapshot(tmp_path / "now")
    assert (read_on(game, "confirm"), game.world.digest()) == expected
    assert expected[0] == ["Nobody is there."]


def test_an_edited_line_shows_at_once(talk):
    game = talk("== smith\nOld words.")
    path = game.assets.find("village.txt")
    path.write_text("== smith\nNew words.", "utf-8")
    reload(game, [path])
    assert read_on(game) == ["New words."]


def test_dialogues_wait_their_turn(talk):
    game = talk("== smith\nOne.\n== next\nTwo.")
    game.world.spawn(Dialogue("village.txt", "next"))
    assert (read_on(game), read_on(game, "confirm")) == (["One."], ["Two."])


def test_a_file_reads_alike_however_it_was_saved(tmp_path):
    clean, messy = tmp_path / "a.txt", tmp_path / "b.txt"
    clean.write_text(VILLAGE, "utf-8")
    text = VILLAGE.replace("    ", "\t").replace("@if", "@IF").replace("== well", " == Well ==")
    messy.write_bytes(text.replace("\n", " \r\n").encode("utf-8-sig"))
    assert read_dialogue(messy) == read_dialogue(clean)


@pytest.mark.parametrize(
    ("line", "speaker"),
    [
        ("Old Tom: Hi", "Old Tom"),
        ("Old\xa0Tom\u202f: Salut", "Old\xa0Tom"),
        ("It is 10:30 now", ""),
        ("He said just one thing: run", ""),
        ("\\Note: hi", ""),
    ],
)
def test_a_speaker_is_a_short_name_before_a_colon(tmp_path, line, speaker):
    (tmp_path / "a.txt").write_text(line, "utf-8")
    assert read_dialogue(tmp_path / "a.txt").steps()[0].name == speaker


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Hello {herro}", "no such variable: 'herro'"),
        ("@set coin = 1", "no such variable: 'coin'"),
        ("@goto smth", "no section 'smth'. Did you mean smith"),
        ("@sett coins = 1", "is not a command. Did you mean set"),
        ("@else", "follows no @if"),
        ("@if coins > 1", "indent the lines"),
        ("* Yes @if coins = 1", "Write == to compare"),
        ("[color=gould]Hi", "gould"),
        ("@portrait Tom = tom.png", "no file 'tom.png'"),
        ("== Smith", "a name of its own"),
    ],
)
def test_a_mistake_is_refused_at_load_with_its_line(load, line, message):
    with pytest.raises(EcsGameError, match=f"^village.txt:3: .*{message}"):
        load(GAME, **{"village.txt": f"== smith\nHi.\n{line}\n"})


def test_names_match_whatever_their_spaces_and_accents(tmp_path):
    lines = ["@portrait Zoe\u0308 = a.png", "@goto le café", "==\xa0Le\xa0cafe\u0301 ==", "@set a\xa0=\xa01"]
    (tmp_path / "a.txt").write_text("\n".join(lines), "utf-8")
    script = read_dialogue(tmp_path / "a.txt")
    assert ([step.name for step in script.steps()], [*script.portraits]) == (["le café", "a"], ["zoë"])


def test_a_loop_with_nothing_to_say_is_stopped(talk):
    with pytest.raises(EcsGameError, match=r"village\.txt:2: it goes round"):
        talk("== smith\n@goto smith")


def test_a_rule_with_a_tag_hears_an_emitted_event_for_each_that_has_it(load):
    rules = """
        [[entity]]
        tags = ["gate"]
        count = 2
        [[rule]]
        on = "bought"
        tag = "gate"
        do = { despawn = "gate" }
    """
    game = load(GAME + rules, **{"village.txt": "== Smith\n@emit bought\nSmith: Done."})
    tap(game, "confirm")
    assert not game.world.count("gate")
