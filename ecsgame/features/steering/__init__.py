"""Moving entities by the player's input."""
