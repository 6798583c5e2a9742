"""A running server frees what it is done with, and needs no collector to."""

import gc
import weakref

import pytest

from barrowdeep_protocol.commands import Wait
from tests.support.server import until


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


async def test_a_saved_floor_and_its_character_are_freed_once_gone(server, no_collector):
    bot = await server.join("Ann", "undervault")
    await bot.do(Wait())
    await server.keeper.saver.commit()
    hero = server.body("Ann")
    assert hero.floor.monsters
    gone = [weakref.ref(hero), weakref.ref(hero.floor)]
    del hero
    await bot.close()
    await until(lambda: not any(it() for it in gone))
