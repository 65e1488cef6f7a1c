"""The manual's examples run, its links lead somewhere, and its reference matches the code."""

import inspect
import re
import sys
from pathlib import Path
from types import ModuleType

import pytest
import tomli

from ecsgame import Game
from scripts import reference

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(python|toml|text)\n(.*?)^```", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"# (\w+\.(?:py|toml|txt))\n")

pytestmark = pytest.mark.compiled_only


def by_name(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=by_name
)
def test_examples_run(page, tmp_path, monkeypatch):
    """A block that begins `# game.py` is saved under that name, and one with [game] as game.toml."""
    monkeypatch.chdir(tmp_path)
    module = ModuleType("example")
    monkeypatch.setitem(sys.modules, "example", module)
    blocks = BLOCK.findall(page.read_text("utf-8"))
    for _, text in blocks:
        if named := FILE_NAME.match(text):
            (tmp_path / named[1]).write_text(text, "utf-8")
    for language, text in blocks:
        if language == "python":
            before = dict(vars(module))
            exec(compile(text, page, "exec"), vars(module))
            for name, test in list(vars(module).items()):
                if name.startswith("test_") and before.get(name) is not test:
                    # A page that shows one game both ways has its tests run on both.
                    for game in (tmp_path, *([module.app] if hasattr(module, "app") else [])):
                        test(*[Game.load(game) for _ in inspect.signature(test).parameters])
            if "App(" in text and "@app.scene" in text:
                Game.load(module.app).step(120)
        elif language == "toml" and "game" in tomli.loads(text):
            (tmp_path / "game.toml").write_text(text, "utf-8")
            game = Game.load(tmp_path)
            game.step(120)
            assert game.tick > 0


@pytest.mark.parametrize("page", PAGES, ids=by_name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose) + re.findall(r'src="([^"]+)"', prose):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings], link


def test_the_readme_lists_every_page():
    manual = PAGES[0].read_text("utf-8").partition("## Manual")[2]
    assert [name for name in map(by_name, PAGES[1:]) if f"]({name})" not in manual] == []


def test_the_reference_is_up_to_date():
    stale = [path.name for path, text in reference.pages().items() if path.read_text("utf-8") != text]
    assert not stale, "run .venv/bin/python scripts/reference.py"
