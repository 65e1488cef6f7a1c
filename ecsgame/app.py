"""`App`: a whole game in Python."""

import sys
from importlib import import_module

from ecsgame.data.blueprint import Blueprint, calling_frame
from ecsgame.data.scripts import MODULE_PREFIX


class App(Blueprint):
    """A plugin with scenes. It takes any [game] setting, and `vars`, `saved`, `input` and `plugins`."""

    def run(self) -> None:
        """Plays it as `ecsgame run` would, with the options that the program was started with."""
        caller = calling_frame().f_globals
        if caller.get("__name__", "").startswith(MODULE_PREFIX):
            return  # ecsgame is loading the file, and has its own plans for the game
        is_program = caller.get("__name__") == "__main__" and "__file__" in caller
        # Loaded only now, as a test has no use for it.
        main = import_module("ecsgame.cli.main").main
        if status := main(["run", str(self._path), *sys.argv[1:] * is_program], app=self):
            sys.exit(status)
