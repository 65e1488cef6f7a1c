"""Panels, menus and widgets: where their parts go, how they look, and how they are worked."""
