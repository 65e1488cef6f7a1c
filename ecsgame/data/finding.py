"""Finding a game's main file, which is TOML or Python, and reading what it is called."""

from pathlib import Path
from typing import Any

from ecsgame.core.assets import bundled_folder
from ecsgame.data.documents import parse_file
from ecsgame.data.scripts import run_script
from ecsgame.errors import NotFoundError, suggest
from ecsgame.formats.files import locate

GAME_FILE = "game.toml"
APP_FILE = "game.py"


def games_in(folder: Path) -> dict[str, Path]:
    """The main file of each game that has a folder in `folder`."""
    found = {file.parent.name: file for name in (APP_FILE, GAME_FILE) for file in folder.glob(f"*/{name}")}
    return dict(sorted(found.items()))


def bundled_games() -> dict[str, Path]:
    return games_in(bundled_folder("games"))


def find_game(game: str | Path) -> Path:
    """The main file for a path to one, a path to its folder, or the name of a sample."""
    path, samples = Path(game).absolute(), bundled_games()
    for name in (GAME_FILE, APP_FILE):
        try:
            return locate(path, name) if path.is_dir() else locate(path.parent, path.name)
        except (NotFoundError, OSError, ValueError):
            continue
    name = str(game).strip().lower()
    if name in samples:
        return samples[name]
    hint = suggest(name, samples) or " `ecsgame list` names the samples."
    raise NotFoundError(
        f"{game} is not a sample, a game file, or a folder with a {GAME_FILE} or {APP_FILE}.{hint}"
    )


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def name_of(path: Path) -> str:
    """What a game is called that has no title."""
    return path.parent.name if path.name.lower() in (GAME_FILE, APP_FILE) else path.stem


def written_settings(path: Path) -> dict[str, Any]:
    """Unchecked, for listing games without loading them."""
    if is_python(path):
        app = run_script(path).app
        return app._settings if app else {}
    return dict(parse_file(path, path.parent).raw.get("game", {}))
