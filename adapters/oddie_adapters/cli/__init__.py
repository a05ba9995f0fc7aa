"""The `oddie` command, and the one place where the core is joined to its adapters."""

from oddie_adapters.cli.main import main

__all__ = ["main"]
