"""The `oddie` command, and the one place where the core is joined to its adapters."""

import gc

_OBJECTS_BEFORE_THE_FIRST_COLLECTION = 200_000
"""More than the prompt makes as it starts."""
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def start() -> int:
    # Importing makes many objects and no garbage, so collecting then, or on exit, only costs time.
    gc.set_threshold(_OBJECTS_BEFORE_THE_FIRST_COLLECTION)
    gc.callbacks.append(lambda *_: gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS))
    from oddie_adapters.cli.main import main

    try:
        return main()
    finally:
        gc.freeze()
