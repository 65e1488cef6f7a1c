"""Worlds in several threads, and a fork while one of them is in mid-tick."""

import gc
import multiprocessing
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event

import esper
import pytest

from ecsgame import World
from ecsgame.core import context, locking

PATIENCE = 60


@dataclass
class Count:
    value: int = 0


class Counting(esper.Processor):
    def process(self):
        for _, count in esper.get_component(Count):
            count.value += 1


def count_to(ticks, *systems):
    world, count = World(systems=[Counting(), *systems]), Count()
    world.spawn(count)
    world.step(ticks)
    return count.value


@pytest.fixture
def pool():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(3) as threads:
        yield threads
    sys.setswitchinterval(interval)


@pytest.fixture
def release(pool):
    """Another thread is in mid-tick until this event is set."""
    entered, release = Event(), Event()
    stepping = pool.submit(count_to, 1, lambda world, dt: (entered.set(), release.wait(PATIENCE)))
    entered.wait(PATIENCE)
    yield release
    release.set()
    assert stepping.result() == 1


def test_worlds_in_threads_do_not_touch_each_other(pool):
    before = (esper.current_world, esper.list_worlds())
    assert list(pool.map(count_to, [1000, 1500, 2000])) == [1000, 1500, 2000]
    assert (esper.current_world, esper.list_worlds()) == before


def test_a_long_step_lets_another_thread_have_turns(pool):
    started, done = Event(), Event()

    def until_done(world, dt):
        started.set()
        if done.is_set():
            raise InterruptedError

    endless = pool.submit(count_to, 10**6, until_done)
    started.wait(PATIENCE)
    assert count_to(20) == 20
    done.set()
    assert isinstance(endless.exception(), InterruptedError)


def test_an_error_in_one_thread_frees_the_others(pool):
    assert isinstance(pool.submit(count_to, 1, lambda world, dt: 1 / 0).exception(), ZeroDivisionError)
    assert count_to(3) == 3


def test_a_world_collected_in_another_thread_leaves_the_stepping_one_alone(pool):
    dropped = [World()]
    dropped[0].step()
    assert count_to(2, lambda world, dt: pool.submit(lambda: (dropped.clear(), gc.collect())).result()) == 2


def test_a_long_wait_says_what_it_is_for(release, monkeypatch, caplog):
    monkeypatch.setattr(locking, "LONGEST_QUIET_WAIT", 0.01)
    monkeypatch.setattr(caplog.handler, "filters", [lambda record: release.set() or True])
    assert count_to(1) == 1
    assert "waiting for another thread's tick" in caplog.text


def in_a_child(check):
    child = multiprocessing.get_context("fork").Process(target=lambda: sys.exit(not check()))
    child.start()
    child.join(PATIENCE)
    child.kill()
    return child.exitcode == 0


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
class TestForking:
    def test_while_another_thread_is_in_mid_tick(self, release):
        ((_, home, _),) = context.LOANS
        assert in_a_child(lambda: (count_to(5), esper.current_world) == (5, home))

    def test_from_a_system(self):
        def check():
            return count_to(5) == 5 and esper.get_component(Count) == [(1, Count(1))]

        results = []
        count_to(1, lambda world, dt: results.append(in_a_child(check)))
        assert results == [True]
