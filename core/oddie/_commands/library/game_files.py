"""The game files of an `import`. If any has a mistake, nothing is imported."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from oddie import limits
from oddie._declarations.game_source import GameSource
from oddie._declarations.step import Step
from oddie._engine.core_turn import CoreTurn
from oddie._engine.game_file import GameFile
from oddie._engine.playable import Playable, own_files
from oddie._errors import PluginError, Refusal
from oddie._game_format import BadGameFile, Mistake
from oddie._messages.advice import advice
from oddie._messages.audience import Audience
from oddie._messages.blocks import Aside, Block, Heading
from oddie._messages.wording import counted, listed, printable
from oddie._saves.imported_games import ImportedGame, no_room
from oddie._system import System

_MISTAKES_SHOWN = 50
_OFFERED = 3
_HEADLINES = {
    # By whether it is the speaker's own, and whether it replaces one.
    (False, False): "Imported the game {title} from {file}.",
    (False, True): "Imported the game {title} from {file}, in place of the earlier one.",
    (True, False): "Imported the game {title} from {file}. You can start it in any chat.",
    (True, True): "Imported the game {title} from {file}, in place of your earlier one.",
}


class ReadGame(Struct, frozen=True):
    name: str
    game: ImportedGame
    data: bytes
    notes: list[Mistake]


def import_games(
    turn: CoreTurn, files: Sequence[GameFile], *, openly: bool, audience: Audience
) -> None:
    playable, memo = Playable(turn.execution, with_own=not openly), turn.context.memo
    if len(files) > limits.IMPORTED_GAMES:
        raise no_room()
    if "games" not in memo:
        memo["games"] = _Reader(turn, playable, files).read_all()
    games: list[ReadGame] = memo["games"]
    holder = playable.holders[0] if openly else own_files(turn.execution)[0]
    earlier = set(holder.by_name)
    holder.add({each.name: (each.game, each.data) for each in games})
    for each in games:
        headline = _HEADLINES[not openly, each.name in earlier]
        turn.tell(Aside(headline.format(title=each.game.title, file=each.game.file)), to=audience)
        if each.notes:
            notes = [Aside(_line(note)) for note in each.notes[:_MISTAKES_SHOWN]]
            turn.tell(Heading("Notes"), *notes, to=audience)
        turn.tell(*_updates(turn, each, audience), to=audience)
    steps = [Step(f"new {each.name}", note="start it") for each in games[:_OFFERED]]
    turn.offer(*steps, to=audience)
    turn.data["games"] = [{"name": each.name, "title": each.game.title} for each in games]


def _updates(turn: CoreTurn, new: ReadGame, audience: Audience) -> Iterator[Block]:
    """Tells which games here play by another copy."""
    work = turn.work
    here = work.archive.games_at(turn.context.request.place.id)
    others = filter(None, (work.archive.readable_game(id) for id in here if id != work.game.id))
    older = [
        game
        for game in (work.game, *others)
        if game.system == new.name and game.play.rules != new.game.rules
    ]
    if older and older[0] is work.game:
        yield advice("This game keeps its earlier rules until you send `update`.")
        turn.offer(Step("update", note="keeps the sheets"), to=audience)
    if names := [f"“{game.name}”" for game in older if game is not work.game]:
        yield advice(f"Still on earlier rules: {listed(names)}. Send `switch`, and then `update`.")


class _Reader:
    def __init__(self, turn: CoreTurn, playable: Playable, files: Sequence[GameFile]) -> None:
        self._rules = turn.context.registry.rules
        self._playable = playable
        self._files = files
        self._names: dict[str, GameFile] = {}

    def read_all(self) -> list[ReadGame]:
        games, lines = [], []
        for file in self._files:
            try:
                games.append(self._read(file))
            except BadGameFile as bad:
                lines += _mistakes(file, bad.mistakes)
        if lines:
            raise Refusal("\n".join(["Nothing was imported.", *lines[: _MISTAKES_SHOWN + 1]]))
        return games

    def _read(self, file: GameFile) -> ReadGame:
        system = file.read(self._base_for)
        self._check_name(file, system.name)
        found = self._rules.mistakes_in(file, system)
        if mistakes := [each for each in found if not each.is_note]:
            raise BadGameFile(mistakes)
        source = _source_of(system, file)
        title, summary = printable(system.title), printable(system.summary)
        game = ImportedGame.of(title, summary, file.document.name, source)
        return ReadGame(system.name, game, source.data, found)

    def _check_name(self, file: GameFile, name: str) -> None:
        first = self._names.setdefault(name, file)
        if self._playable.is_code(name):
            reason = f"another game is called “{name}”. Give this one a name such as my-{name}."
        elif first is not file:
            reason = f"{first.document.name} has the name “{name}” too. Rename one."
        else:
            return
        raise BadGameFile([Mistake(file.line_with(name), reason)])

    def _base_for(self, file: GameFile, name: str) -> GameFile | System[Any] | None:
        if name != file.listing.name and file in self._files:
            if sibling := next((each for each in self._files if each.listing.name == name), None):
                return sibling
            holder = self._playable.holder_of(name)
            source = holder.source(name) if holder else None
            if source and source.format in self._rules.formats:
                return self._rules.formats[source.format].open(source.data)
        return self._rules.base_for(file, name)


def _source_of(system: System[Any], file: GameFile) -> GameSource:
    if system.source is None:
        raise PluginError(
            f"the format {file.format.name} made a system with no source",
            fix="Give the system a GameSource, from which `open` can make it again.",
        )
    return system.source


def _mistakes(file: GameFile, mistakes: Sequence[Mistake]) -> list[str]:
    subject = "The pasted game" if file.document.pasted else file.document.name
    return [f"{subject} has {counted(len(mistakes), 'mistake')}:", *map(_line, mistakes)]


def _line(mistake: Mistake) -> str:
    text = printable(str(mistake))
    return text[:1].upper() + text[1:]
