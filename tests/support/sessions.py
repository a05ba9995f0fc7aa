from functools import cache

import oddie_labyrinthiathan
import oddie_palace_run
import oddie_sparks
from oddie.testing import Session
from oddie_adapters import exporters, importers

PLUGINS = (oddie_palace_run, oddie_labyrinthiathan, oddie_sparks, importers, exporters)


class _UsualSession(Session):
    """Thousands are made, and a catalogue holds no game, so they share one."""

    _catalogue_of = staticmethod(cache(Session._catalogue_of))


def full_session(*others, seed=1):
    return (Session if others else _UsualSession)(*PLUGINS, *others, seed=seed)


def records(session):
    """Everything in a session's store, as (shelf, record)."""
    store = session._store
    return [(shelf, record) for shelf in store._shelves for record in store.scan(shelf)]


def stored_bytes(session):
    return sum(len(record.value) for _, record in records(session))
