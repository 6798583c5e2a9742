"""A world where a whole life takes seconds, made with the content files that any host can write."""

import json
import secrets
from contextlib import closing
from pathlib import Path

from barrowdeep.accounts import tokens
from barrowdeep.accounts.passwords import hash_password
from barrowdeep.accounts.service import add_account
from barrowdeep.store.database import Database
from barrowdeep.store.engines.address import Address

TOWN, MODE, LIVES = "crossroads", "two_lives", 2
TOKEN, RELIC, DRAUGHT = "token", "relic", "draught"
SHRINE = "a shrine"
BAND_RACE, BAND_CLASS, BADGE, BAND_GOLD = "kairn_human", "kairn_fighter", "badge", 100
BOSSES = {f"Warden {letter}": f"warden_{letter.lower()}" for letter in "ABCDEFGH"}
"""The id of each, by its name."""

_CONTENT = f"""
[tuning]
turn_seconds = 0.05
boss_artifact_one_in = 1
keeps_gear_below_level = 1
outfit_seconds = 0
shelter_turns = 0
danger_slowdown = 1
empty_floor_seconds = 1
held_floor_seconds_per_depth = 1
fountain_percent = 0
unique_percent = 0
roles.start_town = "{TOWN}"

[mode.{MODE}]
name = "Two lives"
description = "Once a ghost, and then dead for good."
lives = {LIVES}
economy = "mortal"

[class.warrior]
skills.melee = 1000
kit = [{{ item = "{TOKEN}", count = 4 }}, {{ item = "{DRAUGHT}" }}]

[continent.kairn]
starting_gold = 0

[class.{BAND_CLASS}]
gold = {BAND_GOLD}
kit = [{{ item = "{BADGE}", count = 2 }}]

[item.{BADGE}]
name = "Badge~"
category = "keepsake"
colour = "white"
cost = 1

[category.keepsake]
name = "Keepsake~"
glyph = "*"
weight = 0.1
slot = "neck"

[item.{TOKEN}]
name = "Token~"
category = "keepsake"
colour = "white"
cost = 1

[item.{RELIC}]
name = "Relic~"
category = "keepsake"
colour = "yellow"
cost = 1

[item.{DRAUGHT}]
name = "Last Draught~"
category = "food"
colour = "red"
cost = 1
effects = [{{ kind = "damage", amount = 5000 }}]

[terrain.crossroads_shrine]
name = "{SHRINE}"
glyph = "_"
colour = "white"
revives = true

[town.{TOWN}]
name = "Crossroads"
description = "For crash tests."
laws = ["peaceful", "no_hunger"]
ground = "road"
wall = "house"
map = '''
A.B.C.D
.......
...@._.
.......
E.F.G.H
'''
"""
_DUNGEON = """
[terrain.way_to_{boss}]
name = "the way to {name}"
glyph = ">"
colour = "yellow"
stairs = "down"
leads_to = "hall_of_{boss}"

[dungeon.hall_of_{boss}]
name = "The Hall of {name}"
description = "For crash tests."
first_depth = 1
last_depth = 1
laws = {laws}
boss = "{boss}"
artifact = "relic_of_{boss}"
ground = "floor"
wall = "granite"
builders = {{ plain = 1 }}
width = 22
height = 22
daylight = true
rocky = false
monsters = 0
items = 0
gold = 0
traps = 0
wanderer_turns = 0

[monster.{boss}]
name = "{name}"
description = "Stands still, and falls at one blow."
glyph = "W"
colour = "violet"
level = 1
rarity = 1
unique = true
hp = 1
ac = 0
exp = 1
traits = ["never_moves"]
blows = []

[artifact.relic_of_{boss}]
name = "The Relic of {name}"
description = "For crash tests."
base = "{relic}"
depth = 1
cost = 1
"""


def build(data: Path, address: Address, accounts: int) -> list[str]:
    """Returns a token for each account. The bots make their own characters."""
    legend = {".": "road", "_": "crossroads_shrine"}
    legend |= {name[-1]: f"way_to_{boss}" for name, boss in BOSSES.items()}
    text = _CONTENT + f"[town.{TOWN}.legend]\n"
    text += "".join(f"{json.dumps(key)} = {json.dumps(value)}\n" for key, value in legend.items())
    for number, (name, boss) in enumerate(BOSSES.items()):
        # A shared floor has the dead to loot; a private one, a boss for every comer.
        laws = json.dumps(["no_hunger", "private"] if number % 2 else ["no_hunger"])
        text += _DUNGEON.format(name=name, boss=boss, relic=RELIC, laws=laws)
    (data / "content").mkdir()
    (data / "content" / "crossroads.toml").write_text(text, encoding="utf-8")
    password_hash = hash_password(secrets.token_urlsafe())
    with closing(Database(address, data=data)) as database:
        return [
            database.call(tokens.issue, database.call(add_account, f"Bot{seat}", password_hash).id)
            for seat in range(accounts)
        ]
