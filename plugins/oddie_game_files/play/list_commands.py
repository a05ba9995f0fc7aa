"""Declares a list's command, and for an inventory `give` and `items` too."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager

from oddie import Command, Fields, Heading, Turn, View, Who, advice, arg, command, limits
from oddie_game_files.play import arguments, entries, lists, showing
from oddie_game_files.play.game import Game
from oddie_game_files.play.running import Run
from oddie_game_files.play.scope import Scope
from oddie_game_files.play.state import State
from oddie_game_files.rules.model import Collection, Rulebook


def commands_of_a_list(
    book: Rulebook,
    rules: Collection,
    running: Callable[[Turn[State]], AbstractContextManager[Run]],
) -> Iterator[Command]:
    def names(view: View[State]) -> list[str]:
        scope = arguments.scope_in(book, view)
        held = scope.game.entries(rules.name, scope.actor)
        return [*(each.name for each in held), *entries.catalogue(scope, rules)]

    actions = lists.INVENTORY_ACTIONS if rules.is_inventory else lists.ACTIONS

    @command(
        rules.summary or f"{rules.label}: add one, write on it, remove it or give it.",
        arg.Choice("action", actions, optional=True),
        arg.Text("name", names, default="", keep_quotes=True, longest=limits.ENTRIES_CHARACTERS),
        name=rules.command,
        examples=[rules.command],
        who=Who.PARTY if rules.shared else Who.CHARACTER,
    )
    def own(turn: Turn[State], action: str | None, name: str) -> None:
        if not (action or name):
            blocks, offers = lists.show(arguments.scope_in(book, turn), rules)
            turn.tell(*blocks)
            turn.offer(*offers)
            return
        with running(turn) as run:
            lists.ListCommand(run, rules, arguments.actor_in(turn)).act(action, name)

    yield own
    if not rules.is_inventory:
        return

    @command(
        "Hand something that you carry to another character.",
        arg.Text("item", names, keep_quotes=True, longest=limits.ENTRIES_CHARACTERS),
        who=Who.CHARACTER,
    )
    def give(turn: Turn[State], item: str) -> None:
        with running(turn) as run:
            lists.ListCommand(run, rules, arguments.actor_in(turn)).act("give", item)

    @command("List what everyone carries.", examples=["items"], reads=True)
    def items(turn: Turn[State]) -> None:
        game = Game.of(book, turn)
        carried = {
            f"{name}{label.removeprefix(rules.label)}": things
            for name in (each.name for each in game.state.characters)
            for label, things in showing.collection_rows(Scope(game, name), rules).items()
        }
        if carried:
            turn.tell(Heading(rules.label), Fields(carried))
        else:
            turn.tell(advice(f"Nobody carries anything. Add a thing with `{rules.command} rope`."))
        counts = {
            name: {
                e["name"]: e["count"] for e in showing.data(game, name)["lists"].get(rules.name, ())
            }
            for name in (each.name for each in game.state.characters)
        }
        turn.data["items"] = counts.get(arguments.actor_in(turn), {})
        turn.data["sheets"] = {name: things for name, things in counts.items() if things}

    yield from (give, items)
