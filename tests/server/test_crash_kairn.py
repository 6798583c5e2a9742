"""Companions and their packs after `kill -9`."""

import json

from barrowdeep_protocol import bands
from barrowdeep_protocol.commands import GoTo
from tests.support.server import query, run_command, until


async def enrol(bot, profession):
    draft = await until(lambda: bot.state.house.draft)
    weakest = sorted(draft.attributes, key=draft.attributes.get)
    bonus = {weakest[0]: draft.points // 2, weakest[1]: (draft.points + 1) // 2}
    await bot.do(bands.Shape(bonus, profession, ["arms"] * draft.picks))
    await bot.do(bands.Enrol())


async def test_a_band_its_roll_and_an_artifact_in_a_companions_pack_outlive_sigkill(process, data):
    process.start()
    ann = await process.register("Ann")
    await ann.connection.create_character("Ann", "Kairn Elf", "Rogue", None)
    state = (await ann.play("Ann")).state
    await enrol(ann, "kairn_rogue")
    guild = next(at for at in range(len(state.cells)) if "Guild" in state.terrain_at(at).name)
    await ann.do(GoTo(state.xy(guild)))
    await until(lambda: state.house.kind)
    await ann.do(bands.Call("Borin", "kairn_dwarf"))
    await enrol(ann, "kairn_fighter")
    [borin] = state.house.roll
    await ann.do(bands.Muster(borin.number, True))
    run_command("barrowdeep-admin", "--data", data, "artifact", "grant", "kings_robe", "Ann")
    robe = await until(lambda: next((it for it in state.pack if "Robe" in it.name), None))
    await ann.do(bands.Hand(0, borin.number, robe.id, gold=1))
    await ann.do(bands.Call("Aldith", "kairn_human"))
    # An enrolment is a milestone, so all before it is safe by the time that it is seen.
    ann.on_message = lambda message: state.house.roll and process.kill()
    await enrol(ann, "kairn_cleric")
    await until(lambda: ann.lost)

    process.start()
    again = (await (await process.resume(ann)).play("Ann")).state
    assert [it.name for it in again.band.members + again.house.roll] == ["Ann", "Borin", "Aldith"]
    assert again.house.holdings == state.house.holdings
    documents = "SELECT body FROM character_documents UNION ALL SELECT body FROM guild_rolls"
    assert sum(body.count('"kings_robe"') for (body,) in query(data, documents)) == 1
    audit = run_command("barrowdeep-admin", "--data", data, "--json", "artifact", "audit")
    assert (audit.returncode, json.loads(audit.stdout)["problems"]) == (0, [])
