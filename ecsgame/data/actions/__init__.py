"""The built-in actions. They come through the same door as a script's."""

from ecsgame.data.actions import entities, flow, gameplay, sound

MODULES = (entities, flow, gameplay, sound)
