"""The bot that plays the quest."""

from barrowdeep.bench.player import journey
from tests.support.scene import built_in_content


def test_a_band_of_five_wins_the_first_relic_with_every_invariant_kept():
    content = built_in_content()
    plan = journey.Journey(
        content.races["kairn_human"],
        content.classes["kairn_fighter"],
        content.modes["normal"],
        hours=1,
        until_boss="losivis",
    )
    report = journey.run(content, plan, seed=1)
    assert (report["bosses"], report["party"], report["faults"]) == (["losivis"], 5, [])
