import oddie_labyrinthiathan
import oddie_palace_run
import oddie_sparks
from oddie.testing import Session
from oddie_adapters import exporters, importers

PLUGINS = (oddie_palace_run, oddie_labyrinthiathan, oddie_sparks, importers, exporters)


def full_session(*others, seed=1):
    return Session(*PLUGINS, *others, seed=seed)
