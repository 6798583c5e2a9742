"""What a player has seen is still true after `kill -9`."""

import asyncio
import json

from barrowdeep.admin import control
from barrowdeep_protocol.commands import PickUp
from barrowdeep_protocol.replies import Artifacts
from barrowdeep_protocol.requests import AskArtifacts
from tests.support.server import DEADLINE, query, run_command, until

BOSS, STONE = "The Wight-King", "Stone of Lore"


async def hunt_the_boss(bot):
    """Returns the square of what he dropped."""
    state, boss = bot.state, None
    async with asyncio.timeout(DEADLINE):
        while not state.piles:
            if boss := bot.sees(BOSS) or boss:
                await bot.step_towards(lambda cell, boss=boss: cell == boss.cell)
            else:
                await bot.step_towards(lambda cell: not state.cells[cell])
    return next(iter(state.piles))


def stones_of(bot):
    return [item.id for item in bot.state.items.values() if STONE in item.name]


def in_view(state):
    return {cell: value for cell, value in enumerate(state.cells) if value & 1}


async def test_a_boss_stays_dead_and_his_artifact_held_after_sigkill(process, data):
    process.start()
    ann, bob = await process.join("Ann"), await process.join("Bob")
    await ann.go_down()
    await bob.go_down()
    await until(lambda: ann.sees("Bob") and bob.sees("Ann"))
    assert control.ask(control.connect(data), "status")["monsters"] == 1
    await ann.walk_to(await hunt_the_boss(ann))
    dungeon_floors = "SELECT serial FROM floors WHERE depth > 0"
    [(serial,)] = await until(lambda: query(data, dungeon_floors))

    ann.on_message = lambda message: stones_of(ann) and process.kill()
    await ann.send(PickUp())
    await until(lambda: ann.lost)
    [stone] = stones_of(ann)

    process.start()
    ann_again = await (await process.resume(ann)).play("Ann")
    bob_again = await (await process.resume(bob)).play("Bob")
    assert (stones_of(ann_again), stones_of(bob_again)) == ([stone], [])
    [known] = (await bob_again.ask(AskArtifacts(), Artifacts)).known
    assert STONE in known.name and known.holder == "Ann"

    assert query(data, dungeon_floors) == [(serial,)]
    assert query(data, "SELECT floor_serial FROM characters") == [(serial,), (serial,)]
    assert ann_again.state.at == ann.state.at and not ann_again.state.underfoot
    # Once Bob's lamp is back too.
    await until(lambda: in_view(ann_again.state).items() >= in_view(ann.state).items())
    assert control.ask(control.connect(data), "status")["monsters"] == 0
    assert ("wight_king", 1) in query(data, "SELECT monster, depth FROM kills")

    documents = "SELECT body FROM character_documents UNION ALL SELECT body FROM floor_documents"
    assert sum(body.count('"stone_of_lore"') for (body,) in query(data, documents)) == 1
    audit = run_command("barrowdeep-admin", "--data", data, "--json", "artifact", "audit")
    assert (audit.returncode, json.loads(audit.stdout)["problems"]) == (0, [])
