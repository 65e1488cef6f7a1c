"""A ready options screen, and carrying out what the player chose in it."""
