"""`ecsgame new`"""

import json
import os
import re
import secrets
import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ecsgame.cli.outputs import writing
from ecsgame.data.finding import APP_FILE, GAME_FILE, bundled_games, written_settings
from ecsgame.data.schema import game_schema
from ecsgame.data.standard import game_registry
from ecsgame.errors import EcsGameError, suggest

TEMPLATES = Path(__file__).with_name("templates")
# By the name of a template, its main file and what that is copied from.
STARTERS = {"blank": (GAME_FILE, "blank.toml"), "python": (APP_FILE, "python.txt")}
SCHEMA_FILE = "game.schema.json"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="where to put it; nothing is overwritten")
    parser.add_argument(
        "--template", metavar="NAME", default="blank", help="blank, python, or a sample to start from"
    )


def run(arguments: Namespace) -> None:
    folder: Path = arguments.folder
    words = re.sub(r"[\W_]+", " ", folder.resolve().name).strip() or "game"
    # pytest cannot collect two files of one name together.
    files = _template(arguments.template.strip().lower(), f"test_{words.lower().replace(' ', '_')}.py")
    main = GAME_FILE if GAME_FILE in files else APP_FILE
    files[main] = _personalised(main, files[main].decode(), words.title()).encode()
    if main == GAME_FILE:
        files[SCHEMA_FILE] = json.dumps(game_schema(game_registry())).encode()
    with writing(folder):
        # Letter case is ignored, as some file systems do.
        present = {entry.name.casefold() for entry in folder.iterdir()} if os.path.lexists(folder) else set()
        taken = sorted({top for name in files if (top := name.split("/")[0]).casefold() in present})
        if taken:
            raise EcsGameError(f"{folder} already has {', '.join(taken)}. Choose another folder.")
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as file:
                file.write(content)
    where = shlex.quote(str(folder))
    print(f"Made {folder / main}.")
    print(f"Play and edit it:  ecsgame run {where} --watch")
    print(f"Test it:           pytest {where}")


def _template(name: str, test_file: str) -> dict[str, bytes]:
    samples = bundled_games()
    choices = [*STARTERS, *samples]
    if name not in choices:
        hint = suggest(name, choices) or f" Choose from {', '.join(choices)}."
        raise EcsGameError(f"the template cannot be {name!r}.{hint}")
    test = (TEMPLATES / ("test_blank.txt" if name in STARTERS else "test_sample.txt")).read_bytes()
    if name in STARTERS:
        main, template = STARTERS[name]
        return {main: (TEMPLATES / template).read_bytes(), test_file: test}
    source = samples[name].parent
    paths = (path for path in source.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    files = {path.relative_to(source).as_posix(): path.read_bytes() for path in paths}
    files.pop("preview.png", None)
    return files | {test_file: test}


def _personalised(main: str, text: str, title: str) -> str:
    """A game with no save yet takes up the one under its title, so it must not have a sample's."""
    if any(written_settings(path)["title"] == title for path in bundled_games().values()):
        title = f"My {title}"
    if main == APP_FILE:
        own = f'id="{secrets.token_hex(8)}",  # names the save file, so keep it\n    title="{title}"'
        return re.sub(r'title="[^"]*"', lambda _: own, text.replace("\r\n", "\n"), count=1)
    own = f'id = "{secrets.token_hex(8)}"  # names the save file, so keep it\ntitle = "{title}"'
    # A sample's own id stands just above its title.
    text = re.sub(r"(?m)^(id = .*\n)?title = .*", lambda _: own, text.replace("\r\n", "\n"), count=1)
    return f"#:schema ./{SCHEMA_FILE}\n{text}"
