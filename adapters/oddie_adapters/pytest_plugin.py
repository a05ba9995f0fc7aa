"""Has pytest collect `*.transcript` files, with one test for each case."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import pytest

from oddie.testing import Session
from oddie_adapters.plugin_kit.sources import at_path
from oddie_adapters.plugin_kit.transcript import Step, play_steps, read_transcript


def pytest_collect_file(parent: pytest.Collector, file_path: Path) -> pytest.Collector | None:
    if file_path.suffix == ".transcript":
        return TranscriptFile.from_parent(parent, path=file_path)
    return None


class TranscriptFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            transcript = read_transcript(self.path.read_text("utf-8"))
        except (AssertionError, UnicodeDecodeError) as error:
            raise self.CollectError(f"{self.path.name}, {error}") from None
        for name, steps in transcript.cases.items():
            yield Case.from_parent(self, name=name, plugins=transcript.plugins, steps=steps)


class Case(pytest.Item):
    def __init__(self, *, plugins: list[str], steps: list[Step], **node: Any) -> None:
        super().__init__(**node)
        self._plugins = plugins
        self._steps = steps

    def runtest(self) -> None:
        plugins = [plugin for name in self._plugins for plugin in self._loaded(name)]
        play_steps(self._steps, Session(*plugins))

    def _loaded(self, name: str) -> list[object]:
        if "/" not in name and not name.endswith((".py", ".toml")):
            return [import_module(name)]
        path = (self.path.parent / name).resolve()
        sources = at_path(path) if path.exists() else []
        assert sources, f"plugins: there is no plugin at {path}"
        return [source.load() for source in sources]

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, AssertionError):
            return f"{self.path.name}, {excinfo.value}"
        return super().repr_failure(excinfo, style="short")

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._steps[-1].number - 1, self.name
