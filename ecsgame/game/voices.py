"""Turning what a game asks to be heard into the voices that a host plays, with their final gains."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from math import hypot, pi, sin
from pathlib import Path
from typing import NamedTuple, Protocol

from ecsgame.core.assets import Assets
from ecsgame.core.audio import HIGHEST_PITCH, LOWEST_PITCH, Audio, Effect, Sound
from ecsgame.core.kinds import Point
from ecsgame.core.motion import Position
from ecsgame.core.simulation import Simulation
from ecsgame.features.sounds.components import SoundLoop
from ecsgame.render.layers import Hud

# One more effect than this cuts off the oldest. Of more loops than this, the loudest are heard.
MOST_VOICES = 16
MOST_TUNES = 4
# The pan at the screen's edge. A sound in one ear alone is unpleasant in headphones.
EDGE_PAN = 0.75


class Voice(NamedTuple):
    id: int
    path: Path
    left: float
    right: float
    pitch: float = 1.0
    loop: bool = False
    paused: bool = False
    #: Music, which is too long to be held decoded.
    stream: bool = False


class Speakers(Protocol):
    """A host's sound."""

    def play(self, voices: Sequence[Voice]) -> Iterable[int]:
        """Starts the new ones, adjusts the known and stops the rest. Returns the ids of those that ended."""

    def forget(self) -> None:
        """Files may have changed since they were decoded."""


@dataclass
class Tune:
    """`level` is how far it has faded in. It and `volume` glide to their goals over `fade` seconds."""

    id: int
    name: str
    volume: float
    level: float = 0.0
    fade: float = 0.0


class Soundtrack:
    def __init__(self, speakers: Speakers) -> None:
        self._speakers = speakers
        self._ids = count(1)
        self._assets: Assets | None = None
        self._music: Sound | None = None
        self._tunes: list[Tune] = []
        # Each with its gains as it began, as the scene that it was placed in may end before it does.
        self._effects: dict[int, tuple[Effect, Point]] = {}
        self._loops: dict[tuple[int, int, str], int] = {}

    def follow(self, worlds: Sequence[Simulation], seconds: float, paused: bool = False) -> None:
        """Call it once a frame with the open scenes' worlds, the top one last."""
        audio = worlds[-1].audio
        if audio.assets is not self._assets:
            self._assets = audio.assets
            self._speakers.forget()
        self._follow_music(audio, 0.0 if paused or audio.music_paused else seconds)
        self._follow_effects(worlds[-1])
        voices = [*self._music_voices(audio), *self._effect_voices(audio), *self._loop_voices(worlds)]
        for ended in self._speakers.play([it._replace(paused=True) for it in voices] if paused else voices):
            self._effects.pop(ended, None)

    def _follow_music(self, audio: Audio, seconds: float) -> None:
        music = audio.music
        if music != self._music:
            if music and all(tune.name != music.name for tune in self._tunes):
                self._tunes = [*self._tunes, Tune(next(self._ids), music.name, music.volume)][-MOST_TUNES:]
            for tune in self._tunes:
                tune.fade = audio._fade
            self._music, audio._fade = music, 0.0
        for tune in list(self._tunes):
            step = seconds / tune.fade if tune.fade else 1.0
            if music and tune.name == music.name:
                tune.level = min(tune.level + step, 1.0)
                tune.volume += _clamp(music.volume - tune.volume, -step, step)
            else:
                tune.level -= step
                if tune.level <= 0:
                    self._tunes.remove(tune)

    def _follow_effects(self, world: Simulation) -> None:
        # Copies that start together would only add up to a distorted one.
        starting: dict[str, tuple[Effect, Point]] = {}
        for it in world.audio.take_unheard():
            if isinstance(it, Effect):
                gains = _gains(world, it.volume, it.pan, it.at)
                if sum(gains) > (sum(starting[it.name][1]) if it.name in starting else 0):
                    starting[it.name] = (it, gains)
            else:
                starting = {name: kept for name, kept in starting.items() if it not in (None, name)}
                self._effects = {
                    n: kept for n, kept in self._effects.items() if it not in (None, kept[0].name)
                }
        self._effects |= {next(self._ids): effect for effect in starting.values()}
        for oldest in list(self._effects)[:-MOST_VOICES]:
            del self._effects[oldest]

    def _music_voices(self, audio: Audio) -> Iterator[Voice]:
        for tune in self._tunes:
            # Equal power: two tunes half way across are as loud as one.
            gain = _clamp(audio.volume) * _clamp(audio.music_volume) * tune.volume * sin(tune.level * pi / 2)
            path = audio.assets.find(tune.name)
            yield Voice(tune.id, path, gain, gain, loop=True, paused=audio.music_paused, stream=True)

    def _effect_voices(self, audio: Audio) -> Iterator[Voice]:
        gain = _clamp(audio.volume) * _clamp(audio.effects_volume)
        for number, (effect, (left, right)) in self._effects.items():
            held = audio._pause not in (None, effect._pause)
            path = audio.assets.find(effect.name)
            yield Voice(number, path, left * gain, right * gain, effect.pitch, paused=held)

    def _loop_voices(self, worlds: Sequence[Simulation]) -> Iterator[Voice]:
        audio, heard = worlds[-1].audio, []
        gain = _clamp(audio.volume) * _clamp(audio.effects_volume)
        for world in worlds:
            for entity, (loop,) in world.query(SoundLoop):
                position = None if world.has(entity, Hud) else world.try_get(entity, Position)
                at = None if position is None else (position.x, position.y)
                gains = _gains(world, _clamp(loop.volume), loop.pan, at)
                held = loop.paused or audio.effects_paused or world is not worlds[-1]
                heard.append(((id(world), entity, loop.sound), gains, loop.pitch, held))
        heard = sorted(heard, key=lambda it: (it[3], -sum(it[1])))[:MOST_VOICES]
        self._loops = {key: self._loops.get(key) or next(self._ids) for key, *_ in heard}
        for key, (left, right), pitch, held in heard:
            path, pitch = audio.assets.find(key[2]), _clamp(pitch, LOWEST_PITCH, HIGHEST_PITCH)
            yield Voice(self._loops[key], path, left * gain, right * gain, pitch, loop=True, paused=held)


def _gains(world: Simulation, volume: float, pan: float, at: Point | None) -> Point:
    """Left and right. In the middle both are whole, and panning turns the far side down."""
    if at is not None:
        nearness, side = _heard_from(world, at)
        volume, pan = volume * nearness, pan + side
    return volume * _clamp(1 - pan), volume * _clamp(1 + pan)


def _heard_from(world: Simulation, at: Point) -> Point:
    """The volume and pan of a point. It is whole in any view, and dies away over a view's width outside."""
    places = []
    for view in world.views:
        x, y = view.to_screen(*at)
        shown_x, shown_y = _clamp(x, view.x, view.x + view.width), _clamp(y, view.y, view.y + view.height)
        nearness = _clamp(1 - hypot(x - shown_x, y - shown_y) / max(view.width, view.height, 1))
        off_centre = hypot(x - view.x - view.width / 2, y - view.y - view.height / 2)
        places.append((nearness * nearness, -off_centre, shown_x))
    volume, _, shown_x = max(places)
    return volume, EDGE_PAN * (2 * shown_x / world.view.width - 1)


def _clamp(value: float, least: float = 0.0, most: float = 1.0) -> float:
    return min(most, max(least, value))
