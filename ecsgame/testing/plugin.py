"""The `world` and `game` fixtures."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from ecsgame.game.game import Game
    from ecsgame.world import World


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "world(**options): what ecsgame's world fixture passes to World")
    config.addinivalue_line("markers", "game(name_or_path, seed=0): what ecsgame's game fixture loads")


@pytest.fixture
def world(request: pytest.FixtureRequest) -> "World":
    """An empty World with the standard systems. `@pytest.mark.world(gravity=(0, 900))` gives it options."""
    from ecsgame.world import World

    marker = request.node.get_closest_marker("world")
    return World(**(marker.kwargs if marker else {}))


@pytest.fixture
def game(request: pytest.FixtureRequest) -> "Game":
    """The nearest game at or above the test's folder, or what `@pytest.mark.game("shooter")` names."""
    from ecsgame.game.game import Game

    marker, here = request.node.get_closest_marker("game"), request.path.parent
    if marker and marker.args:
        (chosen,) = marker.args
        if isinstance(chosen, str | Path) and (here / chosen).exists():
            chosen = here / chosen
    else:
        files = (folder / name for folder in (here, *here.parents) for name in ("game.toml", "game.py"))
        chosen = next((file for file in files if file.is_file()), None)
    if chosen is None:
        remedy = 'Name one with @pytest.mark.game("path").'
        pytest.fail(f"no game.toml or game.py in or above {here}. {remedy}", pytrace=False)
    return Game.load(_imported_app(chosen) or chosen, **(marker.kwargs if marker else {}))


def _imported_app(game: object) -> Any:
    """If the test has imported the game's file, the game must use the very classes that it got."""
    from ecsgame.data.blueprint import Blueprint
    from ecsgame.data.finding import find_game

    if not isinstance(game, Path):
        return None
    path = find_game(game)
    app = getattr(sys.modules.get(path.stem), "app", None)
    return app if isinstance(app, Blueprint) and app._path.resolve() == path.resolve() else None
