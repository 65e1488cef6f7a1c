"""A 2D entity-component-system game framework. The public names are listed in `ecsgame.api`."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ecsgame.api import *  # noqa: F403
    from ecsgame.features.animation.plugin import *  # noqa: F403
    from ecsgame.features.bounds.plugin import *  # noqa: F403
    from ecsgame.features.camera.plugin import *  # noqa: F403
    from ecsgame.features.characters.plugin import *  # noqa: F403
    from ecsgame.features.dialogue.plugin import *  # noqa: F403
    from ecsgame.features.doors.plugin import *  # noqa: F403
    from ecsgame.features.health.plugin import *  # noqa: F403
    from ecsgame.features.hierarchy.plugin import *  # noqa: F403
    from ecsgame.features.joints.plugin import *  # noqa: F403
    from ecsgame.features.layers.plugin import *  # noqa: F403
    from ecsgame.features.levels.plugin import *  # noqa: F403
    from ecsgame.features.lifetime.plugin import *  # noqa: F403
    from ecsgame.features.lighting.plugin import *  # noqa: F403
    from ecsgame.features.lines.plugin import *  # noqa: F403
    from ecsgame.features.motion.plugin import *  # noqa: F403
    from ecsgame.features.navigation.plugin import *  # noqa: F403
    from ecsgame.features.options.plugin import *  # noqa: F403
    from ecsgame.features.pace.plugin import *  # noqa: F403
    from ecsgame.features.particles.plugin import *  # noqa: F403
    from ecsgame.features.physics.plugin import *  # noqa: F403
    from ecsgame.features.players.plugin import *  # noqa: F403
    from ecsgame.features.sequences.plugin import *  # noqa: F403
    from ecsgame.features.shaders.plugin import *  # noqa: F403
    from ecsgame.features.sounds.plugin import *  # noqa: F403
    from ecsgame.features.sprites.plugin import *  # noqa: F403
    from ecsgame.features.steering.plugin import *  # noqa: F403
    from ecsgame.features.timers.plugin import *  # noqa: F403
    from ecsgame.features.translations.plugin import *  # noqa: F403
    from ecsgame.features.tweens.plugin import *  # noqa: F403
    from ecsgame.features.ui.plugin import *  # noqa: F403
else:
    # Loaded on first use, so that the pytest plugin costs other projects nothing.
    def __getattr__(name):
        if name.startswith("_") and name != "__all__":
            raise AttributeError(name)
        if name.isidentifier() and find_spec(f"ecsgame.{name}"):
            return import_module(f"ecsgame.{name}")
        with import_module("ecsgame.core.collector").loading_code():
            api = import_module("ecsgame.api")
        globals().update({public: getattr(api, public) for public in api.__all__}, __all__=api.__all__)
        if name not in globals():
            raise AttributeError(f"module 'ecsgame' has no attribute {name!r}")
        return globals()[name]

    def __dir__():
        return __getattr__("__all__")
