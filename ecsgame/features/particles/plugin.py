"""Registers emitters and their particles."""

from ecsgame.core.plugin import Plugin
from ecsgame.features.particles.components import Emitter, Particles
from ecsgame.features.particles.painter import ParticlePainter
from ecsgame.features.particles.system import ParticleSystem

__all__ = ["Emitter"]

plugin = Plugin("particles")

plugin.component(Emitter, derived={"burst": "started"})
plugin.component(Particles, internal=True)
plugin.system(ParticleSystem)
plugin.painter(Particles)(ParticlePainter)
