"""A sound that lasts as long as its entity."""

from dataclasses import KW_ONLY, dataclass

from ecsgame.core.kinds import Pan, Positive, Proportion, SoundName


@dataclass
class SoundLoop:
    """Plays `sound` over and over, from the entity's Position if it has one, until it is removed.

    A `pitch` of 2 is an octave up, and `pan` is from -1 (left) to 1. Every field may change as it plays.
    """

    sound: SoundName
    _: KW_ONLY
    volume: Proportion = 1.0
    pitch: Positive = 1.0
    pan: Pan = 0.0
    paused: bool = False
