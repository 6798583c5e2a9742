"""The settings that a running server can take up without a restart."""

from typing import Any

from barrowdeep.admin.control import AdminError
from barrowdeep.cli.listening import Listening
from barrowdeep.cli.logs import adjust_logging
from barrowdeep.cli.opening import limits_of
from barrowdeep.cli.settings import Settings, SettingsError
from barrowdeep.net.sockets.gate import Gate
from barrowdeep.web.page import WebPage
from barrowdeep.world.artifacts import Tenure

LIVE = (
    "world_name",
    "web_page",
    "registration",
    "proxy_addresses",
    "artifact_return",
    "artifact_days",
    "max_connections",
    "characters_per_account",
    "connections_per_address",
    "registrations_per_hour",
    "log_level",
    "log_format",
)


class LiveSettings:
    def __init__(self, settings: Settings, gate: Gate, join_url: str) -> None:
        self._settings = settings
        """Those in effect."""
        self._gate = gate
        self._join_url = join_url
        self._apply()

    def reload(self) -> dict[str, Any]:
        """A mistake anywhere changes nothing. The host's certificate is read again too."""
        try:
            written = self._settings.read_again()
            renewed = Listening(self._settings).tls if self._settings.tls_certificate else None
        except SettingsError as mistake:
            raise AdminError(str(mistake)) from None
        changed = [name for name, value in written if value != getattr(self._settings, name)]
        applied = {name: getattr(written, name) for name in changed if name in LIVE}
        self._settings = self._settings.model_copy(update=applied)
        self._apply()
        if renewed:
            self._gate.porch.tls = renewed
        return {
            "applied": applied,
            "need_a_restart": [name for name in changed if name not in LIVE],
            "certificate_read": bool(renewed),
        }

    def _apply(self) -> None:
        settings, gate = self._settings, self._gate
        keeper = gate.host.keeper
        if settings.registrations_per_hour != keeper.limits.registrations_per_hour:
            gate.registration_allowances.clear()
        keeper.limits = limits_of(settings)
        keeper.world.artifacts.tenure = Tenure(settings.artifact_return, settings.artifact_days)
        page = WebPage(keeper, settings.world_name, self._join_url)
        gate.page = page if settings.web_page else None
        adjust_logging(settings)
