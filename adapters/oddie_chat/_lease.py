"""The right to send on a network, which one process holds at a time.

One sender keeps each chat's order and the network's pace, however many processes take commands.
A lease lapses when it is seen to go unrenewed, so no two machines' clocks need agree.
"""

from time import monotonic
from uuid import uuid4

from oddie import Outbox, StoreError

RENEW_SECONDS = 1.0
VALID_SECONDS = 3.0
LAPSE_SECONDS = 4.0
_LONGEST_GAP_SECONDS = 0.5


class Lease:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._name = uuid4().hex
        self._renewed = float("-inf")
        self._version = -1
        self._polled = 0.0
        self._unchanged_for = 0.0
        """For how many seconds the lease has been seen not to change."""
        self.term = 0
        """Rises whenever another process may have sent since this one last held the lease."""

    @property
    def valid(self) -> bool:
        """Whether a message may be started now."""
        return monotonic() - self._renewed < VALID_SECONDS

    def keep(self, wanted: bool) -> bool:
        """Watches the lease, and if `wanted` takes or renews it. False if that is not to be had."""
        if monotonic() - self._renewed < RENEW_SECONDS:
            return True
        try:
            return self._keep(wanted)
        except StoreError:
            self.store_failed()
            raise

    def store_failed(self) -> None:
        """The store has failed, so the holder could not renew, and gets its full time again."""
        self._unchanged_for = 0

    def release(self) -> None:
        holder, version = self._outbox.lease()
        self._renewed = float("-inf")
        if holder == self._name:
            self._outbox.set_lease("", version)

    def _keep(self, wanted: bool) -> bool:
        holder, version = self._outbox.lease()
        now = monotonic()
        # A store can fail by keeping everyone waiting, so a long gap does not count in full.
        self._unchanged_for += min(now - self._polled, _LONGEST_GAP_SECONDS)
        if version != self._version:
            self._unchanged_for = 0
        self._version, self._polled = version, now
        if holder != self._name:
            self.term += 1
            if holder and self._unchanged_for < LAPSE_SECONDS:
                return False
        if wanted and self._outbox.set_lease(self._name, version):
            self._renewed = now
            return True
        return False
