"""The world that a command is aimed at: through its server if one runs, or else directly."""

from __future__ import annotations

import time
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from barrowdeep.admin import control
from barrowdeep.admin.control import AdminError
from barrowdeep.store.engines.address import Address, shown
from barrowdeep.store.errors import StoreError, WorldInUseError

if TYPE_CHECKING:
    from barrowdeep.cli.settings import Settings

# A starting server has the world for a while before it opens its socket.
_PATIENCE_SECONDS = 30


@dataclass
class Target:
    data: Path
    config: Path | None
    as_json: bool

    def settings(self) -> Settings:
        from barrowdeep.cli.settings import SettingsError, load_settings

        try:
            return load_settings(self.data, self.config)
        except SettingsError as mistake:
            raise AdminError(str(mistake)) from None

    def require_world(self, address: Address) -> None:
        from barrowdeep.store.engines.home import home_at

        try:
            if home_at(address, self.data).exists():
                return
        except StoreError as failure:
            raise AdminError(str(failure)) from None
        where = self.data if isinstance(address, Path) else shown(address)
        raise AdminError(
            f"There is no world in {where}; start barrowdeep-server once, or give --data."
        )

    def address_in_use(self) -> Address:
        """A server may have been given its database by an option, which no setting shows."""
        if link := control.connect(self.data):
            address: str = control.ask(link, "database_address")
            return address if address.startswith("postgresql://") else Path(address)
        return self.settings().database_address

    def require_stopped(self) -> None:
        if link := control.connect(self.data):
            link.close()
            raise AdminError("The world's server is running; stop it first.")

    def perform(self, operation: str, *, may_create: bool = False, **arguments: Any) -> Any:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not (link := control.connect(self.data)):
            try:
                return self._perform_here(operation, may_create, arguments)
            except WorldInUseError as busy:
                if time.monotonic() > deadline:
                    raise AdminError(str(busy)) from None
        return control.ask(link, operation, **arguments)

    def _perform_here(self, operation: str, may_create: bool, arguments: dict[str, Any]) -> Any:
        settings = self.settings()
        if not may_create:
            self.require_world(settings.database_address)
        import asyncio

        from barrowdeep.admin.operations import perform
        from barrowdeep.cli.opening import open_world
        from barrowdeep.content.loading import ContentError

        try:
            with open_world(settings, lock_wait=0.2, thorough=False) as keeper:
                keeper.saver.retries = False
                return asyncio.run(perform(keeper, operation, arguments))
        except WorldInUseError:
            raise
        except (ContentError, StoreError) as failure:
            raise AdminError(str(failure)) from None
