"""A PostgreSQL server: connecting to it, and explaining its errors without showing a password."""

import re
from selectors import EVENT_READ, DefaultSelector
from typing import Any

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict

from oddie import StoreError

Connection = psycopg.Connection[tuple[Any, ...]]

_DEFAULTS: dict[str, Any] = {
    "application_name": "oddie",
    "connect_timeout": 5,
    # Without these, it takes hours to notice that a server has silently gone.
    "keepalives_idle": 15,
    "keepalives_interval": 5,
    "tcp_user_timeout": 30_000,
}
LOCK_TIMEOUT = "30s"
_SESSION_SETTINGS = f"""SET default_transaction_isolation = 'read committed';
    SET lock_timeout = '{LOCK_TIMEOUT}'"""
_TEMPORARY_STATES = (
    "25",  # The transaction's state, as on a read-only standby
    "40",  # A rollback
    "42501",  # A privilege that the host must grant
    "53",  # Disk, memory or connections
    "55",  # A lock
    "57",  # A cancelled statement, or a shutdown
    "58",  # The server's own input and output
)
"""How the SQLSTATEs start that tell of the server's condition, and not of what it was sent."""

_BAD_URL = (
    "That is not a PostgreSQL URL. Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
    "with any @, / or % in the password as %40, %2F or %25."
)
_ADVICE: dict[type[psycopg.Error], str] = {
    errors.DiskFull: "Free some space on its disk and try again.",
    errors.InsufficientPrivilege: "Make Oddie's user the owner of the database.",
    errors.ReadOnlySqlTransaction: "Use the primary server, and a database that takes writes.",
    errors.LockNotAvailable: "Another program is keeping it locked; try again.",
}


class Server:
    def __init__(self, url: str) -> None:
        self._options = _DEFAULTS | _parsed(url.strip())
        name = self._options.get("dbname") or self._options.get("user")
        where = ":".join(str(self._options[k]) for k in ("host", "port") if k in self._options)
        self.label = " ".join(filter(None, ("PostgreSQL database", name, where and f"at {where}")))

    def connect(self) -> Connection:
        connection: Connection = psycopg.connect(autocommit=True, **self._options)
        # A pooler, such as PgBouncer, makes up the process id that it gives at login.
        backend = connection.execute("SELECT pg_backend_pid()").fetchone()
        if backend == (connection.info.backend_pid,):
            connection.execute(_SESSION_SETTINGS)
        else:  # Each transaction may get another session, so nothing can be kept in one.
            connection.prepare_threshold = None
        return connection

    def explain(self, error: psycopg.Error) -> str:
        if is_outage(error):
            # libpq names the address, which the label has given, before each reason.
            reason = re.split(r"failed: |FATAL: ", str(error).partition("\n")[0])[-1].strip()
            return (
                f"Oddie cannot reach {self.label} ({reason}). "
                "Check that the server is running, and that the URL is right."
            )
        reason = error.diag.message_primary or type(error).__name__
        if is_final(error):  # Players in chats are shown this, so it names no address.
            return f"The database would not take that ({reason})."
        advice = _ADVICE.get(type(error), "See the server's log.")
        return f"{self.label} gave an error ({reason}). {advice}"


def is_alive(idle: Connection) -> bool:
    """Whether an idle connection is still open. Data waiting on it is the server's closing notice.

    A commit sent on a closed connection would have to be reported as possibly saved.
    """
    if idle.closed:
        return False
    with DefaultSelector() as selector:
        selector.register(idle.fileno(), EVENT_READ)
        return not selector.select(0)


def is_outage(error: psycopg.Error) -> bool:
    """Whether the connection is what failed, so that the server's answer, if any, is lost."""
    fatal = error.diag.severity_nonlocalized in ("FATAL", "PANIC")
    if error.sqlstate is None:
        return fatal or isinstance(error, psycopg.OperationalError)
    return fatal or error.sqlstate.startswith("08")  # This is how a pooler tells of a lost server.


def is_final(error: psycopg.Error) -> bool:
    """Whether the same statement would fail again, however long we waited."""
    return not (is_outage(error) or (error.sqlstate or "").startswith(_TEMPORARY_STATES))


def _parsed(url: str) -> dict[str, Any]:
    """A malformed URL may have its password in any part, so errors never quote any of it."""
    try:
        options = conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError):
        raise StoreError(_BAD_URL) from None
    host, port, name = (str(options.get(key, "")) for key in ("host", "port", "dbname"))
    is_url = url.startswith(("postgresql://", "postgres://"))
    if not is_url or "@" in host + name or not re.fullmatch(r"[0-9,]*", port):
        raise StoreError(_BAD_URL)
    return options
