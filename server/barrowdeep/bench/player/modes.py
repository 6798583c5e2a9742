"""Which bot plays a character of each mode."""

from barrowdeep.bench.player.bot import Bot

BOTS: dict[str, type[Bot]] = {}
