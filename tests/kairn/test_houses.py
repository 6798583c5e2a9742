"""The guild and its roll, the three shops and the gambling house."""

from functools import cache
from random import Random

import msgspec
import pytest

from barrowdeep.net.answers import answer
from barrowdeep.rules.bands import cards
from barrowdeep.rules.characters.experience import gain_exp
from barrowdeep.view.viewer import Viewer
from barrowdeep_protocol import bands
from barrowdeep_protocol.codec import client_decoder, encode
from barrowdeep_protocol.commands import Buy, TakeStairs, Use, Walk
from tests.kairn.venture import Venture


@pytest.fixture
def guild():
    venture = Venture()
    venture.go("styrtlan", at="guild_door")
    return venture


def shape(venture, profession="kairn_cleric", short=0):
    draft = venture.latest("house").draft
    weakest = sorted(draft.attributes, key=draft.attributes.get)
    bonus = {weakest[0]: draft.points // 2, weakest[1]: (draft.points + 1) // 2 - short}
    return venture.do(bands.Shape(bonus, profession, ["runes"] * draft.picks))


def enrol(venture, name):
    venture.do(bands.Call(name, "kairn_dwarf"))
    shape(venture)
    return venture.do(bands.Enrol())


def test_each_city_has_the_five_houses_and_one_gate():
    content = Venture().content
    cities = [it for it in content.overlands["kairn"].sites.values() if it in content.towns]
    assert sorted(cities) == ["gravis", "korlar", "kryllian", "styrtlan"]
    for city in map(content.towns.get, cities):
        kinds = [content.terrain[city.legend[it]] for it in city.map if it in city.legend]
        houses = sorted(it.house or it.shop for it in kinds if it.house or it.shop)
        assert houses == ["apothecary", "gambling", "guild", "kairn_temple", "trading_house"]
        assert sum(it.leads_to == "kairn" for it in kinds) == 1


def test_a_recruit_is_shown_shaped_and_saved_to_the_roll_but_not_the_band(guild):
    guild.do(bands.Call("Borin", "kairn_dwarf"))
    assert "must be spent" in guild.do(bands.Enrol())
    assert "must be spent" in shape(guild, short=1)
    assert "not one of the choices" in shape(guild, "warrior")
    shape(guild, "kairn_monk")
    shape(guild)
    record = dict(guild.latest("house").draft.record)
    assert all(
        1 <= int(record[it]) <= 100 for it in ("Offence", "Defence", "Gold", "Wisdom", "Trading")
    )
    assert "Borin is written on the roll" in guild.do(bands.Enrol())
    [borin] = guild.latest("house").roll
    assert (borin.calling, len(guild.band.members)) == ("Kairn Dwarf Cleric", 1)
    page = answer(guild.world, guild.hero, bands.AskAdventurer(borin.number))
    assert {"Attributes", "Talents", "Belongings"} <= {it.heading for it in page.sections}
    assert "Lives" not in dict(page.sections[0].rows)


def test_a_new_character_finishes_its_own_record_before_it_leaves():
    venture = Venture()
    content = venture.content
    venture.actors["@"] = hero = venture.world.create_character(
        1, "New", content.races["kairn_elf"], content.classes["kairn_bard"]
    )
    venture.world.enter(hero)
    venture.viewers[hero], venture.frames[hero] = Viewer(venture.world, hero), []
    assert hero.floor.place.id == "styrtlan" and "Gelfman" in venture.told()
    venture.go("styrtlan", at="kairn_gate")
    assert "finish your own record" in venture.do(TakeStairs())
    shape(venture, "kairn_bard")
    venture.do(bands.Enrol())
    assert "You are in Kairn" in venture.do(TakeStairs())
    assert "runes" in hero.upbringing.picked


def test_the_band_is_formed_only_in_a_guild_and_holds_five(guild):
    for name in ("Aa", "Bb", "Cc", "Dd", "Ee"):
        enrol(guild, name)
    *four, fifth = guild.latest("house").roll
    for each in four:
        guild.do(bands.Muster(each.number, True))
    assert "full" in guild.do(bands.Muster(fifth.number, True))
    guild.kill(dead := guild.band.companions[0])
    guild.band.companions[0].dead = True
    guild.do(bands.Muster(dead.number, False))
    assert [it.dead for it in guild.latest("house").roll] == [False, True]
    guild.do(Walk("s"))
    assert "not the house" in guild.do(bands.Muster(fifth.number, True))


def test_only_an_accounts_first_four_recruits_bring_anything_to_sell(guild):
    takings = []
    for symbol in "@23":
        if symbol != "@":
            guild.world.delete_character(guild.hero)
            guild.add_player("@", guild.cell(1, 1))
            guild.go("styrtlan", at="guild_door")
        for _ in range(3):
            enrol(guild, "Mule")
            [mule] = guild.world.rolls[1]
            takings.append((mule.gold > 0, any(it.category.stacks for it in mule.pack.items)))
            assert "struck from the roll" in guild.do(bands.Dismiss(mule.number))
            assert not mule.pack.items and not guild.world.rolls[1]
    assert takings == [(True, True)] * 4 + [(False, False)] * 5


def test_only_one_of_an_accounts_novices_can_leave_its_first_purse_on_the_roll(guild):
    enrol(guild, "Mule")
    [mule] = guild.world.rolls[1]
    assert "takes 1 gold" in guild.do(bands.Hand(0, mule.number, gold=1))
    guild.world.delete_character(guild.hero)
    guild.add_player("@", guild.cell(1, 1))
    guild.go("styrtlan", at="guild_door")
    for gift in ({"gold": 1}, {"item": guild.hero.pack.items[0].id}):
        assert "must earn a level" in guild.do(bands.Hand(0, mule.number, **gift))
    assert "takes 1 gold" in guild.do(bands.Hand(mule.number, 0, gold=1))
    gain_exp(guild.hero, 10)
    assert "takes 9 gold" in guild.do(bands.Hand(0, mule.number, gold=9))


def test_a_namesake_cannot_join_and_another_economys_roll_takes_no_room(guild):
    enrol(guild, "Borin")
    [borin] = guild.world.rolls[1]
    borin.name = "hero"
    assert "Rename one" in guild.do(bands.Muster(borin.number, True))
    borin.mode = guild.content.modes["everlasting"]
    guild.world.rolls[1] *= 12
    assert "written on the roll" in enrol(guild, "Dain")


def test_names_are_letters_unique_and_at_most_twelve(guild):
    enrol(guild, "Borin")
    [borin] = guild.world.rolls[1]
    for bad in ("hero", "a\x1bb", "{m}", " "):
        assert "A name is made of letters" in guild.do(bands.Rename(borin.number, bad))
    assert "leader" in guild.do(bands.Rename(0, "Other"))
    guild.do(bands.Rename(borin.number, "Thorin"))
    assert borin.name == "Thorin"
    with pytest.raises(msgspec.ValidationError):
        client_decoder.decode(encode(bands.Rename(1, "a" * 13)))


def test_levels_come_only_by_training(guild):
    gain_exp(guild.hero, 150)
    assert guild.hero.level == 1 and guild.latest("band").members[0].may_train
    assert "has reached level 7" in guild.do(bands.Train(0))
    assert "no level to train for" in guild.do(bands.Train(0))


def test_the_living_can_train_while_they_carry_their_leader_but_cannot_leave_it():
    venture = Venture()
    cleric = venture.recruit("cleric")
    gain_exp(cleric, 20)
    venture.kill(venture.hero)
    venture.go("styrtlan", at="guild_door")
    assert "Cleric has reached level 2" in venture.do(bands.Train(cleric.number))
    assert "Hero is dead" in venture.do(bands.Muster(cleric.number, False))


def test_the_roll_is_shared_by_the_account_but_not_across_economies_and_keeps_no_artifact(guild):
    enrol(guild, "Borin")
    [borin] = guild.world.rolls[1]
    assert "cannot be locked away" in guild.do(
        bands.Hand(0, borin.number, guild.artifact("kings_robe").id)
    )
    for symbol, mode, expected in (("2", "one_life", ["Borin"]), ("3", "everlasting", [])):
        guild.add_player(symbol, guild.cell(1, 1), "kairn_elf", "kairn_bard", mode)
        guild.go("gravis" if expected else "korlar", at="guild_door", player=guild[symbol])
        assert [it.name for it in guild.latest("house", guild[symbol]).roll] == expected


def test_one_member_deals_at_a_time_from_its_own_purse():
    venture = Venture()
    cleric, dead = venture.recruit("cleric"), venture.recruit("thief")
    venture.kill(dead)
    venture.go("styrtlan", at="kairn_temple_door")
    venture.hero.gold, cleric.gold = 5, 500
    scroll = next(it for it in venture.latest("shop").wares if "Lifegiving" in it.item.name)
    assert "cannot afford" in venture.do(Buy(scroll.item.id, scroll.price))
    venture.do(bands.Direct(cleric.number))
    scroll = next(it for it in venture.latest("shop").wares if "Lifegiving" in it.item.name)
    venture.do(Buy(scroll.item.id, scroll.price))
    assert (venture.hero.gold, cleric.gold) == (5, 500 - scroll.price)
    assert "Thief draws breath again" in venture.do(Use(cleric.pack.items[-1].id))


def test_the_apothecary_deals_in_potions_scrolls_wands_and_rings():
    content = Venture().content
    shop = content.shops["apothecary"]
    sold = {content.categories[content.items[it].category].name for it in shop.staples + shop.wares}
    assert (
        sold
        == {content.categories[it].name for it in shop.buys}
        == {"Potion~", "Scroll~", "Wand~", "Ring~"}
    )


def test_a_hand_of_blackjack():
    venture = Venture()
    venture.go("styrtlan", at="gambling_house_door")
    venture.hero.gold = 1000
    assert "no stake above 500" in venture.do(bands.Stake(501))
    venture.do(bands.Stake(100))
    shown = venture.latest("house").cards
    assert (len(shown.hand), len(shown.dealer), venture.hero.gold) == (2, 1, 900)
    assert "Finish the hand" in venture.do(bands.Stake(1))
    venture.band.game.hand, venture.band.game.dealer = [1, 13], [10, 9]
    venture.do(bands.Draw(False))
    assert (venture.latest("house").cards.dealer, venture.hero.gold) == (["10", "9"], 1100)
    assert "Name a stake" in venture.do(bands.Draw(False))


@pytest.mark.parametrize(("skill", "paid"), [(0, 0), (100, 10)])
def test_a_tie_is_no_win_and_skill_at_best_saves_the_stake(skill, paid):
    assert cards.play(Random(1), cards.Game(0, 10, [10, 8], [9, 9]), False, skill) == paid


def test_perfect_play_with_perfect_skill_still_loses():
    """Worked out exactly, from the game's own totals and payouts."""
    ranks = range(cards.ACE, cards.KING + 1)

    def reduced(hand):
        """A hand with the same future."""
        hard = sum(min(10, card) for card in hand)
        rest = hard - (cards.ACE in hand)
        tens, odd = divmod(rest, 2)
        return (cards.ACE,) * (cards.ACE in hand) + (
            (2,) * (tens - odd) + (3,) * odd if rest > 1 else (cards.ACE,) * rest
        )

    @cache
    def standing(hand, dealer):
        if cards.total(list(dealer)) >= cards.DEALER_STANDS:
            return cards.play(Random(0), cards.Game(0, 1, list(hand), list(dealer)), False, 100) - 1
        return sum(standing(hand, reduced((*dealer, card))) for card in ranks) / 13

    @cache
    def best(hand, dealer):
        if cards.total(list(hand)) > cards.BEST:
            return -1
        return max(
            standing(hand, dealer), sum(best(reduced((*hand, it)), dealer) for it in ranks) / 13
        )

    gains = [best(reduced((a, b)), reduced((up,))) for a in ranks for b in ranks for up in ranks]
    assert -0.06 < sum(gains) / len(gains) < -0.03
