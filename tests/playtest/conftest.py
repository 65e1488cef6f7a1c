import pytest

from tests.cli.conftest import ecsgame  # noqa: F401


@pytest.fixture
def write(tmp_path):
    """Makes a game of a game file, less its first two lines, and a script."""

    def write(toml="", script=None):
        folder = tmp_path / "made"
        folder.mkdir(exist_ok=True)
        if script is not None:
            (folder / "script.py").write_text(f"from ecsgame import *\n{script}", encoding="utf-8")
        named = "" if script is None else 'script = "script.py"\n'
        (folder / "game.toml").write_text(f"[game]\nformat = 1\n{named}{toml}", encoding="utf-8")
        return folder

    return write
