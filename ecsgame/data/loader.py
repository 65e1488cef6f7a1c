"""From a game's name or path to its checked Definition, or to every problem with it at once."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from ecsgame.core.assets import Assets
from ecsgame.core.controls import CONTROLS, PLAYERS, STANDARD_BINDINGS, control_name, split_player
from ecsgame.core.fields import fields_of
from ecsgame.core.kinds import Kind
from ecsgame.core.registry import Registry
from ecsgame.data.blueprint import Blueprint
from ecsgame.data.definition import MAIN_SCENE, Definition, PlaytestSettings, Settings
from ecsgame.data.documents import (
    FORMAT,
    Document,
    Item,
    add_document,
    one_or_more,
    parse_file,
    read_document,
)
from ecsgame.data.finding import find_game, is_python, name_of
from ecsgame.data.interface import check_translations, declare_interface, declare_options_scene
from ecsgame.data.meanings import Meanings
from ecsgame.data.names import Names
from ecsgame.data.operators import check_data
from ecsgame.data.prefabs import PrefabReader
from ecsgame.data.problems import GameFileError, Problems
from ecsgame.data.reading import Reader
from ecsgame.data.scenes import SceneReader, read_variables
from ecsgame.data.scripts import Script, run_script, script_of_app
from ecsgame.data.standard import game_registry
from ecsgame.errors import InvalidValueError, brief, suggest
from ecsgame.formats.files import locate


def load_definition(game: str | Path | Blueprint, script_of: Definition | None = None) -> Definition:
    """With `script_of`, the script of that definition is not run again, if the game still names it."""
    problems = Problems()
    path = script_of.path if script_of else game._path if isinstance(game, Blueprint) else find_game(game)
    if isinstance(game, Blueprint):
        script = script_of_app(game)
        document = _read_app(path, script, problems)
    elif is_python(path):
        script = script_of.script if script_of else run_script(path)
        document = _read_app(path, script, problems)
    else:
        document, script = _read_toml(path, script_of, problems)
    assets, registry = Assets(path.parent), _registry(document, script, problems)
    reader = Reader(Names(registry, script.words, problems), Meanings(assets))
    settings = _read_settings(reader, document, path)
    translations = declare_interface(reader, document, settings)
    declare_options_scene(document, settings, script.app._scenes if script.app else ())
    variables = read_variables(reader, document.tables["vars"])
    saved = read_variables(reader, document.tables["saved"])
    for name in saved.keys() & variables:
        problems.add(document.tables["saved"][name].place, "already in [vars]. Declare it in one place.")
    for name, item in document.tables["saved"].items():
        with problems.at(item.place):
            check_data(saved[name])
    bindings = _read_bindings(reader, document)
    scene_reader = SceneReader(reader, document, script.app)
    prefab_reader = PrefabReader(reader, document.tables["prefab"])
    prefabs, scenes = prefab_reader.prefabs(), scene_reader.scenes(prefab_reader)
    if playtest := document.settings.get("playtest"):
        # Its invariants may name the variables of any scene.
        settings = replace(settings, playtest=reader.read(PlaytestSettings, playtest) or settings.playtest)
    files = [
        *dict.fromkeys(
            file for file in document.files + script.files if not is_python(file) or file in script.files
        )
    ]
    definition = Definition(
        path,
        settings,
        assets,
        registry,
        script,
        reader.names,
        files,
        variables,
        saved,
        bindings,
        prefabs,
        scenes,
    )
    if translations and settings.translations:
        check_translations(reader, settings.translations, translations)
    _check_names(definition, document.game)
    problems.raise_any()
    definition.titled = bool("title" in document.settings and document.settings["title"].raw)
    return definition


def _read_app(path: Path, script: Script, problems: Problems) -> Document:
    if script.app is None:
        raise InvalidValueError(
            f"{path.name} makes no App. Give it `app = App()`, or name the game file whose script it is."
        )
    document = read_document(path, script.app._written()[0], problems)
    if "script" in document.settings:
        problems.add(document.settings["script"].place, "an App is its own script. Import any other.")
    return document


def _read_toml(path: Path, script_of: Definition | None, problems: Problems) -> tuple[Document, Script]:
    document = read_document(path, parse_file(path, path.parent), problems)
    _refuse_other_formats(document.game)
    if isinstance(document.game.raw, dict) and "format" not in document.settings:
        problems.add(document.game.place, f"a game file begins with [game] and format = {FORMAT}.")
    if script_of and _script_name(document.game) == script_of.settings.script:
        script = script_of.script
    else:
        script = _run_script(document.game, path.parent, problems)
    if script.app is not None:
        root = script.app._written()[0]
        if any(document.lists.values()) and "start" not in script.app._settings:
            root.raw["game"].pop("start", None)  # the file's own entities and rules are "main"
        add_document(document, script.files[0], root, problems)
    return document, script


def _refuse_other_formats(game: Item) -> None:
    """Nothing else in a file of another format can be judged."""
    version = game.raw.get("format", FORMAT) if isinstance(game.raw, dict) else FORMAT
    if type(version) is int and version != FORMAT:
        remedy = "Upgrade ecsgame" if version > FORMAT else f"Write format = {FORMAT}"
        cause = f"this ecsgame reads format {FORMAT}, not {brief(version)}"
        raise GameFileError(f"{game.place / 'format'}: {cause}. {remedy}.")


def _script_name(game: Item) -> object:
    return game.raw.get("script") if isinstance(game.raw, dict) else None


def _run_script(game: Item, folder: Path, problems: Problems) -> Script:
    name = _script_name(game)
    if isinstance(name, str):
        with problems.at(game.place / "script"):
            return run_script(locate(folder, name))
        # Without its script, all that the script defines would be reported as unknown.
        problems.raise_any()
    return Script()


def _registry(document: Document, script: Script, problems: Problems) -> Registry:
    named = document.settings.get("plugins")
    names = [it.raw for it in one_or_more(named, problems) if it.is_a(str, problems)] if named else []
    with problems.at(named.place if named else document.game.place / ("plugins" if script.app else "script")):
        return game_registry([*names, *script.plugins])
    raise GameFileError("\n".join(problems.lines()))


def _read_settings(reader: Reader, document: Document, path: Path) -> Settings:
    game, keys = document.game, {key: it for key, it in document.settings.items() if key != "playtest"}
    # Each is read alone, so that one wrong setting does not hide the others from later checks.
    values = {"format": FORMAT}
    for key, item in keys.items():
        fields = {name: replace(field, default=None) for name, field in fields_of(Settings).items()}
        values |= reader.arguments(fields, {key: item}, game.place) or {}
    settings = Settings(**values)  # type: ignore[arg-type]
    reader.meanings.tick_rate = settings.tick_rate
    with reader.problems.at(game.place / "masks"):
        reader.meanings.name_masks(settings.masks)
    return replace(settings, title=settings.title or name_of(path))


def _read_bindings(reader: Reader, document: Document) -> dict[str, tuple[str, ...]]:
    bindings = dict(STANDARD_BINDINGS)
    for action, item in _actions_in(reader, document):
        bindings[action] = ()
        for control in one_or_more(item, reader.problems):
            with reader.problems.at(control.place):
                if control.is_a(str, reader.problems):
                    bindings[action] += (control_name(control.raw),)
    reader.names.defined[Kind.INPUT.value].update(bindings, CONTROLS)
    actions = {split_player(name)[1] for name in bindings}
    reader.names.defined[Kind.INPUT.value].update(
        actions, (f"player{n}.{it}" for n in PLAYERS for it in actions)
    )
    return bindings


def _actions_in(reader: Reader, document: Document) -> Iterator[tuple[str, Item]]:
    """An action in the table [input.player2] is named "player2.ACTION"."""
    for key, item in document.tables["input"].items():
        is_player = isinstance(item.raw, dict) and key.lower().startswith("player")
        named = (
            {f"{key}.{name}": it for name, it in item.table(reader.problems).items()}
            if is_player
            else {key: item}
        )
        for name, controls in named.items():
            with reader.problems.at(controls.place):
                player, action = split_player(name)
                if is_player and not player:
                    raise InvalidValueError("a player's table is named like [input.player2].")
                yield f"player{player}.{action}" if player else name, controls


def _check_names(definition: Definition, game: Item) -> None:
    names = definition.names
    if definition.settings.start == MAIN_SCENE and MAIN_SCENE not in definition.scenes:
        names.problems.add(game.place, f"say which scene to `start` with: {', '.join(definition.scenes)}.")
    for plugin in definition.script.plugins:
        specs: list[Any] = [*plugin._systems, *plugin._listeners, *plugin._draws]
        for spec in specs:
            for scene in spec.scenes or ():
                names.use(Kind.SCENE.value, scene, game.place / "script")
    names.emitted |= names.defined[Kind.EVENT.value]
    names.defined[Kind.EVENT.value].update(definition.registry.events)
    for scene_definition in definition.scenes.values():
        for rule in scene_definition.rules:
            # An event that nothing emits is only warned of, unless it looks like a slip of the pen.
            if suggest(rule.event, names.defined[Kind.EVENT.value]).endswith("?"):
                names.use(Kind.EVENT.value, rule.event, rule.place / "on")
    names.check_uses()
