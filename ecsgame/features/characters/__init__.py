"""Moves characters: by sweeping their shapes, where bodies are moved by forces."""
