"""Lesser artifacts, what winners may hold, and the jewellery among fine finds."""

from random import Random

import pytest

from barrowdeep.rules.combat.elements import strike
from barrowdeep.rules.items import custody, loot, making
from barrowdeep.rules.items.randarts import randomised
from barrowdeep_protocol.commands import Drop, PickUp, Throw, Wear
from tests.support.fighting import room, shape, strip, wear, wear_artifact
from tests.support.props import CONTENT, artifact, count_of, draft, litter, use
from tests.support.scene import Scene

SCROLL = "scroll_of_artifact_creation"


def test_the_scroll_names_a_plain_piece_and_makes_it_proof_against_harm():
    scene = Scene("@")
    hero = shape(scene.hero, hp=10**5)
    strip(hero)
    wear(scene, "wooden_torch")
    mail = wear(scene, "chain_mail", cursed=True, bonus={"ac": -3})

    told = use(scene, SCROLL, on_item=mail.id)

    made = hero.pack.find(mail.id)
    assert f"the Chain Mail '{made.randart.name}'" in told
    assert made.bonus["ac"] > 5 and not made.cursed and len(made.egos) == 3
    assert {it for ego in made.egos for it in ego.powers.resists} == hero.figures.resists
    for element in ("acid", "disenchantment"):
        strike(hero, 50, element, None, None)
    assert hero.pack.find(mail.id) is made


def test_the_scroll_is_not_wasted_on_what_it_cannot_change():
    scene = Scene("@")
    unfit = [
        scene.give("dagger", ego=CONTENT.egos["defender"]),
        scene.give("dagger", known=False),
        scene.give("arrow", 9),
        scene.give("ring_of_speed"),
        wear_artifact(scene, "sting"),
        custody.create(
            randomised(CONTENT, Random(0), draft("robe", identified=True)), scene.hero.pack
        ),
    ]
    for item in unfit:
        assert use(scene, SCROLL, on_item=item.id).startswith("That needs an identified weapon")
    assert count_of(scene.hero.pack, SCROLL) == len(unfit)


@pytest.mark.parametrize("standing", ["winner", "fallen"])
def test_a_winner_leaves_ordinary_artifacts_lying(standing):
    scene = Scene("@")
    scene.hero.standing = standing
    litter(scene, 0, 0, artifact("sting"))
    litter(scene, 0, 0, artifact("grond"))
    assert "Grond" in scene.do(PickUp())
    assert scene.do(PickUp()) == "A winner leaves such artifacts to others."


@pytest.mark.parametrize("command", [Drop, lambda item: Throw(item=item, aim="e")])
def test_an_artifact_kept_from_before_winning_vanishes_when_let_go(command):
    scene = Scene("@..")
    sting = wear_artifact(scene, "sting")
    scene.hero.standing = "winner"
    assert "Sting passes out of your keeping." in scene.do(command(item=sting.id))
    assert not scene.floor.piles and scene.world.artifacts.is_free(sting.artifact)


@pytest.mark.parametrize("standing", ["none", "winner"])
def test_winners_find_lesser_artifacts_in_place_of_true_ones(standing):
    scene = Scene(room(9, 9), depth=40)
    scene.hero.standing = standing
    finds = [loot.place_item(scene.floor, scene.hero.cell, 40, "great") for _ in range(200)]
    sorts = any(it.artifact for it in finds), any(it.randart for it in finds)
    assert sorts == (standing == "none", standing == "winner")


@pytest.mark.parametrize(
    ("standing", "artifact_id", "worn", "lives_lost"),
    [
        ("none", "iron_crown", False, 1),
        ("none", "grond", False, 0),
        ("winner", "iron_crown", True, 0),
        ("fallen", "iron_crown", True, 0),
    ],
)
def test_the_crown_kills_a_pretender(standing, artifact_id, worn, lives_lost):
    scene = Scene("@")
    hero, lives = scene.hero, scene.hero.lives
    hero.standing = standing
    prize = custody.create(artifact(artifact_id), hero.pack)
    scene.do(Wear(item=prize.id))
    assert (bool(hero.pack.find(prize.id).worn), lives - hero.lives) == (worn, lives_lost)


@pytest.mark.parametrize("quality", ["good", "great"])
def test_fine_finds_are_sometimes_jewellery_or_lights_and_never_trash(quality):
    rng, ledger = Random(1), Scene("@").world.artifacts
    finds = [making.random_item(CONTENT, rng, 55, quality, ledger) for _ in range(1500)]
    trinkets = [it for it in finds if not it.category.enchants]
    assert 0.05 < len(trinkets) / len(finds) < 0.3
    assert {it.category.id for it in trinkets} == {"ring", "amulet", "light"}
    assert any(it.artifact for it in trinkets)
    assert all(it.artifact or (it.kind.cost > 1500 and not it.cursed) for it in trinkets)
