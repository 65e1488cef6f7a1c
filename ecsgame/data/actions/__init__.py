"""The built-in actions. They come through the same door as a script's."""

from ecsgame.data.actions import animation, entities, flow, gameplay, sound

MODULES = (animation, entities, flow, gameplay, sound)
