import pytest

from ecsgame import Button, EcsGameError, Figure, Menu, Position, Text, World
from ecsgame.systems import MenuSystem


@pytest.fixture
def world():
    return World(systems=[MenuSystem()])


@pytest.fixture
def chosen(world):
    heard = []
    for name in ("play", "high_scores", "quit", "pause"):
        world.on(name, lambda event: heard.append(event.name))
    return heard


def tap(world, *controls):
    for control in controls:
        world.input.press(control)
        world.input.release(control)
        world.step()


def point_at(world, label):
    place = next(place for _, (text, place) in world.query(Text, Position) if text.text == label)
    world.input.move_pointer(place.x, place.y)


def lit(world):
    return [text.text for _, (text, figure) in world.query(Text, Figure) if figure.fill == Menu([]).accent]


@pytest.mark.parametrize(("down", "confirm"), [("key.down", "key.enter"), ("pad.down", "pad.a")])
def test_keys_and_gamepads_move_wrap_and_choose(world, chosen, down, confirm):
    world.spawn(Menu(["Play", "High scores!", "Quit"], title="Game", sound="select.wav"))
    assert lit(world) == ["Play"]
    tap(world, confirm, down, confirm, down, confirm, down, confirm, "up", confirm)
    assert chosen == ["play", "high_scores", "quit", "play", "quit"]
    assert len(world.audio.played) == 9


def test_a_click_must_begin_and_end_on_one_item(world, chosen):
    world.spawn(Menu({"Go": "play", "Leave": "quit"}))
    point_at(world, "Go")
    world.input.press("mouse.left")
    point_at(world, "Leave")
    world.input.release("mouse.left")
    world.step(3)
    assert (chosen, lit(world)) == ([], ["Leave"])
    tap(world, "mouse.left")
    assert chosen == ["quit"]


def test_a_resting_pointer_does_not_fight_the_keys(world):
    world.spawn(Menu(["Play", "Quit"]))
    point_at(world, "Play")
    tap(world, "down")
    world.step(5)
    assert lit(world) == ["Quit"]


@pytest.mark.parametrize("control", ["key.enter", "mouse.left"])
def test_the_press_that_opens_a_menu_does_not_choose_from_it(control):
    def open_menu(world, dt):
        if world.input.pressed(control):
            world.spawn(Menu(["Play"]))

    world, heard = World(systems=[]), []
    world.add_system(open_menu, "input")
    world.add_system(MenuSystem())
    world.on("play", heard.append)
    world.input.move_pointer(400, 300)
    world.input.press(control)
    world.step(3)
    world.input.release(control)
    world.step(3)
    assert (heard, lit(world)) == ([], ["Play"])


def test_the_highlight_crosses_to_buttons_unless_they_refuse_it(world, chosen):
    world.spawn(Button("II", event="pause", focusable=False), Position(700, 300))
    world.spawn(Menu(["Play", "High scores"], layout="row"))
    world.spawn(Button("Quit"), Position(400, 500))
    tap(world, "right", "right", "confirm", "down", "confirm")
    point_at(world, "II")
    tap(world, "mouse.left", "confirm")
    assert chosen == ["play", "quit", "pause", "quit"]


def test_the_parts_follow_the_menu_and_go_with_it(world):
    menu = world.spawn(Menu(["Play", "Quit"], selected=1))
    world.get(menu, Menu).items = ["Resume"]
    world.step()
    assert lit(world) == ["Resume"]
    world.despawn(menu)
    world.step()
    assert world.count() == 0


def test_a_restored_menu_goes_on_alike(world):
    world.spawn(Menu(["Play", "Options", "Quit"]))
    tap(world, "down")
    saved = world.snapshot()
    tap(world, "down")
    expected = world.digest()
    world.restore(saved)
    tap(world, "down")
    assert (world.digest(), lit(world)) == (expected, ["Quit"])


def test_events_are_named_after_labels():
    assert Menu(["Play again", "Music: {music}", "开始"]).events() == ["play_again", "music", "开始"]
    with pytest.raises(EcsGameError, match="no event can be named after '>'"):
        Button(">")


DEATH = """
    vars.choices = 0
    [scene.play]
    rule = [{ on = "timer", after = 1, do = { switch = "over", fade = %s } }]
    [scene.over]
    entity = [{ %s }]
    rule = [{ on = "again", do = { set = "choices", to = "choices + 1" } }]
"""
OVER = ['Menu = { items = ["Again"] }', 'Panel = { items = [{ button = "Again" }], modal = true }']


def press_every(game, control, period, ticks):
    for _ in range(ticks):
        if game.tick % period == 0:
            game.input.press(control)
            game.input.release(control)
        game.step()


@pytest.mark.parametrize("interface", OVER)
@pytest.mark.parametrize(
    ("control", "period", "fade"),
    [
        ("key.space", 6, 0),
        ("key.space", 35, 0),
        ("pad2.a", 7, 0.4),
        ("key.enter", 9, 0),
        ("mouse.left", 8, 0),
    ],
)
def test_a_player_who_taps_in_play_sees_the_menu_before_choosing(load, interface, control, period, fade):
    game = load(DEATH % (fade, interface), "start = 'play'")
    game.input.move_pointer(400, 300)
    while game.scene == "play":
        press_every(game, control, period, 1)
    game.restore(game.snapshot())
    press_every(game, control, period, 45)
    assert game.vars["choices"] == 0
    press_every(game, control, period, 40)
    assert game.vars["choices"] > 0


def test_another_key_than_the_one_that_was_tapped_chooses_at_once(load):
    game = load(DEATH % (0, OVER[0]), "start = 'play'")
    press_every(game, "key.space", 6, 65)
    tap(game, "key.enter")
    assert game.vars["choices"] == 1


def test_space_goes_through_a_row_of_menus_as_fast_as_it_is_pressed(world, chosen):
    def renew(event=None):
        for entity, _ in list(world.query(Menu)):
            world.despawn(entity)
        world.after(0.1, lambda: world.spawn(Menu(["Play"])))

    world.on("play", renew)
    renew()
    for _ in range(4):
        world.step(8)
        tap(world, "key.space")
    assert chosen == ["play"] * 4
