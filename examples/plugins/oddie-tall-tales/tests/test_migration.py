"""A game saved by version 1, which kept `scores` apart from the tellers."""

import oddie_tall_tales

from oddie.testing import Session


def test_a_save_from_version_1_keeps_its_cheers():
    old = {"tellers": {"Ada": {"hand": []}}, "scores": {"Ada": 3}}
    table = Session(oddie_tall_tales)
    table.play("new tall-tales", "join Ada")
    table.restore("tall-tales", old, version=1)
    table.ok("status", cheers={"Ada": 3})
    table.ok("bo: join Bo")
    table.ok("status", cheers={"Ada": 3, "Bo": 0})
