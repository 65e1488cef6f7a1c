"""Readers of files made with other tools. Knows nothing of entities."""
