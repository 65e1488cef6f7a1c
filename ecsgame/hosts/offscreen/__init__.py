"""The off-screen host: pictures of a game with no window."""
