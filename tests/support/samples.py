"""How many cases a sampling test tries. `make soak` runs the suite with FULL_SAMPLES set."""

import os

_IS_FULL = bool(os.environ.get("FULL_SAMPLES"))


def sample(quick, *, full):
    """The first for `make test`, which must stay short, and the second for `make soak`."""
    return full if _IS_FULL else quick
