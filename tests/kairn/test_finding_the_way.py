"""Getting about a dungeon of which the band has little or no map."""

import pytest

from barrowdeep_protocol.commands import GoTo
from tests.kairn.venture import Venture


def walk_to_glimpsed(venture, x, y):
    """As if a lamp had shown the square from afar."""
    sight, cell = venture.hero.sight, venture.cell(x, y)
    sight.charted[cell] = 1
    sight.learn([cell])
    told = venture.do(GoTo((x + 1, y + 1)))
    venture.wait(30)
    assert not venture.hero.routine, "it never ends"
    return told + venture.told()


@pytest.mark.parametrize("mapping", [False, True])
def test_travel_crosses_the_dark_to_stairs_that_have_been_seen(mapping):
    venture = Venture("@" + "." * 14 + ">", lit=False)
    venture.band.mapping = mapping
    assert "no safe way" in venture.do(GoTo((16, 1)))
    assert walk_to_glimpsed(venture, 15, 0) == "" and venture.square(venture.hero) == (15, 0)


@pytest.mark.parametrize("mapping", [False, True])
def test_travel_through_the_dark_gives_up_where_there_is_no_way(mapping):
    venture = Venture("\n".join(["..........#....."] * 7).replace(".", "@", 1), lit=False)
    venture.band.mapping = mapping
    assert "no safe way" in walk_to_glimpsed(venture, 15, 3)


def test_travel_goes_on_to_stairs_that_a_pillar_hides_on_the_way():
    venture = Venture("@.........\n......#...\n..........\n.........>")
    venture.band.mapping = False
    assert venture.do(GoTo((10, 4))) == ""
    venture.wait(30)
    assert venture.square(venture.hero) == (9, 3)


def test_without_a_map_one_sees_what_the_member_in_hand_sees_and_no_more():
    venture = Venture("@....\n####.\n.....")
    scout = venture.recruit("thief")
    known, out_of_line = venture.hero.sight.memory.terrain, venture.cell(0, 2)
    venture.floor.move(scout, venture.cell(3, 2))
    assert not known[out_of_line]
    for in_hand in (scout, venture.hero, scout):
        venture.band.take_in_hand(in_hand)
        assert bool(known[out_of_line]) == (in_hand is scout)
    venture.floor.move(scout, venture.cell(1, 0))
    assert not known[out_of_line]
