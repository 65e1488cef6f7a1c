import pytest

from tests.editing import Editor


@pytest.fixture
def play(load):
    """Starts a game, and returns an editor for its files."""
    return lambda *arguments, **files: Editor(load(*arguments, **files))
