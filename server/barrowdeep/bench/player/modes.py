"""Which bot plays a character of each mode."""

from barrowdeep.bench.player.adventurer.mind import Adventurer
from barrowdeep.bench.player.bot import Bot
from barrowdeep.bench.player.seeker import Seeker

BOTS: dict[str, type[Bot]] = {
    "normal": Adventurer,
    "everlasting": Adventurer,
    "one_life": Adventurer,
    "undervault": Seeker,
}
