"""With this folder on PYTHONPATH, ecsgame is imported from its source even where it has been compiled."""

import sys
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader


class SourceOnly:
    @staticmethod
    def find_spec(name, path=None, target=None):
        if not name.startswith("ecsgame."):
            return None
        return FileFinder(path[0], (SourceFileLoader, SOURCE_SUFFIXES)).find_spec(name)


sys.meta_path.insert(0, SourceOnly)
