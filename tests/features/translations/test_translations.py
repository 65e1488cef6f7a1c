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
@pytest.mark.parametrize(("first", "line_end"), [("", "\r\n"), ("", "\r"), ("sep=|\n", "\n")])
def test_a_table_reads_as_any_spreadsheet_saves_it(tmp_path, separator, first, line_end):
    text = first + 'English| Français|\n\n Play | Jouer \n"a\nb"|"c\nd"\n'
    text = text.replace("|", separator).replace("\n", line_end)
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


def test_a_title_above_the_table_is_named(load):
    with pytest.raises(EcsGameError, match="Remove 'My texts' and all else above"):
        load(GAME, SETTING, **{"texts.csv": "My texts\n" + TABLE})


@pytest.mark.parametrize("language", ["FRANÇAIS", " français", "Franc\u0327ais"])
def test_a_language_is_found_however_it_is_typed(load, language):
    game = load(f"{GAME}[saved]\nlanguage = '{language}'", SETTING, **{"texts.csv": TABLE})
    assert (game.vars["language"], "Jouer" in texts(game)) == ("Français", True)
    game.vars["language"] = language
    assert game.world.language.translate("Play") == "Jouer"


def test_a_starting_language_that_the_table_lacks_is_refused(load):
    with pytest.raises(EcsGameError, match=r"no such language: 'Francais'\. Did you mean Français"):
        load(f"{GAME}[saved]\nlanguage = 'Francais'", SETTING, **{"texts.csv": TABLE})
