"""Wayside: tables for the road. This file only lets pip install them."""

from pathlib import Path

import oddie


@oddie.hookimpl
def oddie_tables() -> list[Path]:
    return sorted(Path(__file__).with_name("tables").glob("*.toml"))
