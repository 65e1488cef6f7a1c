"""Registers tweens and boosts."""

from ecsgame.core.plugin import Plugin
from ecsgame.features.tweens import actions, checks
from ecsgame.features.tweens.boosts import BoostSystem, boost
from ecsgame.features.tweens.components import Tween, Tweens
from ecsgame.features.tweens.system import TweenSystem, tween

__all__ = ["Tween", "Tweens", "boost", "tween"]

plugin = Plugin("tweens")

plugin.component(Tween, derived={"to": "goal", "by": "goal", "start": "origin", "path": "origin"})
plugin.component(Tweens)
plugin.system(TweenSystem)
plugin.system(BoostSystem)
plugin.action(actions.boost)
plugin.action(actions.tween)
plugin.check(Tween)(checks.check_paths)
plugin.check(Tweens)(checks.check_paths)
plugin.lint(checks.check_actions)
