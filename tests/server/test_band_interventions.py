"""What the host does to a character that leads a band."""

import pytest

from barrowdeep.admin.control import AdminError
from barrowdeep.rules.characters.creation import bring_up
from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.items import custody, making
from tests.kairn.venture import average, recruit
from tests.support.server import query, until

CATACOMBS = "catacombs_of_losivis"
MACE = "mace_of_the_dead"


@pytest.fixture
async def bot(server):
    bot = await server.register("Kai")
    await bot.connection.create_character("Kai", "kairn_human", "kairn_fighter", None)
    return await bot.play("Kai")


@pytest.fixture
def kai(server, bot):
    leader = server.body("Kai")
    with server.changing(leader.floor):
        bring_up(leader, average())
        recruit(leader, "cleric")
        recruit(leader, "thief")
    return leader


def give_mace(member):
    world = member.realm
    draft = making.artifact_item(world.content, world.rng, world.content.artifacts[MACE])
    custody.create(draft, member.pack)


def fell(server, member):
    with server.changing(member.floor):
        while member.present and not member.ghost:
            hurt(member, 9999, None, None)


async def move(server, name, place):
    return await server.admin("character_move", character=name, place=place, depth=None)


async def maces(server):
    shown = await server.admin("character_show", name="Kai")
    return [it["companion"] for it in shown["companion_items"] if it["artifact"] == MACE]


async def test_a_repair_finds_what_a_companion_carries(server, kai):
    cleric, thief = kai.band.companions
    give_mace(cleric)
    await server.keeper.saver.commit()
    query(server.data, "UPDATE artifacts SET state = 'pool', holder_id = NULL WHERE id = ?", MACE)
    mended = await server.admin("artifact_repair")
    assert mended == {"repairs": [f"registered {MACE} with Kai"], "problems": []}
    with pytest.raises(AdminError, match="held by Kai"):
        await server.admin("artifact_grant", artifact=MACE, character="Kai")

    # The registry forgets it, so that a second can be made.
    server.world.artifacts.records[MACE].holder = None
    give_mace(thief)
    assert await maces(server) == ["Cleric", "Thief"]
    assert (await server.admin("artifact_repair"))["problems"] == []
    assert await maces(server) == ["Cleric"]


async def test_nobody_is_moved_to_another_land_or_onto_a_battlefield(server, kai):
    await server.join("Ann")
    give_mace(kai.band.companions[0])
    for name, place, reason in (
        ("Kai", "bree", "another land"),
        ("Kai", "barrow_downs", "another land"),
        ("Ann", kai.home, "another land"),
        ("Ann", CATACOMBS, "another land"),
        ("Kai", "kairn_wilds", "only an ambush"),
    ):
        with pytest.raises(AdminError, match=reason):
            await move(server, name, place)
    home = kai.home
    assert (await move(server, "Kai", CATACOMBS))["place"] == CATACOMBS
    kai.home = "bree"
    assert (await server.admin("character_rescue", character="Kai"))["place"] == home
    assert await maces(server) == ["Cleric"]


async def test_a_level_is_set_without_training(server, kai):
    first_hp = kai.max_hp
    assert (await server.admin("character_level", character="Kai", level=20))["level"] == 20
    assert kai.max_hp > first_hp
    assert query(server.data, "SELECT level FROM characters") == [(20,)]
    await server.admin("character_level", character="Kai", level=1)
    assert (kai.level, kai.exp, kai.max_hp) == (1, 0, first_hp)


async def test_companions_are_not_listed_as_players(server, kai):
    await move(server, "Kai", CATACOMBS)
    assert len(kai.floor.players) == 3
    assert [it["players"] for it in await server.admin("floor_list") if it["depth"]] == [["Kai"]]
    assert [it["players"] for it in (await server.admin("top"))["busiest"]] == [["Kai"]]
    old = kai.floor
    whose = "Kai" if old.owner else None
    done = await server.admin("floor_reset", dungeon=CATACOMBS, depth=old.depth, character=whose)
    assert done["moved"] == ["Kai"]
    assert kai.floor is not old and set(kai.floor.players) == set(kai.band.members)


@pytest.mark.parametrize("leader_too", [False, True])
@pytest.mark.parametrize("away", [False, True])
async def test_reviving_raises_the_whole_band(server, bot, kai, leader_too, away):
    await move(server, "Kai", CATACOMBS)
    fell(server, kai.band.companions[0])
    if leader_too:
        fell(server, kai)
    if away:
        await server.admin("account_kick", account="Kai", reason="")
        await until(lambda: bot.lost)
    shown = await server.admin("character_show", name="Kai")
    assert [it["dead"] for it in shown["companions"]] == [True, False]

    done = await server.admin("character_revive", character="Kai")
    assert done["companions_raised"] == ["Cleric"]
    assert (done["place"] == CATACOMBS) != leader_too
    with pytest.raises(AdminError, match="is alive"):
        await server.admin("character_revive", character="Kai")
    cleric = (await server.admin("character_show", name="Kai"))["companions"][0]
    assert cleric["hp"] == cleric["max_hp"]
    if away:
        bot = await (await server.resume(bot)).play("Kai")
    assert await bot.is_served()
    assert [it.present for it in server.body("Kai").band.living()] == [True] * 3
