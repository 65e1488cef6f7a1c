"""Programs in the manner of esper's README: plain classes, and nothing but esper's own functions."""

import esper

from ecsgame import World


class Place:
    def __init__(self, x=0.0):
        self.x = x


class Pace:
    def __init__(self, x=0.0):
        self.x = x


class Stun:
    def __init__(self, seconds):
        self.seconds = seconds


class Walk(esper.Processor):
    def process(self):
        for entity, (pace, place) in esper.get_components(Pace, Place):
            if not esper.has_component(entity, Stun):
                place.x += pace.x


class Recover(esper.Processor):
    def process(self, dt):
        for entity, _ in esper.get_component(Place):
            if stun := esper.try_component(entity, Stun):
                stun.seconds -= dt
                if stun.seconds <= 0:
                    esper.remove_component(entity, Stun)


class Finish(esper.Processor):
    def process(self, dt):
        for entity, place in esper.get_component(Place):
            if place.x >= 10:
                esper.dispatch_event("finished", entity, esper.get_processor(Count).ticks)
                esper.delete_entity(entity)


class Count(esper.Processor):
    ticks = 0

    def process(self):
        self.ticks += 1


def test_processors_components_and_handlers_run_unchanged():
    world, finishes = World(tick_rate=4), []

    def note(entity, tick):
        finishes.append((entity, tick))

    with world.active():
        quick = esper.create_entity(Pace(2), Place())
        late = esper.create_entity()
        for component in (Pace(2), Place(), Stun(1)):
            esper.add_component(late, component)
        esper.add_processor(Finish())
        esper.add_processor(Recover(), priority=1)
        esper.add_processor(Walk(), priority=2)
        esper.add_processor(Count(), priority=3)
        esper.set_handler("finished", note)
    world.step(12)
    assert (finishes, world.count()) == ([(quick, 5), (late, 9)], 0)


def test_an_entity_is_carried_to_another_world_and_rewinds_there():
    first, second = World(), World(systems=[Walk()])
    with first.active():
        parts = esper.components_for_entity(esper.create_entity(Pace(1), Place(5)))
    with second.active():
        walker = esper.create_entity(*parts)
    before = second.snapshot()
    second.step(3)
    assert second.get(walker, Place).x == 8
    second.restore(before)
    assert second.get(walker, Place).x == 5
