"""The bot plays the Undervault soundly. How well is the benchmark's affair."""

from barrowdeep.bench.player.bot import Orders
from barrowdeep.bench.player.journey import Journey, run
from tests.undervault.vault import CONTENT


def play(style, seed):
    hero = CONTENT.races["half_elf"], CONTENT.classes["seeker"], CONTENT.modes["undervault"]
    return run(CONTENT, Journey(*hero, hours=0.012, orders=Orders(style=style)), seed)


def test_it_gets_on_keeps_the_invariants_and_replays():
    careful, reckless = play("careful", 3), play("reckless", 3)
    assert careful == play("careful", 3)
    assert (careful["errors"], reckless["errors"]) == (0, 0)
    assert careful["deepest"] >= 3
    assert careful["kills"] < reckless["kills"]
