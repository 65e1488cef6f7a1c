"""The flights of every group, and when their balls must land."""

from typing import Any

import cython

from ecsgame.features.physics.bodies import Bodies
from ecsgame.features.physics.flights import Flights
from ecsgame.features.physics.grid import Grid
from ecsgame.features.physics.group import Group
from ecsgame.features.physics.proxy import Proxy

if cython.compiled:
    from cython import cast
else:
    from typing import cast  # type: ignore[assignment]


class Airspace:
    """`flights` is by group number. It is `calm` unless all have had to land since the last tick began."""

    def __init__(self, bodies: Bodies) -> None:
        self.bodies = bodies
        self.flights: list[Flights] = []
        self.calm = False
        self.writes = -1

    def add(self, group: Group, grid: Grid) -> Flights:
        flights: Flights = Flights(self.bodies, group, grid)
        self.flights.append(flights)
        return flights

    def clear(self) -> cython.int:
        self.land_all()
        self.flights = []
        return 0

    def flying(self) -> cython.Py_ssize_t:
        flights: Flights
        count: cython.Py_ssize_t = 0
        for flights in self.flights:
            count += flights.count
        return count

    def start(self, now: cython.longlong, reports: cython.longlong) -> list[Any]:
        """Returns the proxies that had to land instead."""
        flights: Flights
        refused = []
        for flights in self.flights:
            refused += flights.start(self.bodies.dt, now, reports)
        return refused

    def finish(self, heard: cython.bint) -> cython.int:
        flights: Flights
        for flights in self.flights:
            flights.finish(heard)
        return 0

    def take_off(self, proxy: Proxy) -> cython.int:
        return cast(Flights, self.flights[proxy.group.number]).take_off(proxy)

    def land(self, proxy: Proxy) -> cython.int:
        return cast(Flights, self.flights[proxy.group.number]).land(proxy) if proxy.flying else 0

    def land_all(self) -> cython.int:
        flights: Flights
        for flights in self.flights:
            flights.land_all()
        self.calm = False
        return 0

    def land_if_edited(self) -> cython.int:
        """A write to anything that is watched may have been to a flier's Body or Collider."""
        if self.writes == 0:
            return 0
        self.writes = 0
        return self.land_all()

    def land_changed(self) -> cython.int:
        """Call it before polling. It leaves flying only those for which a poll would find nothing."""
        flights: Flights
        self.land_if_edited()
        for flights in self.flights:
            if flights.group.reports:
                flights.land_all()
            else:
                flights.land_moved()
        return 0
