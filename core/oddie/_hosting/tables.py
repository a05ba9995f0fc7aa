"""The tables that plugins bring. They are read and checked on first use, to keep start-up quick."""

from collections.abc import Callable, Iterable, Mapping
from threading import RLock
from typing import Any

from oddie._hosting import validation
from oddie._hosting.names import Names
from oddie._hosting.problems import Problems
from oddie._system import System
from oddie._tables.table import Table
from oddie.ports import TableFile

Sources = Iterable[tuple[str, Table | TableFile]]
"""Tables and files of them, each with the name of its plugin."""


class PluginTables:
    def __init__(self, shared: Callable[[], Sources], names: Names, problems: Problems) -> None:
        self._sources = shared
        self._names = names
        self._problems = problems
        self._shared: Mapping[str, Table] | None = None
        self._lock = RLock()

    def shared(self) -> Mapping[str, Table]:
        with self._lock:
            if self._shared is None:
                self._shared = self._read(self._sources(), None, self._problems)
            return self._shared

    def of_system(
        self, system: System[Any], plugin: str, problems: Problems | None
    ) -> Mapping[str, Table]:
        return self._read(((plugin, each) for each in system.tables), self.shared(), problems)

    def _read(
        self, sources: Sources, shared: Mapping[str, Table] | None, told: Problems | None
    ) -> dict[str, Table]:
        """A file that cannot be read is left out. A table with a gap still rolls, so is kept."""
        problems, claim = told or Problems(), self._names.claim
        tables: dict[str, Table] = {}
        origins: dict[str, tuple[str, str]] = {}
        for plugin, source in sources:
            file = getattr(source, "name", "")
            read: tuple[Table, ...] = ()
            with problems.blaming(plugin, file=file, kind="tables"):
                read = validation.tables_in(source)
            for table in read:
                if shared is not None and table.id in tables:
                    reason = f"[{table.id}] is there twice. Rename one."
                    problems.report(plugin, reason, file, kind="tables", name=table.id)
                # Commands rely on the shape of the tables that they roll on, so none gives way.
                elif shared is not None or claim(
                    plugin, "tables", table.id, yielding=False, file=file
                ):
                    tables[table.id], origins[table.id] = table, (plugin, file)
        tables |= {id: table for id, table in (shared or {}).items() if id not in tables}
        for id, (plugin, file) in origins.items() if told else ():
            faults = []
            with problems.blaming(plugin, f"in [{id}], ", file, kind="tables", name=id):
                faults = list(validation.table_faults(tables[id], tables.get))
            for fault in faults:
                problems.report(plugin, fault, file, kind="tables", name=id)
        return tables
