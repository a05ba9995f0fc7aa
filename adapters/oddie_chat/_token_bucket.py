"""How often one person may ask something of a bot."""

from enum import Enum, auto

from cachetools import LRUCache

_MINUTE = 60
_KEYS_REMEMBERED = 10_000


class Verdict(Enum):
    ADMIT = auto()
    REFUSE = auto()
    IGNORE = auto()
    """They have been refused within the last minute, and know why."""


class TokenBuckets:
    """One bucket for each key. It holds `per_minute` tokens, and refills at that rate."""

    def __init__(self, per_minute: int) -> None:
        self._size = per_minute
        self._buckets: LRUCache[str, tuple[float, float, float]] = LRUCache(_KEYS_REMEMBERED)

    def take(self, key: str, at: float) -> Verdict:
        """`at` is when they sent it, so that what piled up while the bot was down is no flood."""
        tokens, filled_at, refused_at = self._buckets.get(key, (self._size, at, float("-inf")))
        tokens = min(self._size, tokens + max(0, at - filled_at) * self._size / _MINUTE)
        if tokens >= 1:
            verdict, tokens = Verdict.ADMIT, tokens - 1
        elif at - refused_at >= _MINUTE:
            verdict, refused_at = Verdict.REFUSE, at
        else:
            verdict = Verdict.IGNORE
        self._buckets[key] = tokens, max(at, filled_at), refused_at
        return verdict
