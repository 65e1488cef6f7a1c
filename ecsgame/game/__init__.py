"""A running game: scenes, variables, saves and recordings."""
