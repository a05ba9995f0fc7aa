"""What no store takes, so that a game which works in one store works in the other."""

from collections.abc import Sequence

from oddie import StoreRejected
from oddie.limits import MEGABYTE
from oddie.ports import Put, Write

KEY_BYTES = 2_600
"""A shelf and a name together. A row of a PostgreSQL index holds 2,704 bytes."""
COMMIT_BYTES = 500 * MEGABYTE
"""All that one commit puts. PostgreSQL drops the connection at a message of 1 GB."""


def encoded(key: str) -> bytes:
    try:
        return key.encode()
    except UnicodeEncodeError:
        raise StoreRejected(
            "A name in that is not valid Unicode. Nothing was changed. Type the name again."
        ) from None


def check_writes(writes: Sequence[Write]) -> None:
    total = 0
    for write in writes:
        key_bytes = len(encoded(write.shelf + (write.name or "")))
        if not isinstance(write, Put):
            continue
        if key_bytes > KEY_BYTES:
            raise StoreRejected(
                f"A name in that is over the database's limit of {KEY_BYTES:,} bytes. "
                "Nothing was changed. Use a shorter name."
            )
        total += key_bytes + len(write.value)
    if total > COMMIT_BYTES:
        raise StoreRejected(
            f"That is over the database's limit of {COMMIT_BYTES // MEGABYTE} MB at once. "
            "Nothing was changed. Send it in smaller parts."
        )
