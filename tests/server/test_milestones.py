"""No player learns of a milestone, by any message, until it is committed."""

import asyncio
import threading
from contextlib import asynccontextmanager

import pytest

from barrowdeep.net.keeper import Keeper
from barrowdeep.net.limits import Limits
from barrowdeep.rules.events import Fact
from barrowdeep.rules.items import custody, making
from barrowdeep.rules.space.squares import free_squares_near
from barrowdeep.store import checkpoints
from barrowdeep.world.artifacts import Tenure
from barrowdeep.world.moving.arrival import arrive
from barrowdeep_protocol.codec import encode
from barrowdeep_protocol.commands import PickUp, SearchMode, Wait, Walk
from barrowdeep_protocol.common import STEPS
from barrowdeep_protocol.replies import Died, Roster
from barrowdeep_protocol.requests import (
    AskArtifacts,
    AskBestiary,
    AskItem,
    AskSheet,
    AskWho,
    CreateCharacter,
    Say,
)
from barrowdeep_protocol.social import ConfirmTrade, Invite, JoinParty, SetOffer
from tests.server.company import start_trade
from tests.support.server import DEADLINE, query, until

PRYING = [AskWho(), AskArtifacts(), AskSheet(), AskBestiary(), AskItem(2**40), Say("What news?")]


def has_heard(bot, words):
    return any(words.encode() in encode(message) for message in bot.heard)


@pytest.fixture
def slow_commit(server, monkeypatch):
    @asynccontextmanager
    async def slow_commit(has_happened, *telltales, pryer):
        """The body brings the milestone about; its commit waits while `pryer` asks about it."""
        reached, go_on, write = threading.Event(), threading.Event(), checkpoints.write

        def waiting_write(connection, checkpoint):
            if has_happened():
                reached.set()
                go_on.wait(DEADLINE)
            write(connection, checkpoint)

        monkeypatch.setattr(checkpoints, "write", waiting_write)
        bots = server.bots
        try:
            yield
            await until(reached.is_set)
            for bot in bots:
                await bot.catch_up()
            counts = [len(bot.heard) for bot in bots]
            for request in PRYING:
                await pryer.send(request)
            seq = await pryer.send(SearchMode(True))
            await until(lambda: server.body(pryer.state.character).last_seq == seq)
            for bot in bots:
                await bot.catch_up()
            # What somebody who has seen nothing says can give nothing away.
            for bot, count in zip(bots, counts, strict=True):
                assert all(getattr(it, "text", "") == "What news?" for it in bot.heard[count:])
            assert not [words for words in telltales for bot in bots if has_heard(bot, words)]
        finally:
            go_on.set()
        for words in telltales:
            await until(lambda words=words: any(has_heard(bot, words) for bot in bots))
        # Held, not lost.
        await until(lambda: pryer.state.finished(seq))
        assert pryer.errors() == ["refused"] and has_heard(pryer, "What news?")

    return slow_commit


@pytest.fixture
async def pair(server):
    """Both on the boss's floor."""
    bots = await server.join("Ann"), await server.join("Bob")
    for bot in bots:
        await bot.go_down()
    return bots


def lay_the_stone_under(server, name):
    player, world = server.body(name), server.world
    with server.changing(player.floor):
        stone = world.content.artifacts["stone_of_lore"]
        draft = making.artifact_item(world.content, world.rng, stone)
        custody.create(draft, player.floor.pile_at(player.cell))


async def test_a_new_character(server, data, slow_commit):
    ann, bob = await server.join("Ann"), (await server.register("Bob")).listen()
    async with slow_commit(lambda: server.world.last_character_id == 2, "Newcomer", pryer=ann):
        await bob.send(CreateCharacter("Newcomer", "human", "warrior"))
    assert query(data, "SELECT name FROM characters ORDER BY id") == [("Ann",), ("Newcomer",)]


async def test_an_artifact_picked_up(server, data, slow_commit):
    ann, bob = await server.join("Ann"), await server.join("Bob")
    lay_the_stone_under(server, "Ann")
    registry = server.world.artifacts
    async with slow_commit(
        lambda: registry.records["stone_of_lore"].holder,
        "Stone of Lore",
        '"holder":"Ann"',
        pryer=bob,
    ):
        await ann.send(PickUp())
    assert query(data, "SELECT id FROM artifacts WHERE state = 'held'") == [("stone_of_lore",)]


async def test_a_trade_which_then_outlasts_a_crash(server, data, slow_commit):
    ann, bob, cat = [await server.join(name) for name in ("Ann", "Bob", "Cat")]
    giver, payer = server.body("Ann"), server.body("Bob")
    with server.changing(giver.floor):
        content = server.world.content
        draft = making.plain_item(content, server.world.rng, content.items["falchion"])
        sword = custody.create(draft, giver.pack)
    purses = giver.gold + 7, payer.gold - 7
    await start_trade(ann, bob)
    await ann.do(SetOffer([(sword.id, 1)]))
    await bob.do(SetOffer(gold=7))
    await ann.do(ConfirmTrade(bob.state.trade.version))
    async with slow_commit(lambda: giver.gold == purses[0], '"items_gone"', pryer=cat):
        await bob.send(ConfirmTrade(bob.state.trade.version))

    # As a restart would find it, with no farewell checkpoint.
    restarted = Keeper(server.keeper.database, content, Tenure(), Limits())
    bodies = [await restarted.character(body.id) for body in (giver, payer)]
    assert tuple(body.gold for body in bodies) == purses
    kinds = [[item.kind.id for item in body.pack.items] for body in bodies]
    assert [each.count("falchion") for each in kinds] == [0, 1]


async def test_a_boss_kill(server, data, pair, slow_commit):
    ann, bob = pair
    player = server.body("Ann")
    floor = player.floor
    [boss] = floor.monsters
    directions = {dy * floor.grid.width + dx: name for name, (dx, dy) in STEPS.items()}
    if boss.cell - player.cell not in directions:
        with server.changing(floor):
            floor.move(player, next(free_squares_near(floor, boss.cell, 1)))
    async with (
        slow_commit(lambda: not boss.present, '"piles":[', '"chat"', pryer=bob),
        asyncio.timeout(DEADLINE),
    ):
        while boss.present:
            await ann.send(Walk(directions[boss.cell - player.cell]))
            await asyncio.sleep(0.06)
    assert set(query(data, "SELECT monster FROM kills")) == {("wight_king",)}


async def test_a_death(server, data, pair, slow_commit):
    _, bob = pair
    player = server.body("Ann")
    async with slow_commit(lambda: player.lives == 2, '"died"', '"lives":2', pryer=bob):
        server.slay("Ann")
    assert query(data, "SELECT lives FROM characters WHERE name = 'Ann'") == [(2,)]


async def test_a_last_death_is_not_betrayed_by_a_refusal(server, data, pair, slow_commit):
    ann, bob = pair
    player = server.body("Ann")
    player.lives = 1
    async with slow_commit(lambda: not player.lives, '"lives":0', "out_of_turn", pryer=bob):
        server.slay("Ann")
        await until(lambda: player not in server.host.seats)
        await ann.send(Wait())
        await ann.catch_up()
        assert not ann.errors()
    assert [type(message) for message in ann.heard if type(message) in (Died, Roster)] == [
        Died,
        Roster,
    ]
    assert query(data, "SELECT lives FROM characters WHERE name = 'Ann'") == [(0,)]


@pytest.fixture
def stuck_commit(server, monkeypatch):
    """Set it to let a checkpoint with a death in it be written."""
    go_on, write = threading.Event(), checkpoints.write

    def waiting_write(connection, checkpoint):
        if any(row["lives"] == 2 for row in checkpoint.rows[checkpoints.tables.characters]):
            go_on.wait(DEADLINE)
        write(connection, checkpoint)

    monkeypatch.setattr(checkpoints, "write", waiting_write)
    yield go_on
    go_on.set()


async def is_held(server, bot):
    seq = await bot.send(SearchMode(False))
    await until(lambda: server.body(bot.state.character).last_seq == seq)
    await bot.catch_up()
    return not bot.state.finished(seq)


async def test_those_far_from_a_milestone_play_on_and_hear_of_it_later(server, pair, stuck_commit):
    _, bob = pair
    far = await server.join("Cat")
    server.slay("Ann")
    await until(lambda: not server.world.announcements)
    assert await is_held(server, bob) and not await is_held(server, far)
    assert not has_heard(far, "killed")
    stuck_commit.set()
    await until(lambda: has_heard(far, "Ann was killed"))


async def test_a_party_member_is_never_far(server, stuck_commit):
    ann, cat = await server.join("Ann"), await server.join("Cat")
    await ann.do(Invite("Cat"))
    await cat.do(JoinParty("Ann"))
    await ann.go_down()
    server.slay("Ann")
    assert await is_held(server, cat)


async def test_whoever_goes_to_a_milestone_or_meets_its_witness_waits_too(
    server, pair, stuck_commit
):
    comer, townsman = await server.join("Cat"), await server.join("Dan")
    world, scene = server.world, server.body("Ann").floor
    town = server.body("Dan").floor
    server.slay("Ann")

    def carry(name, floor):
        with server.changing(server.body(name).floor):
            server.body(name).floor.remove(server.body(name))
            arrive(world, server.body(name), floor, None)

    carry("Cat", scene)
    assert await is_held(server, comer) and not await is_held(server, townsman)
    carry("Bob", town)
    assert await is_held(server, townsman)


async def test_a_milestone_during_another_s_commit_waits_for_its_own(
    server, data, pair, monkeypatch
):
    ann, bob = pair
    bodies = server.body("Ann"), server.body("Bob")
    waiting, permits, write = threading.Event(), threading.Semaphore(0), checkpoints.write

    def waiting_write(connection, checkpoint):
        rows = checkpoint.rows[checkpoints.tables.characters]
        if any(row["lives"] == 2 for row in rows):
            waiting.set()
            permits.acquire(timeout=DEADLINE)
        write(connection, checkpoint)

    monkeypatch.setattr(checkpoints, "write", waiting_write)
    try:
        server.slay("Ann")
        await until(waiting.is_set)
        waiting.clear()
        server.slay("Bob")
        await until(lambda: not any(body.unreported_death for body in bodies))
        permits.release()
        await until(waiting.is_set)
        await bob.catch_up()
        assert query(data, "SELECT lives FROM characters ORDER BY name") == [(2,), (3,)]
        assert not bob.all(Died)
    finally:
        permits.release(10_000)
    await until(lambda: ann.all(Died) and bob.all(Died))


async def test_a_last_death_is_told_in_full_though_it_is_saved_first(server, pair):
    ann, _ = pair
    player = server.body("Ann")
    player.lives = 1
    server.host.strain.note_sample = lambda busy: None
    server.host.strain.bystander_gap = DEADLINE
    player.tell(Fact.TOLD, text="The last thing you hear.")
    server.slay("Ann")
    await server.keeper.saver.commit()
    server.host.strain.bystander_gap = 0
    await until(lambda: ann.all(Roster) or ann.lost)
    assert has_heard(ann, "The last thing you hear.") and ann.all(Died)
    await server.keeper.saver.commit()
    assert not server.body("Ann")
