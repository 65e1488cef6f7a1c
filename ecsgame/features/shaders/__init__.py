"""A game's own fragment shaders, on an entity or over a camera."""
