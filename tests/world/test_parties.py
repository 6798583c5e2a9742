"""Forming parties, sharing kills, and helping one another."""

import pytest

from barrowdeep.content import effects as fx
from barrowdeep.content.dice import Dice
from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.effects.aid import is_shareable
from barrowdeep_protocol.commands import Cast, Use
from barrowdeep_protocol.social import Ignore, Invite, JoinParty, Kick, LeaveParty
from tests.support.fighting import dummy, shape
from tests.support.props import CONTENT, Loaded, count_of, make_adept
from tests.support.scene import Scene


def band(drawing, levels=(), **options):
    """All in the party of the first."""
    scene = Scene(drawing, **options)
    scene.players = list(scene.floor.players)
    for player, level in zip(scene.players, levels, strict=False):
        shape(player, level=level)
    for player in scene.players[1:]:
        scene.do(Invite(character=player.name))
        scene.do(JoinParty(character="hero1"), player)
    return scene


def gains(scene, helpers=()):
    """Of a kill by the first alone, as shares of what each would earn unaided."""
    other = dummy(scene, 0, 1)
    for helper in helpers:
        hurt(other, 1, helper, None)
    before = [(player.exp, player.level) for player in scene.players]
    scene.kill(dummy(scene, 1, 1, exp=10), by=scene.hero)
    worth = 10 * scene.floor.exp_percent / 100
    return [
        pytest.approx((player.exp - exp) * level / worth)
        for player, (exp, level) in zip(scene.players, before, strict=True)
    ]


def test_joining_needs_a_fresh_invitation():
    scene = Scene("12")
    assert "not asked you" in scene.do(JoinParty(character="Hero1"), scene["2"])
    scene.do(Invite(character="Hero2"))
    assert [(it.kind, it.by) for it in scene.latest("proposals", scene["2"])] == [
        ("party", "Hero1")
    ]
    scene.wait(61)
    assert "not asked you" in scene.do(JoinParty(character="Hero1"), scene["2"])
    assert not scene.world.parties


def test_the_ignored_cannot_invite_and_are_not_told_so():
    scene = Scene("12")
    scene.do(Ignore(character="hero1"), scene["2"])
    assert scene.do(Invite(character="Hero2")) == "You ask Hero2."
    assert scene.latest("proposals", scene["2"]) is None


def test_members_leave_only_the_leader_kicks_and_the_party_goes_with_its_leader():
    scene = band("12345")
    assert "leader" in scene.do(Kick(character="Hero3"), scene["2"])
    scene.do(Kick(character="hero3"))
    scene.do(LeaveParty(), scene["4"])
    assert [member.name for member in scene.latest("party").members] == ["Hero2", "Hero5"]
    assert scene.latest("party", scene["3"]).name is None
    scene.do(LeaveParty())
    assert "party is no more" in scene.told(scene["2"]) and not scene.world.parties


@pytest.mark.parametrize(("row", "share"), [("12..", 0.75), ("123.", 0.6), ("1234", 0.5)])
def test_each_active_member_earns_a_share(row, share):
    scene = band(f"{row}\n....", [10] * 4)
    assert gains(scene, scene.players) == [share] * len(scene.players)


@pytest.mark.parametrize(("level", "share"), [(13, 0.75 * 15 / 16.5), (12, 0)])
def test_sharing_needs_a_gap_of_seven_levels_at_most(level, share):
    scene = band("12\n..", [20, level])
    assert gains(scene, scene.players)[1] == share


def test_idling_earns_nothing_and_old_help_is_forgotten():
    scene = band("123\n...", [10] * 3)
    hurt(dummy(scene, 2, 1), 1, scene["3"], None)
    scene.wait(31)
    assert gains(scene) == [0.6, 0, 0]


def test_a_boss_counts_for_the_active_members_only():
    scene = band("123\n...", [30] * 3)
    hurt(dummy(scene, 2, 1), 1, scene["2"], None)
    scene.kill(dummy(scene, 0, 1, id="wight_king", unique=True), by=scene.hero)
    assert ["wight_king" in it.knowledge.slain for it in scene.players] == [True, True, False]


def test_allies_are_marked_and_their_health_and_absence_shown():
    scene = band("12.")
    scene.add_player("3", scene.cell(2, 0))
    friend = shape(scene["2"], hp=100)
    hurt(friend, friend.max_hp // 2, None, None)
    scene.told(friend)
    (member,) = scene.latest("party").members
    assert (member.health, member.cell, member.depth) == (5, friend.cell, 1)
    marks = {it.name: it.ally for frame in scene.frames[scene.hero] for it in frame.actors or ()}
    assert marks == {"Hero2": True, "Hero3": False}
    scene.world.withdraw(friend)
    assert scene.latest("party").members[0].place is None


def test_an_ally_can_be_healed_and_blessed_which_counts_as_taking_part():
    scene = band("12", class_="priest")
    priest, friend = scene.players
    make_adept(priest)
    scene.floor.rng, friend.hp = Loaded(Loaded.HIGH), 1
    scene.do(Cast(spell="pray_cure_light_wounds", ally="hero2"))
    assert friend.hp > 5 and priest.helped_at is not None
    scene.do(Cast(spell="bless", ally="Hero2"))
    assert "blessed" in friend.statuses and not priest.statuses
    potion = scene.give("potion_of_cure_light_wounds")
    assert " on Hero2." in scene.do(Use(item=potion.id, ally="Hero2"))


@pytest.mark.parametrize(
    "kind", ["potion_of_blindness", "scroll_of_phase_door", "scroll_of_word_of_recall"]
)
def test_nothing_unwelcome_can_be_used_on_another(kind):
    scene = band("12")
    assert "someone else" in scene.do(Use(item=scene.give(kind).id, ally="Hero2"))
    assert count_of(scene.hero.pack, kind) and not scene["2"].statuses


@pytest.mark.parametrize("status", ["anchoring", "martyr", "spent"])
def test_a_boon_that_bars_escape_or_healing_cannot_be_put_on_another(status):
    assert not is_shareable(CONTENT, (fx.Afflict(status=status, turns=Dice(5)),))
