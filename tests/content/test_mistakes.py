"""Each mistake is reported with its file, entry and field."""

import pytest

from tests.content.overlays import problems

SUMMON = '{ kind = "summon", count = 9999 }'
NESTED = '{ kind = "around", effects = [{ kind = "around", effects = [] }] }'
RECALL = '{ kind = "afflict", status = "recalling", turns = 1 }'
CAVE, DIVE, RING = "dungeon.orc_cave", "dungeon.deep_dive", "artifact.one_ring"
LOTS = '[{ item = "dagger", count = 99999999 }]'


def fixed_floor(depth, drawing="menegroth"):
    return f'fixed_floors = [{{ depth = {depth}, map = "{drawing}" }}]'


def drop(fields):
    return f"fixed_drops = [{{ {fields} }}]"


# The entry, the line written in it, the field to be named, and part of the reason.
MISTAKES = [
    ("monster.azog", "levle = 3", "levle", "did you mean level?"),
    ("monster.azog", 'level = "high"', "level", "Expected `int`"),
    ("monster.azog", 'id = "bolg"', "id", "name of the table"),
    ("monster.azog", "exp = inf", "exp", "must be a number"),
    ("monster.azog", "name = 2020-01-01", "name", "quotes"),
    ("monster.azog", 'name = "Az\\u001bog"', "name", "may not contain"),
    ("monster.azog", 'glyph = "o\\n"', "glyph", "may not contain"),
    ("monster.azog", 'colour = "puce"', "colour", "puce"),
    ("monster.azog", 'hp = "2d"', "hp", "not dice"),
    ("monster.azog", 'hp = "9999d9"', "hp", "more than 1000 dice"),
    ("monster.azog", 'hp = "1d4-1"', "hp", "at least 1"),
    ("monster.azog", 'blows = [{ verb = "hits", dice = true }]', "blows[0].dice", "Expected dice"),
    ("monster.azog", 'abilities = ["Fear"]', "abilities", 'did you mean "fear"?'),
    ("monster.azog", 'escorts = [{ monster = "azog", count = 1 }]', "escorts", "is a boss"),
    ("monster.azog", "drops.count = 999999", "drops.count", "the most is 100"),
    ("monster.fruit_bat", "pack = 999999999", "pack", "the most is 100"),
    ("dungeon.orc_cave", 'items = "100L"', "items", "can come to 2300"),
    ("dungeon.orc_cave", "last_depth = 9", "last_depth", "before the first"),
    ("dungeon.orc_cave", 'boss = "fruit_bat"', "boss", "must be a unique"),
    ("dungeon.orc_cave", 'ground = "granite"', "ground", "must be passable"),
    ("dungeon.orc_cave", 'ground = "tainted_water"', "ground", "no feature or effect"),
    ("dungeon.orc_cave", "patches = { stairs_up = 100 }", "patches", "plain ground"),
    ("town.bree", 'map = "###\\n#@#\\n###"', "map", "open ground"),
    ("town.bree", 'map = "...."', "map", "needs one @"),
    ("town.bree", 'map = "..@?"', "map", "'?' is not in the legend"),
    ("vault.guardroom", 'map = "###\\n#*#\\n###"', "map", "needs a door"),
    ("vault.guardroom", 'map = "##XXX\\n+.X*X\\n##XXX"', "map", "seals off"),
    ("vault.guardroom", 'map = "  "', "map", "is empty"),
    ("status.recalling", f"on_end = [{RECALL}]", "on_end", "leads back to itself"),
    ("status.recalling", "powers.bonus.speed = 5000", "powers.bonus.speed", "-10 to 10"),
    ("race.human", "powers.bonus.str = -999999999", "powers.bonus.str", "-100 to 100"),
    ("class.mage", "skills.stealth = -999999999", "skills.stealth", "-100 to 100"),
    ("spell.magic_missile", f"effects = [{SUMMON}]", "effects.count", "the most is 100"),
    ("spell.magic_missile", f"effects = [{NESTED}]", "effects", "one another"),
    ("spell.magic_missile", 'effects = [{ kind = "zap" }]', "effects[0].kind", "zap"),
    ("race.human", "powers.bonus.max_hp = -10", "powers.bonus.max_hp", "negative"),
    ("race.human", "classes = []", "classes", "at least one"),
    ("class.mage", 'kit = [{ item = "dagger", count = 99999999 }]', "kit", "at most"),
    ("terrain.stairs_up", "passable = false", "passable", "stairs"),
    ("tuning", "shop_turnover_seconds = 1e-300", "shop_turnover_seconds", "at least"),
    ("tuning", "turn_seconds = nan", "turn_seconds", "must be a number"),
    ("tuning", 'roles.boundary = "granite"', "roles.boundary", "nothing opens or digs"),
    ("tuning", 'roles.stairs_up = "floor"', "roles.stairs_up", "stairs that go up"),
    ("tuning", 'roles.gold = "dagger"', "roles.gold", "money"),
    (CAVE, "scatter = { stairs_up = 5 }", "scatter", "plain ground"),
    (CAVE, "last_patches = { armoury_door = 5 }", "last_patches", "plain ground"),
    (CAVE, 'expanse = "lavva"', "expanse", 'did you mean "lava"?'),
    (CAVE, 'masonry = "floor"', "masonry", "impassable"),
    (CAVE, 'paving = "granite"', "paving", "plain ground"),
    (CAVE, 'shore = "lava"', "shore", "plain ground"),
    (CAVE, "hidden_ways = { granite = 5 }", "hidden_ways", "a door or an illusion"),
    (CAVE, "hidden_ways = { door = 999999999 }", "hidden_ways", "at most 2000"),
    (CAVE, 'glowing = ["moon"]', "glowing", "not defined"),
    (CAVE, 'excludes = ["orcs"]', "excludes", 'did you mean "orc"?'),
    (CAVE, "inhabitants = { orc = 60, troll = 41 }", "inhabitants", "exceed 100%"),
    (CAVE, 'wild = ["wild_mountains"]', "wild", "plain ground"),
    (CAVE, 'shops = ["door"]', "shops", "a shop's door"),
    (CAVE, 'boss = "smaug"', "boss", "has another dungeon"),
    (CAVE, 'artifact = "grond"', "artifact", "one of a kind"),
    (CAVE, 'artifact = "dagger"', "artifact", "not defined"),
    (CAVE, "artifact_always = true", "artifact_always", "needs an artifact"),
    (CAVE, fixed_floor(9), "fixed_floors.depth", "not one of its depths"),
    (CAVE, fixed_floor(23), "fixed_floors.depth", "leave its boss no floor"),
    (CAVE, fixed_floor(12, "erebor"), "fixed_floors.map", "not defined"),
    ("dungeon.mordor", 'artifact = "orcrist"', "artifact", "needs a boss"),
    (DIVE, 'challenge.themes = ["bree"]', "challenge.themes", "not defined"),
    (DIVE, f"challenge.gift = {LOTS}", "challenge.gift", "at most"),
    (DIVE, 'challenge.roaming_boss.monster = "morgoth"', "challenge.roaming_boss", "not defined"),
    ("town.bree", 'sites = { "@" = "erebor" }', "sites", "one map may have them"),
    ("terrain.lava", 'native = ["fiery"]', "native", "not defined"),
    ("terrain.granite", 'releases = "azog"', "releases", "not defined"),
    ("terrain.granite", "illusion = true", "illusion", "must be passable"),
    (RING, 'base = "gold"', "base", "gear to wear"),
    (RING, 'barred_by = "fruit_bat"', "barred_by", "must be a unique"),
    (RING, 'unmade.weakens = "fruit_bat"', "unmade.weakens", "must be a unique"),
    (RING, 'unmade.dungeon = "bree"', "unmade.dungeon", "not defined"),
    (RING, 'powers.senses = ["orcs"]', "powers.senses", 'did you mean "orc"?'),
    ("monster.azog", drop('item = "grond"'), "fixed_drops.item", "not defined"),
    ("monster.azog", drop('artifact = "dagger"'), "fixed_drops.artifact", "not defined"),
    ("monster.azog", drop('item = "dagger", artifact = "grond"'), "fixed_drops", "not both"),
    ("monster.azog", drop('item = "gold", randomised = true'), "fixed_drops.randomised", "gear"),
    ("monster.azog", drop("randomised = true"), "fixed_drops.randomised", "needs an item"),
    ("monster.azog", drop("count = 101"), "fixed_drops.count", "100"),
    ("monster.fruit_bat", 'haunt = { from_depth = 1, after = "azog" }', "haunt", "for a unique"),
    ("monster.morgoth", 'haunt.after = "fruit_bat"', "haunt.after", "must be a unique"),
    ("monster.sauron", 'legacy.also_slain = ["fruit_bat"]', "legacy.also_slain", "a unique"),
    ("element.nether", "resisted = [3, 2]", "resisted", "a fraction"),
    ("element.nether", 'effects = [{ kind = "breath", element = "fire" }]', "effects", "element"),
]


@pytest.mark.parametrize(("entry", "line", "field", "reason"), MISTAKES)
def test_a_wrong_field(tmp_path, entry, line, field, reason):
    (problem,) = problems(tmp_path, f"[{entry}]\n{line}\n")
    assert problem.startswith(f"{tmp_path / 'mine.toml'}: {entry}: {field}: ")
    assert reason in problem


@pytest.mark.parametrize(
    ("text", "wording"),
    [
        ("[pit.bats]\ndepth = 3", "pit.bats: Object missing required field `tag`"),
        ("[monsters.gnat]", "monsters: expected tables such as [monster.some_id]"),
        ("[monster.Gnat]", "monster.Gnat: an id is lower-case"),
        ("[monster]\ngnat = 3", "monster.gnat: expected a table"),
        ("\n[monster.gnat", "at end of document"),
        ("\nname = Azog\n", "line 2"),
        (f"[monster.azog{'.drops' * 500}]", "monster.azog: drops: is nested too deeply"),
    ],
    ids=lambda text: text[:20],
)
def test_a_wrong_table(tmp_path, text, wording):
    (problem,) = problems(tmp_path, text)
    assert problem.startswith(f"{tmp_path / 'mine.toml'}: ") and wording in problem


def test_statuses_that_bring_each_other_back(tmp_path):
    text = f"""
        status.confused.on_end = [{RECALL}]
        status.recalling.on_end = [{{ kind = "afflict", status = "confused", turns = 1 }}]
    """
    entries = {problem.split(": ")[1] for problem in problems(tmp_path, text)}
    assert entries == {"status.confused", "status.recalling"}
