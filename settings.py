"""Reads the operator's settings from the environment, and then from `.env`."""

import io
import os
import re
import unicodedata
from pathlib import Path
from typing import Annotated, Literal, Self

import platformdirs
from dotenv import dotenv_values
from dotenv.parser import parse_stream
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from rules.core.errors import Refusal
from rules.core.files import decode_text

_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgres": "postgresql+asyncpg", "postgresql": "postgresql+asyncpg"}
_LARGEST_ENV_FILE = 1_000_000


class BadSetting(Exception):
    """A setting is wrong. The message says what it should be, and never repeats a value that may be secret."""


def data_folder() -> Path:
    return platformdirs.user_data_path("notorious", appauthor=False)


def database_url(text: str) -> str:
    """Take a database's address as other tools write it, and name our driver in it."""
    try:
        url = make_url(text.strip())
        driver = _DRIVERS[url.get_backend_name().lower()]
    except (ArgumentError, KeyError, ValueError):
        raise ValueError(
            "should look like sqlite:///path/notorious.db or postgresql://user:password@host/name"
        ) from None
    if driver.startswith("sqlite") and url.database in (None, "", ":memory:"):
        raise ValueError("should name a file, as in sqlite:///path/notorious.db")
    return url.set(drivername=driver).render_as_string(hide_password=False)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore", hide_input_in_errors=True)

    discord_token: SecretStr | None = None
    database_url: str = Field(default_factory=lambda: f"sqlite:///{data_folder() / 'notorious.db'}", repr=False)
    shard_count: Annotated[int, Field(ge=1)] | None = 1
    """None, written `auto`, takes the number that Discord recommends."""
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "INFO"
    dice_seed: str | None = Field(default=None, repr=False)

    @field_validator("discord_token", mode="before")
    @classmethod
    def _token(cls, token: object) -> object:
        if not isinstance(token, str):
            return token
        token = token.strip().strip("\"'“”").removeprefix("Bot ")
        if not re.fullmatch(r"[!-~]*", token):
            raise ValueError("should be the token alone, with no spaces in it")
        return token or None

    @field_validator("database_url")
    @classmethod
    def _database(cls, url: str) -> str:
        return database_url(url)

    @field_validator("shard_count", mode="before")
    @classmethod
    def _count(cls, count: object) -> object:
        return None if str(count).strip().lower() == "auto" else count

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _ids(cls, ids: object) -> object:
        if not isinstance(ids, str):
            return ids
        found: set[int] = set()
        for part in re.split(r"[\s,;]+", ids.strip("[] ,;")):
            if not (match := re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", part)):
                raise ValueError("should be shard numbers, such as 0,1 or 0-3")
            found.update(range(int(match[1]), int(match[2] or match[1]) + 1))
        return sorted(found)

    @field_validator("log_level", mode="before")
    @classmethod
    def _level(cls, level: str) -> str:
        level = level.strip().rstrip(".").upper()
        return "WARNING" if level == "WARN" else level

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids is not None and not (self.shard_ids and self.shard_ids[-1] < (self.shard_count or 0)):
            raise ValueError("SHARD_IDS needs a number in SHARD_COUNT, and each id must be below that number")
        return self


def load_settings(env_file: Path = Path(".env")) -> Settings:
    in_environment = {name.lower() for name, value in os.environ.items() if value}
    from_file = {name: value for name, value in _read_env_file(env_file).items() if name not in in_environment}
    try:
        return Settings(**from_file)  # type: ignore[arg-type]
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0]).upper() if fault["loc"] else ""
        reason = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
        raise BadSetting(f"{name} {reason}.".strip()) from None


def _read_env_file(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    try:
        if path.stat().st_size > _LARGEST_ENV_FILE:
            raise BadSetting(f"{path} is over 1 MB, which is too big for a settings file.")
        text = decode_text(path.read_bytes())
    except (OSError, Refusal) as error:
        raise BadSetting(f"{path} cannot be read: {error}") from None
    for line in parse_stream(io.StringIO(text)):
        is_ours = line.original.string.strip().lower().startswith(tuple(Settings.model_fields))
        if is_ours and (line.error or line.value is None):
            raise BadSetting(f"Line {line.original.line} of {path} should be written NAME=value.")
    values = {name.lower(): value for name, value in dotenv_values(stream=io.StringIO(text)).items() if value}
    # A path or password must stay as it is; the rest may have come through a word processor.
    return {
        name: value if name == "database_url" else unicodedata.normalize("NFKC", value)
        for name, value in values.items()
        if name in Settings.model_fields
    }
