"""What an administrator does to characters and floors that are in play."""

import pytest

from barrowdeep.rules.characters.experience import set_exp
from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.items import custody
from barrowdeep.rules.space.squares import pile_near
from barrowdeep.store import decrees
from barrowdeep_protocol.replies import Chat, Entered, Roster
from barrowdeep_protocol.requests import Play, Say
from barrowdeep_protocol.social import Ignore
from tests.server.company import band_together, hear_all, said_to, send_below
from tests.support.server import query, until


def kill_the_boss(server, name):
    player = server.body(name)
    [boss] = player.floor.monsters
    with server.changing(player.floor):
        hurt(boss, 1000, player, None)


async def test_a_player_is_moved_rescued_raised_and_given_things(server):
    ann = await server.join("Ann")
    await server.admin("character_move", character="Ann", place="barrow_downs", depth=None)
    await until(lambda: ann.state.floor.depth == 1)
    await server.admin("character_rescue", character="Ann")
    await until(lambda: ann.state.floor.place == "bree")
    await server.admin("character_give", character="Ann", item="shovel", count=1)
    await until(lambda: "Shovel" in repr(ann.state.items))
    for level in 40, 2:
        await server.admin("character_level", character="Ann", level=level)
    set_exp(body := server.body("Ann"), body.peak_exp)
    assert body.level == 2 and await ann.is_served()
    assert Chat("The host brings you to safety.") in ann.heard


@pytest.mark.parametrize(("mode", "stays"), [(None, True), (None, False), ("one_life", False)])
async def test_the_dead_are_revived_in_town(server, mode, stays):
    ann = await server.join("Ann", mode)
    await server.admin("character_level", character="Ann", level=20)
    send_below(server, "Ann")
    server.slay("Ann")
    if not stays:
        await server.admin("account_kick", account="Ann", reason="")
    await server.admin("character_revive", character="Ann")
    if not stays:
        ann = await (await server.resume(ann)).play("Ann")
    await until(lambda: ann.state.floor.place == "bree")
    body = server.body("Ann")
    assert (body.ghost, body.fate, body.level, body.hp) == (False, None, 20, body.max_hp)
    assert body.pack.items and await ann.is_served()


async def test_a_new_name_follows_a_character_everywhere(server, data):
    ann, bob, cat = [await server.join(name) for name in ("Ann", "Bob", "Cat")]
    await band_together(bob, ann)
    await cat.do(Ignore("Ann", True))
    await cat.close()
    await until(lambda: not server.body("Cat"))
    await server.admin("artifact_grant", artifact="sting", character="Ann")
    await server.admin("character_rename", character="Ann", new_name="Anna")
    assert (await until(lambda: ann.all(Roster)))[0].characters[0].name == "Anna"
    assert query(data, "SELECT name FROM characters WHERE id = 1") == [("Anna",)]
    assert (await server.admin("artifact_list", state="held"))[0]["holder"] == "Anna"
    await until(lambda: "Anna" in repr(bob.state.party))

    cat = await (await server.resume(cat)).play("Cat")
    await ann.ask(Play("Anna"), Entered)
    await ann.ask(Say("it is me"), Chat)
    await hear_all([ann, bob, cat])
    assert (said_to(bob), said_to(cat)) == (["it is me"], [])


async def test_a_reset_floor_is_made_anew_under_its_players_and_gives_up_its_artifacts(server):
    ann = await server.join("Ann")
    old = send_below(server, "Ann")
    await server.admin("artifact_grant", artifact="sting", character="Ann")
    body = server.body("Ann")
    custody.move(body.pack.items[-1], body.pack, pile_near(old, body.cell))
    listed = next(it for it in await server.admin("floor_list") if it["depth"])
    assert (listed["players"], listed["uniques"]) == (["Ann"], ["wight_king"])
    done = await server.admin("floor_reset", dungeon="barrow_downs", depth=1, character=None)
    assert (done["moved"], done["released"]) == (["Ann"], ["sting"])
    assert body.floor is not old and body.floor.depth == 1 and len(body.floor.monsters) == 1
    assert await server.admin("artifact_audit") == {"problems": []} and await ann.is_served()


async def test_a_barred_artifact_is_not_dropped_and_a_unique_can_be_brought_back(start_server):
    async def boss():
        uniques = await server.admin("unique_list", character="Ann")
        return next(it for it in uniques if it["id"] == "wight_king")

    server = await start_server()
    prize = server.world.content.dungeons["barrow_downs"].artifact
    await server.admin("artifact_bar", artifact=prize)
    await server.stop()
    server = await start_server()
    await server.join("Ann")
    send_below(server, "Ann")
    assert (await boss())["floor"] == "barrow_downs:1"
    kill_the_boss(server, "Ann")
    await server.keeper.saver.commit()
    assert [(await boss())[key] for key in ("slain", "kills", "last_killer")] == [True, 1, "Ann"]
    assert server.world.artifacts.records[prize].state == "pool"

    await server.admin("artifact_unbar", artifact=prize)
    await server.admin("unique_set", unique="wight_king", character="Ann", slain=False)
    await server.admin("floor_reset", dungeon="barrow_downs", depth=1, character=None)
    kill_the_boss(server, "Ann")
    assert server.world.artifacts.records[prize].state == "floor"


async def test_a_stray_copy_on_a_floor_is_swept_away(server):
    await server.join("Ann")
    floor, body = send_below(server, "Ann"), server.body("Ann")
    await server.admin("artifact_grant", artifact="sting", character="Ann")
    sting, pile = body.pack.items[-1], pile_near(floor, body.cell)
    pile.items = (sting,)
    pile.changed()
    server.world.settle(floor)
    assert len((await server.admin("artifact_audit"))["problems"]) == 1
    assert (await server.admin("artifact_repair"))["problems"] == []
    assert sting in body.pack.items and not pile.items


async def test_a_change_that_is_cut_short_is_in_the_log_as_unfinished(server, monkeypatch):
    monkeypatch.setattr(decrees, "write_motd", lambda *given: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await server.admin("motd_set", words="Hello")
    [entry] = await server.admin("log", most=9, about="")
    assert (entry["details"], entry["finished"]) == ({"words": "Hello"}, False)


async def test_a_character_who_is_away_can_be_sent_to_any_town_of_its_land(server):
    await server.register("Ann")
    numbers = {}
    for land, prefix, class_ in ("main", "", "warrior"), ("kairn", "kairn_", "kairn_fighter"):
        made = await server.keeper.create_character(1, land.title(), f"{prefix}human", class_, None)
        numbers[land] = made.id
    for town in server.world.content.towns.values():
        await server.admin("character_move", character=town.land, place=town.id, depth=None)
        server.world.enter(body := await server.keeper.character(numbers[town.land]))
        assert body.floor.place is town
        server.world.withdraw(body)


async def test_the_status_has_the_longest_pause_for_a_checkpoint(server):
    await server.join("Ann")
    await server.keeper.saver.commit()
    vitals = server.keeper.vitals
    assert vitals.longest_pauses["checkpoint"] > 0
    for seconds in (100.01234, 0.001):
        vitals.note_pause("checkpoint", seconds)
    assert (await server.admin("status"))["longest_pause_ms"]["checkpoint"] == 100_012.3
