"""The built-in features. Each is a folder whose `plugin.py` registers all of it."""
