from ecsgame import EntityId, Vars, World, action, component, system


@component
class Splits:
    pieces: int = 2


@action
def split(world: World, rock: EntityId) -> None:
    size = world.get(rock, Vars)["size"]
    world.despawn(rock)
    world.spawn_prefab("blast", at=rock)
    world.audio.play("explosion.wav")
    if size > 1:
        for _ in range(world.get(rock, Splits).pieces):
            world.spawn_prefab("rock", at=rock, let={"size": size - 1})


@system(scenes=["main"])
def next_wave(world: World, dt: float) -> None:
    if world.count("rock") == 0:
        world.vars["wave"] += 1
        for _ in range(2 + world.vars["wave"]):
            world.spawn_prefab("rock", at=(world.random.uniform(0, world.size[0]), 0))
