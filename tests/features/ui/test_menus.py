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
