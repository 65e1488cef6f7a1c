"""Taking up edits to a game's files while it is being played."""
