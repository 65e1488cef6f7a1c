from typing import NamedTuple

import pytest

from ecsgame.cli.main import main
from tests.windows import desktop  # noqa: F401


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def ecsgame(capsys, tmp_path, monkeypatch):
    """Runs the command in this process, in a temporary folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Result(status, *capsys.readouterr())

    return run
