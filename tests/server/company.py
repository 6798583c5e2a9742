"""Bringing bots together."""

from barrowdeep.rules.space.squares import free_squares_near
from barrowdeep_protocol.replies import Chat, Who
from barrowdeep_protocol.requests import AskWho
from barrowdeep_protocol.social import Invite, JoinParty, OpenTrade
from tests.store.small_world import put
from tests.support.server import until


async def band_together(leader, member):
    await leader.do(Invite(member.state.character))
    await member.do(JoinParty(leader.state.character))
    await until(lambda: leader.state.party and member.state.party)


async def start_trade(one, other):
    await one.do(OpenTrade(other.state.character))
    await other.do(OpenTrade(one.state.character))
    await until(lambda: one.state.trade and other.state.trade)


def send_below(server, *names):
    """Side by side. Returns the floor."""
    first = server.body(names[0])
    for name in names:
        player = server.body(name)
        with server.changing(player.floor):
            put(server.world, player, "barrow_downs", 1)
            if player is not first:
                player.floor.move(player, next(free_squares_near(first.floor, first.cell, 1)))
    return player.floor


async def hear_all(bots):
    """Unlike a ping, an answer waits its turn behind whatever a milestone holds back."""
    for bot in bots:
        await bot.ask(AskWho(), Who)


def said_to(bot):
    return [chat.text for chat in bot.all(Chat) if chat.speaker]
