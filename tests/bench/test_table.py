"""The stepped table serves a bot as a server would, and its auditor notices what is wrong."""

import logging
from dataclasses import replace

import pytest

from barrowdeep.bench.player.bot import Bot, Move, Orders
from barrowdeep.bench.player.invariants import Auditor
from barrowdeep.bench.player.table import Table
from barrowdeep.rules.items import custody
from barrowdeep_protocol.commands import Drop, Walk
from barrowdeep_protocol.replies import Page
from barrowdeep_protocol.requests import AskSheet
from tests.support.props import CONTENT, artifact


class Scripted(Bot):
    def __init__(self, *script):
        super().__init__(CONTENT, Orders())
        self.script, self.heard, self.asked_at = list(script), [], []

    def hear(self, message):
        super().hear(message)
        self.heard.append(message)

    def decide(self, now):
        self.asked_at.append(now)
        self.done = not self.script
        return self.script.pop(0)(self.state) if self.script else Move(None)


def seated(*script):
    table = Table(CONTENT, 1)
    player = table.world.create_character(
        1, "Bot", CONTENT.races["human"], CONTENT.classes["warrior"]
    )
    return table, table.seat(player, Scripted(*script))


def test_a_bot_is_answered_and_asked_again_after_its_pause():
    table, seat = seated(
        lambda state: Move(Walk(direction="e"), 2), lambda state: Move(AskSheet(), 1)
    )
    start = seat.player.cell
    table.play(60)
    assert seat.bot.state.at == start + 1
    assert isinstance(seat.bot.heard[-1], Page)
    assert seat.bot.asked_at == [0, 2, 3]
    assert not table.playing


def double_a_stack(world, player):
    first = next(item for item in player.pack.items if item.count == 5)
    player.pack.items = tuple(
        replace(item, count=10) if item is first else item for item in player.pack.items
    )


def share_an_item(world, player):
    player.locker.items = player.pack.items[:1]


def mint_gold(world, player):
    player.gold += 3


def mislay_an_artifact(world, player):
    custody.create(artifact("glamdring"), player.pack)
    world.artifacts.destroyed(CONTENT.artifacts["glamdring"])


def wall_in(world, player):
    player.floor.set_terrain([player.cell], "granite")


def raise_and_log(world, player):
    logging.getLogger("barrowdeep.rules.timing.turns").error("a move failed")


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    ("mischief", "told"),
    [
        (double_a_stack, "+5 ration_of_food"),
        (share_an_item, "in 2 places"),
        (mint_gold, "+3 gold"),
        (mislay_an_artifact, "wrong about glamdring"),
        (wall_in, "Bot is in"),
        (raise_and_log, "a move failed"),
    ],
)
def test_the_auditor_notices(mischief, told):
    table, seat = seated(lambda state: Move(Drop(item=state.pack[0].id)))
    auditor = Auditor(table.world)
    with auditor.watching():
        table.play(600)
        auditor.audit()
        assert auditor.faults == []
        mischief(table.world, seat.player)
        auditor.audit()
    assert told in auditor.faults[0]
