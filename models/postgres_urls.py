"""Reads the options that hosts put on a PostgreSQL address. They are libpq's, and asyncpg takes only some by name."""

from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL

_FOR_SQLALCHEMY = {"host", "port", "prepared_statement_cache_size", "dsn", "direct_tls"}
_IGNORED = {
    "channel_binding", "gssencmode", "sslsni", "sslcompression", "connect_timeout", "tcp_user_timeout", "keepalives",
    "keepalives_idle", "keepalives_interval", "keepalives_count", "pgbouncer", "connection_limit", "pool_timeout",
    "schema", "supa",
}  # fmt: skip
"""Options of other clients that asyncpg has no counterpart for. The server would refuse them."""
_SSL_MODES = {"true": "require", "1": "require", "false": "disable", "0": "disable"}


def split_options(url: URL) -> tuple[URL, dict[str, Any]]:
    """Return the address for SQLAlchemy, and the arguments that hand its other options to asyncpg's own parser."""
    options = {name: values[-1] for name, values in url.normalized_query.items() if name not in _FOR_SQLALCHEMY}
    address = url.difference_update_query(options)
    if mode := options.pop("ssl", None):
        options.setdefault("sslmode", _SSL_MODES.get(mode.lower(), mode))
    arguments: dict[str, Any] = {}
    if options.get("sslrootcert") == "system":
        # To asyncpg this would be a file's name. True makes it check the server against the system's authorities.
        del options["sslrootcert"]
        arguments["ssl"] = True
    if passed_on := {name: value for name, value in options.items() if name not in _IGNORED}:
        arguments["dsn"] = f"postgresql://?{urlencode(passed_on)}"
    return address, arguments
