from random import Random

import pytest

from ecsgame import (
    App,
    Bar,
    Button,
    Column,
    EcsGameError,
    Game,
    Label,
    Menu,
    Panel,
    Position,
    Row,
    Sprite,
    Text,
    Theme,
    Toggle,
    Vars,
    measure_text,
)
from ecsgame.features.ui import layout
from ecsgame.features.ui.building import build_root
from ecsgame.game.live.reloading import reload
from ecsgame.testing import click, drag, hold, tap
from tests.interface import boxes, click_on, taps, texts

FORM = """
    [vars]
    name = ""
    hints = false
    speed = 5
    level = "Easy"
    coins = 30
    heard = []
    [[entity]]
    Panel.items = [
      { toggle = "hints", label = "Hints", event = "changed" },
      { slider = "speed", label = "Speed", minimum = 0, maximum = 10, step = 1 },
      { selector = "level", label = "Level", options = ["Easy", "Hard", "Mad"] },
      { entry = "name", label = "Name", max_length = 8, event = "changed" },
      { button = "Buy", enabled = "coins >= 30" },
    ]
    [[rule]]
    on = "buy"
    do = { set = "coins", to = "coins - 30" }
    [[rule]]
    on = "changed"
    do = { set = "heard", to = "heard + [event.value]" }
    [[rule]]
    on = "input"
    input = "jump"
    do = { set = "heard", to = "heard + ['jump']" }
"""


def made(*components, **settings):
    app = App(**settings)

    @app.scene
    def main(world):
        world.spawn(*components)

    return Game.load(app)


def values(game):
    return [game.vars[name] for name in ("hints", "speed", "level", "coins")]


@pytest.mark.parametrize(("device", "confirm"), [("key", "key.space"), ("pad", "pad.a")])
def test_keys_and_gamepads_work_every_control_and_the_game_hears_none_of_it(load, device, confirm):
    game = load(FORM)
    up, down, left, right = (f"{device}.{way}" for way in ("up", "down", "left", "right"))
    taps(game, confirm, down, right, right, down, left, down, down, confirm, confirm, up)
    assert (values(game), game.vars["heard"]) == ([True, 7, "Mad", 0], [True])


def test_the_mouse_works_every_control(load):
    game = load(FORM)
    for text in ("Hints", "Speed", "▶", "Buy", "Buy"):
        click_on(game, text)
    assert values(game) == [True, 5, "Hard", 0]
    x, y = texts(game)["Hard"][0], texts(game)["Speed"][1]
    drag(game, (x, y), (0, 0))
    assert game.vars["speed"] == 0


def test_a_held_direction_repeats(load):
    game = load(FORM)
    tap(game, "down")
    hold(game, "left", ticks=20)
    assert game.vars["speed"] == 4
    game.step()
    hold(game, "left", ticks=60)
    assert game.vars["speed"] == 0


def test_typing_takes_any_language_and_is_never_read_as_markup(load):
    game = load(FORM)
    click_on(game, "Name")
    game.input.type_text("e\u0301Ж語\r{x}[b]")
    taps(game, "key.s", "key.space", "key.left", "key.backspace")
    assert game.vars["name"] == "éЖ語{x}b"
    game.input.type_text("[")
    tap(game, "key.enter")
    assert game.vars["heard"] == ["éЖ語{x}[b"]
    assert "éЖ語{x}[b" in texts(game)
    assert game.input.uses("key.p")


def test_a_gamepad_picks_letters(load):
    game = load(FORM)
    taps(
        game,
        *["pad.down"] * 3,
        "pad.a",
        "pad.down",
        "pad.down",
        "pad.right",
        "pad.right",
        "pad.left",
        "pad.a",
    )
    assert game.vars["heard"] == ["BA"]


def test_a_stored_snapshot_goes_on_alike(load, tmp_path):
    def finish():
        game.input.type_text("x")
        taps(game, "key.backspace", "key.backspace", "key.down", "confirm")
        return game.world.digest(), game.vars["name"]

    game = load(FORM)
    click_on(game, "Name")
    game.input.type_text("abc")
    tap(game, "key.left")
    game.input.type_text("q")
    game.save_snapshot(tmp_path / "now")
    expected = finish()
    game = load(FORM)
    game.load_snapshot(tmp_path / "now")
    assert finish() == expected
    assert expected[1] == "abc"


def test_an_edit_shows_at_once_and_keeps_the_highlight(load):
    game = load(FORM)
    tap(game, "down")
    path = game.definition.path
    path.write_text(path.read_text("utf-8").replace("Hints", "Tips") + "theme = { size = 10 }", "utf-8")
    assert reload(game, [path]).restart is None
    tap(game, "right")
    assert ("Tips" in texts(game), game.vars["speed"]) == (True, 6)
    assert {text.size for _, (text,) in game.world.query(Text)} == {10, 7}


def test_an_anchored_panel_fits_its_content_and_follows_the_window():
    game = made(Panel(["{score}"], anchor="bottom_right", margin=10), vars={"score": 1}, resize="expand")
    ((left, _, right, bottom),) = boxes(game)
    assert (right, bottom) == pytest.approx((790, 590))
    game.vars["score"] = 1_000_000
    game.input.resize(1000, 400)
    game.step()
    ((wider, _, right, bottom),) = boxes(game)
    assert (right, bottom) == pytest.approx((990, 390))
    assert right - wider > 790 - left + 50


def test_long_text_wraps_within_the_view():
    ((left, top, right, bottom),) = boxes(made(Panel(["word " * 100])))
    assert 0 < left < right < 800 and 100 < bottom - top < 600


def test_a_label_of_two_lines_fits_its_button():
    game = made(Button("WWWWWWWW\nsecond"))
    ((left, top, right, bottom),) = boxes(game)
    width, height = measure_text(game.world, Text("WWWWWWWW\nsecond", size=26, bold=True))
    assert right - left > width + 20 and bottom - top > height + 10


def test_a_long_menu_scrolls_by_keys_wheel_and_bar():
    game = made(Menu([f"Level {n}" for n in range(40)], title="Pick"))
    assert "Level 0" in texts(game) and "Level 39" not in texts(game)
    tap(game, "up")
    assert {"Pick", "Level 39"} <= texts(game).keys()
    assert all(top >= 0 and bottom <= 600 for _, top, _, bottom in boxes(game))
    game.input.move_pointer(400, 300)
    tap(game, "mouse.wheel_up")
    assert "Level 39" not in texts(game) and "Level 38" in texts(game)
    x = max(box[2] for box in boxes(game)) - 2
    drag(game, (x, 400), (x, 0))
    assert "Level 0" in texts(game)


def test_keys_scroll_mere_text():
    game = made(Panel([f"Line {n}" for n in range(50)]))
    tap(game, "down")
    assert "Line 0" not in texts(game) and "Line 1" in texts(game)


@pytest.mark.parametrize("height", [None, 120])
def test_a_text_that_is_taller_than_its_place_scrolls_line_by_line(height):
    tale = " ".join(f"[b]Verse[/b] [icon=star.png] [color=gold]{{{{{n}}}}}[/color] [[b]" for n in range(60))
    game = made(Panel(["Tale", Column([tale], height=height), "The end"], width=240))
    read = {}
    for _ in range(60):
        assert {"Tale", "The end"} <= texts(game).keys()
        assert all(0 < y < 600 for _, y in texts(game).values())
        read |= texts(game)
        tap(game, "down")
    del read["Tale"], read["The end"]
    assert " ".join(read) == " ".join(f"Verse \ufffc {{{n}}} [b]" for n in range(60))


def test_a_grid_repeats_for_each_item_and_says_which_was_chosen():
    slots = Row([Button("{item}", icon="{item}.png", event="use")], each="bag", columns=2)
    game, used = made(Panel([slots]), vars={"bag": ["heart", "star", "orb"]}), []
    game.world.on("use", lambda event: used.append(event.data))
    heart, star, orb = texts(game).values()
    assert (heart[1], heart[0]) == (star[1], orb[0])
    taps(game, "right", "confirm", "down", "confirm")
    assert used == [{"index": 1, "item": "star"}, {"index": 2, "item": "orb"}]
    game.vars["bag"] = []
    tap(game, "confirm")
    assert (texts(game), list(game.world.query(Sprite))) == ({}, [])


@pytest.mark.parametrize(("value", "filled"), [("fuel", 0.25), ("fuel * 9", 1), ("first('gone').x", 0)])
def test_a_bar_shows_its_share(value, filled):
    game = made(Panel([Bar(value, maximum=8, width=104, height=16)], frame=False), Vars(fuel=2))
    left, _, right, _ = boxes(game)[1]
    assert right - left == pytest.approx(100 * filled, abs=0.02)


def test_a_bar_is_drawn_over_its_entity_in_the_world():
    game = made(Position(100, 100), Bar("fuel", maximum=4, color="red", offset=(0, -20)), Vars(fuel=2))
    picture = game.screenshot()
    assert [picture.getpixel((x, 80))[:3] for x in (90, 110)] == [(255, 0, 0), (0, 0, 0)]


def test_a_modal_panel_keeps_input_from_the_game_and_from_older_panels():
    game = made(Panel([Toggle("on", label="Old")], anchor="top"), vars={"on": False})
    game.input.press("key.x")
    game.step()
    modal = game.world.spawn(Panel([Label("Wait")], modal=True))
    game.step()
    assert game.input.released("key.x") and not game.input.held("key.x")
    click_on(game, "Old")
    tap(game, "confirm")
    assert not game.vars["on"]
    game.world.despawn(modal)
    game.step()
    tap(game, "confirm")
    assert game.vars["on"]


def test_only_a_framed_panel_consumes_clicks():
    for frame in (True, False):
        game = made(Panel(["Score"], frame=frame))
        game.input.move_pointer(400, 300)
        hold(game, "mouse.left", ticks=1)
        assert game.input.pressed("mouse.left") is not frame
        click(game, 0, 0)


def test_the_theme_reaches_menus_unless_they_say_otherwise():
    game = made(Menu(["Go"], title="Game", color="red"), theme=Theme(size=10, accent="lime", color="blue"))
    title, _ = (text for _, (text,) in sorted(game.world.query(Text), key=lambda it: it[0]))
    assert (title.color, title.size) == ("lime", pytest.approx(13 * 2.4))


@pytest.mark.parametrize(
    ("widget", "message"),
    [
        ('{ buton = "Go" }', r"no such widget: 'buton'. Did you mean button\?"),
        ('{ bar = "helth" }', "no such variable: 'helth'"),
        ('{ toggle = "1 + 2" }', "expected the name of a variable"),
        ('{ icon = "hart.png" }', "no file 'hart.png'"),
        ('{ row = ["{item}"] }', "no such variable: 'item'"),
        ('"[/b]"', "closes no tag"),
        ('{ label = "x", visible = "random() > 0.5" }', "cannot be used in text that is shown"),
    ],
)
def test_a_wrong_widget_is_refused_at_its_line(load, widget, message):
    with pytest.raises(EcsGameError, match=f"game.toml:2: .*{message}"):
        load(f"[[entity]]\nPanel.items = [{widget}]")


def test_too_many_widgets_are_refused():
    with pytest.raises(EcsGameError, match="limited to 5,000 widgets"):
        made(Panel([Row([Row([], each=10**9)], each=3)]))


def test_a_panel_is_set_out_again_only_when_it_changes(load, monkeypatch):
    game, built = load(FORM), []
    game.step()
    monkeypatch.setattr(layout, "build_root", lambda *given: built.append(1) or build_root(*given))
    game.step(10)
    game.vars["speed"] = 1
    game.step(10)
    assert len(built) == 1


def test_restoring_on_every_tick_changes_nothing(load):
    listed = """
    [[entity]]
    Panel.anchor = "left"
    Panel.items = [{ column = ["{item}", { button = "{coins}", event = "buy" }], each = "speed * 3" }]
    """
    plain, restored, chance = load(FORM + listed), load(FORM + listed), Random(1)
    for _ in range(120):
        name = chance.choice(
            ["up", "down", "down", "left", "right", "confirm", "mouse.left", "mouse.wheel_down"]
        )
        feed, place = (
            chance.choice(["press", "release", "release"]),
            (chance.choice([50, 450]), chance.uniform(150, 450)),
        )
        restored.restore(restored.snapshot())
        for game in (plain, restored):
            if name == "mouse.left":
                game.input.move_pointer(*place)
            getattr(game.input, feed)(name)
            game.step(2)
        assert plain.world.digest() == restored.world.digest()
