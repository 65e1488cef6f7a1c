"""Menus and buttons: where their parts go, how they look, and how they are chosen."""
