"""Games saved by earlier versions."""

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


def test_a_finished_game_from_version_2_stays_finished():
    old = {"tellers": {"Ada": {"hand": [], "chosen": None, "cheers": 5}}, "round": 4}
    table = Session(oddie_tall_tales)
    table.play("new tall-tales", "join Ada")
    table.restore("tall-tales", old, version=2)
    table.ok("status", phase="closed", cheers={"Ada": 5})
