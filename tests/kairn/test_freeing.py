"""What play is done with is freed without the collector, which a server all but never runs."""

import gc
import weakref

from barrowdeep.rules.realm import ByStairs
from tests.kairn.test_land import ambushed


def test_a_battlefield_is_not_kept_alive_by_the_foes_that_were_too_many():
    gc.disable()
    try:
        venture = ambushed(seed=0, companions=0)
        hero, world = venture.hero, venture.world
        field = weakref.ref(hero.floor)
        assert len(field().astir) > len(field().monsters), "none was sent away"
        field().depart(hero, ByStairs("up"))
        world.settle(field())
        hero.inbox.clear()
        world.advance(world.now + 1)
        assert not field()
    finally:
        gc.enable()
