"""Settings, from options, then variables, then the settings file."""

import tomllib
from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from ipaddress import IPv4Network, IPv6Network, ip_network
from os.path import isdir
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    BeforeValidator,
    Field,
    PrivateAttr,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict

from barrowdeep.cli.locations import absolute
from barrowdeep.store.engines.address import SQLITE, Address, parse_address
from barrowdeep_protocol import DEFAULT_PORT

FILE_NAME = "server.toml"
_PREFIX = "BARROWDEEP_"

_AnyCase = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
_Positive = Annotated[int, Field(ge=1, le=10**6)]


class SettingsError(Exception):
    """The text names where the setting came from, and the setting."""


def _networks(listed: str) -> tuple[IPv4Network | IPv6Network, ...]:
    return tuple(ip_network(each, strict=False) for each in listed.replace(",", " ").split())


class Settings(BaseSettings):
    """Each is explained in config/server.toml."""

    model_config = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True, extra="forbid")

    host: Annotated[str, Field(min_length=1)] = "127.0.0.1"
    port: Annotated[int, Field(ge=0, le=65535)] = DEFAULT_PORT
    public_name: str = ""
    tls_certificate: str = ""
    tls_key: str = ""
    behind_proxy: bool = False
    proxy_addresses: str = (
        "127.0.0.0/8 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 100.64.0.0/10 ::1 fc00::/7"
    )
    registration: Annotated[Literal["open", "approval", "invitation", "closed"], _AnyCase] = "open"
    world_name: Annotated[str, Field(min_length=1, max_length=60)] = "Barrowdeep"
    web_page: bool = True
    metrics_host: Annotated[str, Field(min_length=1)] = "127.0.0.1"
    metrics_port: Annotated[int, Field(ge=0, le=65535)] = 0
    database: Annotated[str, Field(repr=False)] = f"{SQLITE}world.db"
    """It may hold a password: print only `shown(database_address)`."""
    backup_hours: Annotated[float, Field(ge=0, le=10**6)] = 24
    backups_kept: _Positive = 7
    backup_directory: Annotated[str, Field(min_length=1)] = "backups"
    content: Annotated[str, Field(min_length=1)] = "content"
    artifact_return: Annotated[Literal["absence", "term", "never"], _AnyCase] = "absence"
    artifact_days: _Positive = 35
    max_connections: _Positive = 5000
    connections_per_address: _Positive = 32
    characters_per_account: _Positive = 12
    registrations_per_hour: _Positive = 30
    log_format: Annotated[Literal["text", "json"], _AnyCase] = "text"
    log_level: Annotated[Literal["debug", "info", "warning", "error"], _AnyCase] = "info"

    _data: Path = PrivateAttr()
    _load: Callable[[], "Settings"] = PrivateAttr()

    @field_validator("*", mode="before")
    @classmethod
    def _is_what_it_seems(cls, value: object, about: ValidationInfo) -> object:
        # Pydantic would take `port = true` as port 1.
        if (
            isinstance(value, bool)
            and cls.model_fields[about.field_name or ""].annotation is not bool
        ):
            raise ValueError("cannot be true or false")
        if isinstance(value, str) and not value.strip().isprintable():
            raise ValueError("has a control character; write a backslash as \\\\")
        return value.strip() if isinstance(value, str) else value

    @field_validator("database")
    @classmethod
    def _is_an_address(cls, url: str) -> str:
        parse_address(url)
        return url

    @field_validator("proxy_addresses")
    @classmethod
    def _are_networks(cls, listed: str) -> str:
        _networks(listed)
        return listed

    @property
    def proxies(self) -> tuple[IPv4Network | IPv6Network, ...]:
        return _networks(self.proxy_addresses)

    def read_again(self) -> "Settings":
        """From the same sources."""
        return self._load()

    @property
    def data(self) -> Path:
        return self._data

    def path(self, setting: str) -> Path:
        return absolute(setting, self._data)

    @property
    def database_address(self) -> Address:
        address = parse_address(self.database)
        return self.path(str(address)) if isinstance(address, Path) else address


def load_settings(data: Path, config: Path | None = None, **options: Any) -> Settings:
    """An option that is None was not given."""
    file = absolute(config) if config else data / FILE_NAME
    from_file = _read(file) if config or file.exists() else {}
    from_variables = EnvSettingsSource(Settings)()
    from_options = {name: value for name, value in options.items() if value is not None}

    def mistake(name: str, text: str) -> SettingsError:
        if name in from_options:
            return SettingsError(f"--{name}: {text}")
        source = _PREFIX + name.upper() if name in from_variables else f"{file}: {name}"
        return SettingsError(f"{source}: {text}")

    try:
        settings = Settings(**from_file | from_variables | from_options)
    except ValidationError as failure:
        error = failure.errors()[0]
        raise mistake(str(error["loc"][0]), error["msg"].removeprefix("Value error, ")) from None
    settings._data = data
    settings._load = partial(load_settings, data, config and file, **options)
    content = settings.path(settings.content)
    if settings.content != Settings.model_fields["content"].default and not isdir(content):
        raise mistake("content", f"there is no directory {content}")
    if settings.tls_key and not settings.tls_certificate:
        raise mistake("tls_key", "needs tls_certificate too")
    return settings


def _read(file: Path) -> dict[str, Any]:
    try:
        written = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise SettingsError(f"{file}: not UTF-8 text; save it as UTF-8") from None
    except OSError as failure:
        raise SettingsError(f"{file}: {failure.strerror}") from None
    except (ValueError, RecursionError) as failure:
        raise SettingsError(f"{file}: {failure}") from None
    values: dict[str, Any] = {}
    for name, value in written.items():
        setting = name.lower()
        if setting in values:
            raise SettingsError(f"{file}: {name}: is set twice")
        if setting not in Settings.model_fields:
            near = get_close_matches(setting, Settings.model_fields, n=1)
            hint = f"; did you mean {near[0]}?" if near else ""
            if isinstance(value, dict):
                hint = "; this file has no [sections]"
            raise SettingsError(f"{file}: {name}: no such setting{hint}")
        values[setting] = value
    return values
