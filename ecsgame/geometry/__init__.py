"""Shapes and the mathematics of their contact. Knows nothing of entities."""
