import pytest

from ecsgame import EcsGameError, Game
from ecsgame.formats.translations import read_translations
from ecsgame.testing import tap
from tests.interface import texts

GAME = """
    [vars]
    name = "Play"
    [[entity]]
    Menu = { items = ["Play", "Other"] }
    [[entity]]
    Position = {}
    Text = { text = "[b]Hi[/b], {name}", markup = true }
    [[entity]]
    Panel = { items = ["{name}", "({translate(name)})"], anchor = "top" }
    [[rule]]
    on = "play"
    do = { quit = true }
"""
TABLE = 'English,Français\nPlay,Jouer\n"[b]Hi[/b], {name}","{name}, [b]salut[/b]"\nOther,\n'
SETTING = 'translations = "texts.csv"'


def test_written_texts_are_translated_but_not_values_or_events(write_game, tmp_path):
    folder = write_game(GAME, SETTING, **{"texts.csv": TABLE})
    game = Game.load(folder, saves=tmp_path)
    assert set(texts(game)) == {"Play", "Other", "Hi, Play", "(Play)"}
    game.vars["language"] = "Français"
    tap(game, "confirm")
    assert game.finished
    assert set(texts(Game.load(folder, saves=tmp_path))) == {
        "Jouer",
        "Other",
        "Play, salut",
        "Play",
        "(Jouer)",
    }


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_table_reads_as_any_spreadsheet_saves_it(tmp_path, separator):
    text = 'English| Français|\r\n\r\n Play | Jouer \r\n"a\r\nb"|"c\r\nd"\r\n'.replace("|", separator)
    (tmp_path / "a.csv").write_bytes(text.encode("utf-8-sig"))
    languages = read_translations(tmp_path / "a.csv").languages
    assert languages == {"English": {}, "Français": {"Play": "Jouer", "a\nb": "c\nd"}}


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Yes, please,Oui", "more cells than languages"),
        ("Play,Encore", "already on line 2"),
        ("Bye {name},Adieu {nom}", "no such variable: 'nom'"),
        ('"Open,Ouvert', "unexpected end"),
    ],
)
def test_a_mistake_is_refused_with_its_line(load, row, message):
    with pytest.raises(EcsGameError, match=f"texts.csv:5: .*{message}"):
        load(GAME, SETTING, **{"texts.csv": TABLE + row})
