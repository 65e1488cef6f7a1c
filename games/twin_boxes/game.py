from ecsgame import EntityId, Velocity, World, action


@action
def exchange(world: World, one: EntityId, with_: EntityId) -> None:
    """Gives each of two entities the other's velocity."""
    first, second = world.get(one, Velocity), world.get(with_, Velocity)
    first.x, first.y, second.x, second.y = second.x, second.y, first.x, first.y
