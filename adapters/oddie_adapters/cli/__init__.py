"""The `oddie` command, and the one place where the core is joined to its adapters."""

import gc


def start() -> int:
    # Importing makes many objects and no garbage, so collecting then, or on exit, only costs time.
    gc.set_threshold(50_000)
    from oddie_adapters.cli.main import main

    try:
        return main()
    finally:
        gc.freeze()
