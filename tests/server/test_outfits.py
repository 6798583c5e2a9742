"""Starting gold and kit can be handed on, so neither starting nor dying often is a living."""

from barrowdeep.rules.characters.revival import revive
from barrowdeep.rules.items import custody
from barrowdeep_protocol.replies import Chat, Roster, Welcome
from barrowdeep_protocol.requests import CreateCharacter, Register
from tests.server.test_gate import open_with
from tests.support.server import PASSWORD, query, until


async def purse_of_new(server, bot, name):
    await bot.ask(CreateCharacter(name, "human", "mage"), Roster)
    [(gold,)] = query(server.data, "SELECT gold FROM characters WHERE name = ?", name)
    return gold


async def test_an_account_has_six_outfits_and_regains_one_in_a_quarter_hour(server):
    ann, full = (await server.register("Ann")).listen(), server.world.content.classes["mage"].gold
    await ann.ask(CreateCharacter("Solo", "", "", "undervault"), Roster)
    assert (await ann.ask(CreateCharacter("Solo", "human", "mage"))).code == "refused"
    assert [await purse_of_new(server, ann, f"Ann{it}") for it in "abcdefg"] == [full] * 6 + [0]
    [notice] = ann.all(Chat)
    assert "No gold or supplies" in notice.text and "account" in notice.text

    bare = await server.admin("character_show", name="Anng")
    kinds = {item["kind"] for item in bare["items"]}
    assert {"dagger", "beginners_magick", "wooden_torch"} <= kinds and "ration_of_food" not in kinds
    gift = await server.admin(
        "character_create", account="Ann", name="Gift", race="human", class_="mage"
    )
    assert gift["gold"] == full
    assert await purse_of_new(server, (await server.register("Bob")).listen(), "Bob") == full

    # As in an empty world, where no timer brings the time up to date.
    server.host._epoch -= 15 * 60
    assert [await purse_of_new(server, ann, name) for name in ("Late", "Later")] == [full, 0]


async def test_the_temple_draws_on_the_same_ration(server):
    ann = await server.join("Ann")
    body, supplied = server.body("Ann"), []
    with server.changing(body.floor):
        for _ in range(6):
            for item in body.pack.items:
                custody.destroy(item, body.pack)
            body.ghost = True
            revive(body, 0)
            assert body.pack.worn_in("weapon")
            supplied.append(any(item.category.stacks for item in body.pack.items))
    assert supplied == [True] * 5 + [False]
    await until(lambda: any("your share of supplies" in line.text for line in ann.state.lines))


async def test_more_accounts_bring_one_address_no_more_outfits(start_server):
    server = await start_server(behind_proxy=True, registrations_per_hour=2)
    purses = []
    for account, address in (("Ann", "192.0.2.1"), ("Bob", "192.0.2.1"), ("Cat", "192.0.2.2")):
        bot = await open_with(server, {"X-Forwarded-For": address})
        await bot.ask(Register(account, PASSWORD), Welcome)
        purses += [await purse_of_new(server, bot, account + it) > 0 for it in "ab"]
    assert purses == [True, True, False, False, True, True]
