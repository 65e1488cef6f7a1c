"""Orthogonal maps made with Tiled, in XML (.tmx) or JSON (.tmj)."""
