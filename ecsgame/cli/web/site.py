"""Writing the static files of a game's page."""

import hashlib
import json
from html import escape
from pathlib import Path
from string import Template

from ecsgame.cli.web.bundles import Files, bundle, remembering, squeezed
from ecsgame.cli.web.contents import Contents
from ecsgame.cli.web.runtime import PAGE, STANDARD_FOLDER, Runtime
from ecsgame.core.controls import KEYS
from ecsgame.data.definition import Definition


def page_files(
    definition: Definition, name: str, contents: Contents, runtime: Runtime, above: str = ""
) -> Files:
    """`above` leads from the page to the folder that holds the runtime's, such as "../"."""
    game = remembering(squeezed, bundle(contents.files))
    game_file, folder = f"game-{hashlib.sha256(game).hexdigest()[:10]}.bin", above + runtime.name
    shared = ["interpreter.bin", "standard.bin", "engine.bin"]
    shared += [runtime.add_numpy()] if contents.needs_numpy else []
    shared += [runtime.add_seldom_needed()] if contents.needs_seldom_needed else []
    parts = {Path(it).stem: {"url": f"{folder}/{it}", "size": len(runtime.files[it])} for it in shared}
    settings = definition.settings
    config = {
        "name": name,
        "title": settings.title,
        "game": contents.main,
        "fonts": list(contents.fonts),
        "controls": [f"key.{key}" for key in KEYS],
        "runtime": runtime.name,
        "lock": runtime.lock,
        "standard": STANDARD_FOLDER,
        "parts": parts | {"game": {"url": game_file, "size": len(game)}},
    }
    page = Template((PAGE / "index.html").read_text(encoding="utf-8")).substitute(
        title=escape(settings.title),
        description=escape(settings.description),
        runtime=folder,
        config=json.dumps(config).replace("<", "\\u003c"),  # or a title could end the script element
    )
    return {"index.html": page.encode(errors="xmlcharrefreplace"), game_file: game}


def write_files(files: Files, folder: Path) -> None:
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
