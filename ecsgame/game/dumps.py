"""A game's state as JSON data, for people and outside programs to read."""

from typing import Any

from ecsgame.core.describing import describe
from ecsgame.core.tags import Tags
from ecsgame.game.game import Game


def dump(game: Game) -> dict[str, Any]:
    world = game.world
    entities = [
        {
            "id": entity,
            "tags": list(world.tags(entity)),
            "components": {
                type(part).__name__: describe(part)
                for part in world.components(entity)
                if type(part) is not Tags
            },
        }
        for entity in world.entities()
    ]
    variables = describe(dict(game.vars))
    return {
        "tick": game.tick,
        "scene": game.scene,
        "vars": variables,
        "digest": world.digest(),
        "entities": entities,
    }
