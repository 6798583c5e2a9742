"""Roundabout ways by which wealth might pass between modes that share no goods."""

from barrowdeep.content import effects as fx
from barrowdeep.rules.invocation import Invocation, apply_effects
from barrowdeep.rules.statuses import afflict, cure
from barrowdeep_protocol.commands import Drop, Explore, Open, PickUp, Walk
from tests.support.props import draft, dummy, litter
from tests.support.scene import Scene


def strangers():
    scene = Scene("1.2", modes={"2": "everlasting"})
    return scene, scene["1"], scene["2"]


def test_gold_taken_by_a_thief_comes_back_only_to_its_own_economy():
    scene, normal, everlasting = strangers()
    thief, purse = dummy(scene, 1, 0), normal.gold
    everlasting.gold = 10_000
    afflict(everlasting, "fainted", 1)
    apply_effects([fx.StealGold()], Invocation(scene.floor, thief, thief.kind, 1), everlasting)
    cure(everlasting, "fainted")
    assert everlasting.gold < 9_000
    scene.kill(thief, normal)
    scene.do(Walk("e"), normal)
    scene.do(PickUp(), normal)
    assert normal.gold == purse
    scene.do(Walk("w"), everlasting)
    assert everlasting.gold == 10_000


def test_a_chest_that_has_been_carried_opens_only_for_its_own_economy():
    scene, normal, everlasting = strangers()
    chest = scene.give("small_wooden_chest", to=everlasting, lock=0, trap=None)
    scene.do(Drop(chest.id), everlasting)
    pile = scene.floor.pile_at(everlasting.cell)
    scene.do(Walk("e"), normal)
    scene.do(Open("e"), normal)
    assert pile.find(chest.id)
    scene.do(Open(), everlasting)
    assert not pile.find(chest.id)


def test_exploring_does_not_go_back_for_ever_to_gold_of_another_economy():
    scene = Scene("@" + "." * 12, lit=False)
    litter(scene, 1, 0, draft("gold", 9, economy="everlasting"))
    scene.do(Explore())
    scene.wait(5)
    assert not scene.hero.routine
