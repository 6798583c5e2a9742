"""The ladder, the dump and the character list, for every way to live and end."""

from barrowdeep.admin.operations import perform
from barrowdeep.rules.realm import ByRetiring
from barrowdeep_protocol.replies import Died, Page, Roster
from barrowdeep_protocol.requests import AskDump, AskLadder, CreateCharacter
from tests.server.company import band_together, send_below
from tests.support.server import query, until


async def test_the_ladder_favours_one_life_and_leaves_out_the_everlasting(server):
    visitor = (await server.register("Eve")).listen()
    assert (await visitor.ask(AskLadder(), Page)).sections[0].rows == []
    for name, mode, exp in (("Ann", None, 9), ("Bob", "one_life", 8), ("Cat", "everlasting", 9)):
        await server.join(name, mode)
        player = server.body(name)
        player.exp = player.peak_exp = exp
        player.touch()
    send_below(server, "Bob")
    server.slay("Bob")
    await server.keeper.saver.commit()
    assert (await visitor.ask(AskLadder(), Page)).sections[0].rows == [
        ("1. Bob", "10, level 1 Human Warrior, killed by magic gone astray"),
        ("2. Ann", "9, level 1 Human Warrior"),
    ]


async def test_the_dump_at_a_death_has_what_was_dropped(server):
    def gear(page):
        return [part for part in page.sections if part.heading in ("Worn", "Carried")]

    ann = await server.join("Ann", "one_life")
    alive = await ann.ask(AskDump(), Page)
    send_below(server, "Ann")
    server.slay("Ann")
    [death] = await until(lambda: ann.all(Died))
    assert [len(part.rows or part.text) for part in gear(death.dump)] == [
        len(part.rows or part.text) for part in gear(alive)
    ]
    assert len(gear(alive)) == 2 and not ann.state.items
    assert dict(death.dump.sections[0].rows) == {
        "Mode": "One life",
        "Place": "The Barrow-Downs, depth 1",
        "Ended by": death.cause,
    }


async def test_the_character_list_tells_every_fate_before_and_after_a_restart(start_server):
    server = await start_server()
    first = await server.register("Ann")
    for name, mode in (("Ghost", "everlasting"), ("Dead", "one_life"), ("Retired", None)):
        bot = await server.resume(first)
        await bot.connection.create_character(name, "human", "warrior", mode)
        await bot.play(name)
        floor = send_below(server, name)
        if mode:
            server.slay(name)
        else:
            with server.changing(floor):
                floor.depart(server.body(name), ByRetiring())
        await until(lambda bot=bot: bot.all(Died))
    first.listen()
    for name, mode in (("Gh0st", None), ("Other", "immortal")):
        assert (await first.ask(CreateCharacter(name, "human", "mage", mode))).code == "refused"
    before = (await first.ask(CreateCharacter("New", "human", "mage"), Roster)).characters
    assert [(entry.name, entry.mode, entry.fate) for entry in before] == [
        ("Ghost", "Everlasting", None),
        ("New", "Normal", None),
        ("Dead", "One life", "killed by magic gone astray"),
        ("Retired", "Normal", "retired"),
    ]
    await server.stop()
    assert (await (await start_server()).resume(first)).welcome.characters == before


async def test_deleting_a_member_leaves_the_rest_of_a_party_and_a_leader_none(server, data):
    ann, bob, cat = [await server.join(name) for name in ("Ann", "Bob", "Cat")]
    for member in (bob, cat):
        await band_together(ann, member)
    for bot, left in ((cat, [(1,), (2,)]), (ann, [])):
        name = bot.state.character
        await bot.close()
        await until(lambda name=name: name not in server.in_play())
        await perform(server.keeper, "character_delete", {"name": name})
        await server.keeper.saver.commit()
        assert query(data, "SELECT character_id FROM party_members ORDER BY 1") == left
    await until(lambda: not bob.state.party)
