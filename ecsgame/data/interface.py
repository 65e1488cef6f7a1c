"""What the settings `theme`, `options` and `translations` add to a game."""

import ast
from typing import Any

import tomli

from ecsgame.core.controls import action_controls
from ecsgame.core.kinds import LiveText
from ecsgame.data.definition import Definition, Settings
from ecsgame.data.documents import Document, Item
from ecsgame.data.evaluation import Evaluator
from ecsgame.data.problems import Place, Source, line_of
from ecsgame.data.reading import Reader
from ecsgame.data.syntax import Slot, parse_template
from ecsgame.errors import brief, suggest
from ecsgame.features.options.settings import DEFAULTS, VARIABLE
from ecsgame.features.options.system import OptionsSystem
from ecsgame.features.ui.system import MenuSystem
from ecsgame.features.ui.theme import Theme
from ecsgame.formats.markup import parse_markup
from ecsgame.formats.translations import Translations, language_meant, read_translations

OPTIONS_SCENE = """
[game.options]
background = "#000000a0"
entity = [{ Options = {} }]
rule = [{ on = "back", do = { pop = true } }]
"""


def declare_interface(reader: Reader, document: Document, settings: Settings) -> Translations | None:
    """Adds to the document what the game has not written itself, and returns the translations."""
    tables, table = document.tables, None

    def declare(section: str, name: str, value: Any, setting: str) -> None:
        tables[section].setdefault(name, Item(value, document.settings[setting].place))

    if settings.translations:
        with reader.problems.at(document.settings["translations"].place):
            table = reader.meanings.assets.load(settings.translations, read_translations)
            if "language" not in tables["vars"]:
                declare("saved", "language", next(iter(table.languages)), "translations")
            _respell_language(reader, tables["vars" if "language" in tables["vars"] else "saved"], table)
    if settings.options:
        declare("saved", VARIABLE, DEFAULTS, "options")
    return table


def _respell_language(reader: Reader, variables: dict[str, Item], table: Translations) -> None:
    item = variables["language"]
    name = language_meant(item.raw, table.languages)
    if name not in table.languages:
        reader.problems.add(
            item.place, f"no such language: {brief(item.raw)}.{suggest(name, table.languages)}"
        )
    variables["language"] = Item(name, item.place)


def declare_options_scene(document: Document, settings: Settings, scenes_of_app: Any) -> None:
    if settings.options and "options" not in scenes_of_app:
        scenes, place = document.tables["scene"], document.settings["options"].place
        if not scenes and not scenes_of_app:
            scenes["main"] = Item({}, place)
        # Live editing and save slots compare scenes by their text, so this one has some too.
        source = Source(place.source.name, OPTIONS_SCENE)
        source.lines = {("game", "options"): place.line}
        scene = tomli.loads(OPTIONS_SCENE)["game"]["options"]
        scenes.setdefault("options", Item(scene, Place(source, ("game", "options"))))


def add_interface(definition: Definition, evaluator: Evaluator) -> None:
    """Gives the world the game's theme, translations and options."""
    settings, world = definition.settings, evaluator.world
    world.system(MenuSystem).theme = settings.theme or Theme()
    file = settings.translations
    evaluator.translations = definition.assets.load(file, read_translations).languages if file else {}
    inputs = settings.options if isinstance(settings.options, tuple) else ()
    defaults = {name: it for name in inputs if (it := action_controls(definition.bindings, name)) is not None}
    world.system(OptionsSystem).offer(defaults, list(evaluator.translations))


def check_translations(reader: Reader, file: str, table: Translations) -> None:
    """A translation may use the game's variables, and any other name that its original does."""
    for texts in table.languages.values():
        for source, text in texts.items():
            place = line_of(file, table.lines[source])
            with reader.problems.at(place):
                parse_markup(text)
                if "{" in text or "}" in text:
                    reader.within((), dict.fromkeys(_names_in(source))).read(LiveText, Item(text, place))


def _names_in(template: str) -> list[str]:
    trees = [part.expression.tree for part in parse_template(template) if isinstance(part, Slot)]
    return [node.id for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)]
