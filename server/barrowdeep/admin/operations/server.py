"""The world as a whole, and the server that runs it."""

import json
from time import monotonic, process_time, time

from sqlalchemy import Connection, func, select

from barrowdeep.admin.control import AdminError
from barrowdeep.admin.operations.dispatch import change, even_while_paused, query
from barrowdeep.admin.operations.office import Json, Office, characters_on, one_line, stamp
from barrowdeep.net.vitals import BOUNDS
from barrowdeep.store import admin_log, decrees, tables
from barrowdeep_protocol.replies import Chat

MOST_MOTD_LINES = 8
_MOST_COMPLETIONS = 200
_BUSIEST_FLOORS = 50


def _census(connection: Connection) -> Json:
    accounts = select(func.count()).select_from(tables.accounts)
    return {
        "accounts": connection.scalar(accounts),
        "accounts_pending": connection.scalar(accounts.where(~tables.accounts.c.approved)),
        "characters": connection.scalar(select(func.count()).select_from(tables.characters)),
    }


@query
@even_while_paused
async def status(office: Office) -> Json:
    world, keeper, running = office.world, office.keeper, office.running
    monsters = [monster for floor in world.floors for monster in floor.monsters]
    about: Json = {"running": bool(running), "database": keeper.database.home.name}
    if running:
        about |= {
            "join": running.public_url,
            "url": running.local_url,
            "uptime_s": round(time() - keeper.vitals.started_at),
            "paused": keeper.saver.paused,
            "saved_s_ago": round(monotonic() - keeper.vitals.saved_at, 2),
            "shutdown_in_s": running.countdown.seconds_left,
            "registration": keeper.limits.registration,
            "connections": running.gate.websockets,
            "actions": world.actions,
            "longest_pause_ms": {
                cause: round(1000 * seconds, 1)
                for cause, seconds in keeper.vitals.longest_pauses.items()
            },
        }
    about |= {
        "players": len(running.gate.host.seats) if running else 0,
        "floors": sum(floor.depth > 0 for floor in world.floors),
        "monsters": len(monsters),
        "monsters_awake": sum(not monster.sleep for monster in monsters),
        "artifacts_out": sum(it.state != "pool" for it in world.artifacts.records.values()),
        "world_days": round(world.now / 86_400, 2),
    }
    return about if keeper.saver.paused else about | await office.database.run(_census)


@query
@even_while_paused
async def top(office: Office) -> Json:
    """Running totals, of which the viewer shows the changes."""
    import psutil

    running, vitals = office.require_server(), office.keeper.vitals
    busiest = sorted(office.world.floors, key=lambda it: -len(characters_on(it)))[:_BUSIEST_FLOORS]
    return {
        "uptime_s": time() - vitals.started_at,
        "cpu_s": process_time(),
        "rss_mb": round(psutil.Process().memory_info().rss / 2**20),
        "paused": office.keeper.saver.paused,
        "saved_s_ago": monotonic() - vitals.saved_at,
        "shutdown_in_s": running.countdown.seconds_left,
        "players": len(running.gate.host.seats),
        "connections": running.gate.websockets,
        "handshakes": len(running.gate.porch),
        "floors": len(office.world.floors),
        "actions": office.world.actions,
        "refusals": dict(vitals.refusals),
        "bounds_s": BOUNDS,
        "timings": {
            "action": vitals.actions.counts,
            "loop lag": vitals.lag.counts,
            "checkpoint": vitals.checkpoints.counts,
        },
        "busiest": [
            {
                "floor": f"{floor.place.id}:{floor.depth}",
                "monsters": len(floor.monsters),
                "players": [player.name for player in characters_on(floor)],
            }
            for floor in busiest
            if floor.players
        ],
    }


@change
async def broadcast(office: Office, words: str) -> Json:
    host = office.require_server().gate.host
    if not (line := one_line(words)):
        raise AdminError("There is nothing in that to say.")
    host.talk.announce(Chat(line))
    return {"heard_by": len(host.seats)}


@query
async def motd_show(office: Office) -> Json:
    return {"motd": office.keeper.motd}


@change
async def motd_set(office: Office, words: str) -> Json:
    lines = list(filter(None, map(one_line, words.splitlines())))
    if len(lines) > MOST_MOTD_LINES:
        raise AdminError(f"The message of the day may have {MOST_MOTD_LINES} lines.")
    await office.database.run(decrees.write_motd, motd := "\n".join(lines))
    office.keeper.motd = motd
    if office.running:
        for line in lines:
            office.running.gate.host.talk.announce(Chat(line), remembered=False)
    return {"motd": motd}


@change
@even_while_paused
async def reload(office: Office) -> Json:
    office.noted |= (outcome := office.require_server().reload())
    return outcome


@change
@even_while_paused
async def shutdown(office: Office, seconds: int, reason: str) -> Json:
    office.require_server().countdown.begin(seconds, one_line(reason))
    return {"shutdown_in_s": seconds}


@change
@even_while_paused
async def shutdown_cancel(office: Office) -> Json:
    if (countdown := office.require_server().countdown).seconds_left is None:
        raise AdminError("No shutdown is counting down.")
    countdown.cancel()
    return {"shutdown_in_s": None}


@query
async def log(office: Office, most: int, about: str) -> list[Json]:
    return [
        {
            "at": stamp(row.at),
            "by": row.administrator,
            "action": row.action,
            "details": json.loads(row.details),
            "finished": row.finished,
        }
        for row in await office.database.run(admin_log.latest, most, one_line(about))
    ]


@query
async def completions(office: Office, sort: str, start: str) -> list[str]:
    """`sort` is "accounts", "characters", or a section of the content."""
    if (table := tables.metadata.tables.get(sort)) is None or "name_key" not in table.c:
        entries = getattr(office.world.content, sort)
        return [each for each in entries if each.startswith(start.lower())]
    begun = table.c.name.istartswith(one_line(start), autoescape=True)
    chosen = select(table.c.name).where(begun).limit(_MOST_COMPLETIONS)
    return await office.database.run(lambda connection: list(connection.scalars(chosen)))
