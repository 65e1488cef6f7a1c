"""The `world` and `game` fixtures."""

from typing import TYPE_CHECKING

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
    """The nearest game.toml at or above the test's folder, or what `@pytest.mark.game("shooter")` names."""
    from ecsgame.game.game import Game

    marker, here = request.node.get_closest_marker("game"), request.path.parent
    if marker and marker.args:
        chosen = here / marker.args[0] if (here / marker.args[0]).exists() else marker.args[0]
    else:
        chosen = next((folder for folder in (here, *here.parents) if (folder / "game.toml").is_file()), None)
    if chosen is None:
        pytest.fail(
            f'no game.toml in or above {here}. Name one with @pytest.mark.game("path").', pytrace=False
        )
    return Game.load(chosen, **(marker.kwargs if marker else {}))
