"""Bans and mutes. They are kept in memory too, so that checking one costs no query."""

from collections.abc import Iterator
from datetime import datetime
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Literal, NamedTuple

from sqlalchemy import Connection, delete, insert, or_, select

from barrowdeep.accounts.names import RefusalError
from barrowdeep.store.database import Database, utc_now
from barrowdeep.store.tables import sanctions

Kind = Literal["ban", "mute"]
Network = IPv4Network | IPv6Network
Target = int | Network
"""An account's id, or a range of addresses."""


class Sanction(NamedTuple):
    kind: Kind
    target: Target
    reason: str
    created_at: datetime
    expires_at: datetime | None

    @property
    def in_force(self) -> bool:
        return not self.expires_at or self.expires_at > utc_now()

    @property
    def sentence(self) -> str:
        """For whoever it falls on."""
        subject = "This account" if isinstance(self.target, int) else "Your address"
        state = "banned" if self.kind == "ban" else "muted"
        term = f" until {self.expires_at:%Y-%m-%d %H:%M} UTC" if self.expires_at else ""
        return f"{subject} is {state}{term}" + (f": {self.reason}" if self.reason else ".")


def network_of(typed: str) -> Network:
    """An IPv6 address stands for its whole /64, as it does in every limit."""
    try:
        network = ip_network(typed.strip(), strict=False)
    except ValueError:
        raise RefusalError(
            f"{typed[:60]!r} is neither an address, such as 192.0.2.7, "
            "nor a range, such as 192.0.2.0/24."
        ) from None
    if isinstance(network, IPv4Network):
        return network
    if mapped := network.network_address.ipv4_mapped:
        return IPv4Network((mapped, network.prefixlen - 96))
    return IPv6Network((int(network.network_address), min(64, network.prefixlen)), strict=False)


def _read(connection: Connection) -> list[Sanction]:
    ends = sanctions.c.expires_at
    rows = connection.execute(select(sanctions).where(or_(ends.is_(None), ends > utc_now())))
    return [
        Sanction(
            row.kind,
            row.account_id or ip_network(row.network),
            row.reason,
            row.created_at,
            row.expires_at,
        )
        for row in rows
    ]


def _write(connection: Connection, kind: Kind, target: Target, new: Sanction | None) -> None:
    column, key = ("account_id", target) if isinstance(target, int) else ("network", str(target))
    connection.execute(
        delete(sanctions).where(sanctions.c.kind == kind, sanctions.c[column] == key)
    )
    if new:
        terms = {"reason": new.reason, "created_at": new.created_at, "expires_at": new.expires_at}
        connection.execute(insert(sanctions).values({"kind": kind, column: key, **terms}))


class Sanctions:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._all: dict[tuple[Kind, Target], Sanction] = {}
        self._range_sizes: set[tuple[int, int]] = set()
        """Each IP version and prefix length that is banned anywhere: all a look-up need try."""
        for sanction in database.call(_read):
            self._keep(sanction)

    def __iter__(self) -> Iterator[Sanction]:
        return (sanction for sanction in self._all.values() if sanction.in_force)

    def on(self, kind: Kind, target: Target) -> Sanction | None:
        sanction = self._all.get((kind, target))
        return sanction if sanction and sanction.in_force else None

    def ban_on_address(self, address: str) -> Sanction | None:
        """On it, or on any range that holds it."""
        if not self._range_sizes:
            return None
        try:
            own = network_of(address)
        except RefusalError:
            return None
        bans = (
            self.on("ban", own.supernet(new_prefix=length))
            for version, length in self._range_sizes
            if version == own.version and length <= own.prefixlen
        )
        return next(filter(None, bans), None)

    async def impose(self, sanction: Sanction) -> None:
        """It replaces any of its kind on the same target."""
        await self._database.run(_write, sanction.kind, sanction.target, sanction)
        self._keep(sanction)

    async def lift(self, kind: Kind, target: Target) -> None:
        await self._database.run(_write, kind, target, None)
        self._all.pop((kind, target), None)

    def forget_account(self, account_id: int) -> None:
        """For one that is deleted, since the database may give its id out again."""
        self._all = {key: it for key, it in self._all.items() if it.target != account_id}

    def _keep(self, sanction: Sanction) -> None:
        self._all[sanction.kind, sanction.target] = sanction
        if not isinstance(network := sanction.target, int):
            self._range_sizes.add((network.version, network.prefixlen))
