"""Words that were not sent as a command: a reply to the bot, narration, or talk in the chat."""

import re
from contextlib import suppress

from msgspec.structs import replace

from oddie._declarations.info import EntryKind
from oddie._engine.confirmation import ConfirmationWanted
from oddie._engine.execution import Execution
from oddie._engine.game_view import speakers_view
from oddie._engine.parsing import is_sendable, system_with
from oddie._engine.settings import journals_chat
from oddie._engine.steps import NextSteps
from oddie._errors import Refusal
from oddie._language.matching import fold, nearest
from oddie._language.words import head, quote, unquoted
from oddie._messages.blocks import Aside, Story
from oddie._patterns import lazy_pattern

_OUT_OF_CHARACTER = lazy_pattern(r"\(\(|//|[(\[]?ooc\b|\([^()]*+\)$", re.IGNORECASE)
_SENTENCE_ENDS = (".", "!", "…")
_WORDS_IN_A_SENTENCE = 3
_KEEP_IT = "That is no command. Shall I keep it as a note?"


class NotForOddie(Exception):
    """The words get no answer, and nothing is kept of them."""


def prepared(execution: Execution) -> Execution:
    """If the line is prose, gives the execution of the command that it stands for."""
    context = execution.context
    form, is_emote = context.request.form, context.request.emote
    if (form in ("command", "event") and not is_emote) or context.confirmed:
        return execution
    if form == "overheard" and not (is_emote or journals_chat(execution.work.game)):
        raise NotForOddie
    if form in ("reply", "overheard") and _OUT_OF_CHARACTER.match(context.line):
        raise NotForOddie
    return replace(execution, context=replace(context, line=_line(execution)))


def _line(execution: Execution) -> str:
    work, request, text = execution.work, execution.context.request, execution.context.line
    if request.form == "overheard" or (request.emote and not request.origin):
        return _speech(execution)
    if request.emote:
        return _speech_in_reply(execution)
    if (
        request.form == "reply"
        and request.origin
        and (listener := _name_of(execution, request.origin.whisperer))
    ):
        return f"whisper {quote(listener)} {text}"
    if work.is_behind_screen and _is_prose(execution):
        question = Aside("Shall I tell the table this?")
        raise ConfirmationWanted(question, Story(text), note="narrate it", line=_speech(execution))
    if request.form == "plain" or work.is_behind_screen or _is_a_step(execution):
        return text
    return _speech_in_reply(execution)


def _speech_in_reply(execution: Execution) -> str:
    """What is shown in private may be secret, and so may the answer to it."""
    is_secret = execution.context.request.place.private and execution.work.is_in_company
    return f"secret {_speech(execution)}" if is_secret else _speech(execution)


def offering_a_note(execution: Execution, refusal: Refusal) -> Refusal | ConfirmationWanted:
    """A sentence that did not work as a command is offered as a note."""
    context, work = execution.context, execution.work
    request, note = context.request, _line_of_kind(execution, "note")
    is_typed_bare = request.form == "plain" or (request.form == "command" and not request.delivery)
    if not (note and is_typed_bare and _is_prose(execution)) or work.load_error or work.game.paused:
        return refusal
    if request.delivery:  # A button has no room for the words.
        line = f"secret {note}" if work.is_in_company else note
        return ConfirmationWanted(Aside(_KEEP_IT), note="keep it as a note", line=line)
    if work.command_of(context.line):
        return Refusal(f"{refusal.reason} If that was prose, keep it as a note.", note)
    return Refusal(_KEEP_IT, note)


def _speech(execution: Execution) -> str:
    if line := _line_of_kind(execution, "speech"):
        return line
    raise NotForOddie


def _line_of_kind(execution: Execution, kind: EntryKind) -> str | None:
    is_emote = execution.context.request.emote
    commands = (each for each in execution.work.commands.values() if each.emotes == is_emote)
    name = next((each.name for each in commands if each.kind == kind and each.args), None)
    return name and f"{name} {execution.context.line}"


def _name_of(execution: Execution, player: str) -> str | None:
    """A name that can mean nobody else."""
    roster = execution.work.roster
    for name in (unquoted(name) for name, id in roster.names() if id == player):
        with suppress(Refusal):
            if roster.find(name).id == player:
                return name
    return None


def _is_a_step(execution: Execution) -> bool:
    steps = NextSteps(execution).of(execution.work.roster.speaker.id)
    return fold(execution.context.line) in map(fold, steps)


def _is_prose(execution: Execution) -> bool:
    """A sentence is, even if it starts with a command's word. A mistyped command is not."""
    text, work = execution.context.line, execution.work
    length, word = len(text.split()), head(text)[0].lower()
    is_a_sentence = text.lstrip('"“*')[:1].isupper() and text.rstrip('"”*').endswith(_SENTENCE_ENDS)
    if is_a_sentence and (length >= _WORDS_IN_A_SENTENCE or word not in work.commands):
        return True
    if word in work.commands or length < 2 or not word[0].isalpha() or text.endswith("?"):
        return False
    if is_sendable(text, speakers_view(execution), execution) or system_with(word, execution):
        return False
    return length > _WORDS_IN_A_SENTENCE or not nearest(word, work.commands)
