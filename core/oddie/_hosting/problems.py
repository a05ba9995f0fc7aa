"""What is wrong with the loaded plugins. One that fails is reported, and the rest go on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from oddie._errors import FAULTS
from oddie._hosting.validation import Problem, describe_error


class Problems:
    def __init__(self) -> None:
        self.found: list[Problem] = []
        self._watchers: list[Callable[[Problem], None]] = []

    def watch(self, watcher: Callable[[Problem], None]) -> None:
        self._watchers.append(watcher)
        for problem in self.found:
            watcher(problem)

    def report(
        self, plugin: str, text: str, file: str = "", *, kind: str = "", name: str = ""
    ) -> None:
        problem = Problem(plugin, text, file, kind, name)
        if problem not in self.found:
            self.found.append(problem)
            for watcher in self._watchers:
                watcher(problem)

    @contextmanager
    def blaming(
        self, plugin: str, doing: str = "", file: str = "", *, kind: str = "", name: str = ""
    ) -> Iterator[None]:
        """Reports whatever is raised inside as a plugin's problem, and goes on."""
        try:
            yield
        except FAULTS as error:
            self.report(plugin, doing + describe_error(error), file, kind=kind, name=name)
