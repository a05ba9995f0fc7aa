"""Which plugin has each name, and who gives way when two want the same."""

from oddie._hosting.problems import Problems

CORE = "oddie"


class Names:
    def __init__(self, problems: Problems) -> None:
        self._problems = problems
        self.plugins: list[str] = []
        self.built_in: set[str] = set()
        self.owners: dict[tuple[str, str], str] = {}
        """The plugin that has each name, by the kind of thing and the name."""

    def claim(self, plugin: str, what: str, name: str, *, yielding: bool, file: str = "") -> bool:
        """Whether the plugin gets the name. `yielding`: a built-in gives way to any other."""
        owner = self.owners.get((what, name))
        if owner is None or (yielding and self.gives_way(owner, to=plugin)):
            self.owners[what, name] = plugin
            return True
        if not (yielding and self.gives_way(plugin, to=owner)):
            kind = what.replace("_", " ")
            reason = f"“{name}” is already taken, among the {kind} of {owner}. Rename it."
            self._problems.report(plugin, reason, file, kind=what, name=name)
        return False

    def is_built_in_command(self, name: str) -> bool:
        return self.owners.get(("commands", name)) in self.built_in

    def gives_way(self, plugin: str, *, to: str) -> bool:
        return plugin in self.built_in and to not in self.built_in

    def is_worth_reporting(self, plugin: str, other: str) -> bool:
        """Whether to report a clash that does no harm. No author can foresee a new built-in."""
        return self.built_in.isdisjoint((plugin, other))
