"""Packing a game for the browser. hosts/web is what runs there."""
