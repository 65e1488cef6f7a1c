"""Editing a running game's files, as its maker would."""

import os
from itertools import count

from ecsgame.game.live.watching import Watcher

# Two saves within one tick of the file system's clock would otherwise have the same time.
_seconds = count(1_000_000_000)


def touch(path):
    os.utime(path, (0, next(_seconds)))


def replace_in(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")
    touch(path)


class Editor:
    def __init__(self, game):
        self.game = game
        self.folder = game.definition.path.parent
        self.watcher = Watcher(game)

    def edit(self, old, new, file="game.toml"):
        """Saves and reloads. Returns what had to be restarted, if anything."""
        replace_in(self.folder / file, old, new)
        return self.reload()

    def reload(self):
        assert [self.watcher.has_news(), self.watcher.has_news()] == [False, True]
        return self.watcher.reload().restart

    def part(self, tag, name):
        """A component by the name of its class, which a script may have replaced."""
        world = self.game.world
        return next(it for it in world.components(world.tagged(tag)[0]) if type(it).__name__ == name)
