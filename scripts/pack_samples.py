"""Packs every sample for the browser, behind a gallery page. They share one runtime."""

import argparse
import sys
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from ecsgame import Game
from ecsgame.cli.repacking import replace_packed
from ecsgame.cli.web.bundles import Files, under
from ecsgame.cli.web.contents import Contents
from ecsgame.cli.web.packing import UNCOMPILED
from ecsgame.cli.web.runtime import Runtime
from ecsgame.cli.web.serving import serve
from ecsgame.cli.web.site import page_files, write_files
from ecsgame.data.finding import bundled_games
from ecsgame.errors import EcsGameError

OPENING = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>ecsgame samples</title>
<link rel="icon" href="data:,">
<style>
  body { max-width: 1200px; margin: auto; padding: 32px 24px; background: #0b0e1c; color: #f2f4ff;
         font: 15px/1.4 system-ui, sans-serif; }
  main { display: grid; grid-template-columns: repeat(auto-fill, minmax(250px, 1fr)); gap: 22px; }
  a { overflow: hidden; border-radius: 10px; background: #161b33; color: inherit; text-decoration: none; }
  a:hover, a:focus { outline: 3px solid #ffcf4a; }
  img { display: block; width: 100%; aspect-ratio: 4 / 3; object-fit: cover; }
  h2 { margin: 12px 14px 4px; font-size: 18px; }
  p { margin: 0 14px 14px; color: #93a0c8; }
</style>
<h1>ecsgame samples</h1>
<main>
"""


def gallery_files(runtime: Runtime) -> Files:
    files, cards = Files(), []
    for name, path in bundled_games().items():
        definition = Game.load(path).definition
        files |= under(name, page_files(definition, name, Contents(definition), runtime, above="../"))
        picture = ""
        if (preview := path.with_name("preview.png")).exists():
            files[f"{name}/preview.png"] = preview.read_bytes()
            picture = f'<img src="{name}/preview.png" alt="">'
        title, description = escape(definition.settings.title), escape(definition.settings.description)
        cards.append(f'<a href="{name}/index.html">{picture}<h2>{title}</h2><p>{description}</p></a>\n')
    files["index.html"] = "".join([OPENING, *cards, "</main>\n"]).encode()
    return files | under(runtime.name, runtime.files)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", metavar="DIR", type=Path, default=Path("dist/samples"))
    parser.add_argument("--serve", action="store_true", help="then serve it on this machine")
    arguments = parser.parse_args()
    runtime = Runtime()
    with TemporaryDirectory() as scratch:
        write_files(gallery_files(runtime), Path(scratch, "site"))
        replace_packed(Path(scratch, "site"), arguments.out.absolute())
    if not runtime.is_compiled:
        print(UNCOMPILED, file=sys.stderr)
    print(f"Made {arguments.out}.")
    if arguments.serve:
        serve(arguments.out)


if __name__ == "__main__":
    try:
        main()
    except EcsGameError as error:
        sys.exit(str(error))
