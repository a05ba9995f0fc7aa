"""Has pytest collect `*.transcript` files, with one test for each case."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import pytest

from oddie._testing.session import Session
from oddie._testing.transcript import Step, play_steps, read_transcript


def pytest_collect_file(parent: pytest.Collector, file_path: Path) -> pytest.Collector | None:
    if file_path.suffix == ".transcript":
        return TranscriptFile.from_parent(parent, path=file_path)
    return None


class TranscriptFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            transcript = read_transcript(self.path.read_text("utf-8"))
        except AssertionError as error:
            raise self.CollectError(f"{self.path.name}, {error}") from None
        for name, steps in transcript.cases.items():
            yield Case.from_parent(self, name=name, plugins=transcript.plugins, steps=steps)


class Case(pytest.Item):
    def __init__(self, *, plugins: list[str], steps: list[Step], **node: Any) -> None:
        super().__init__(**node)
        self._plugins = plugins
        self._steps = steps

    def runtest(self) -> None:
        play_steps(self._steps, Session(*map(import_module, self._plugins)))

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, AssertionError):
            return f"{self.path.name}, {excinfo.value}"
        return super().repr_failure(excinfo, style="short")

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._steps[-1].number, self.name
