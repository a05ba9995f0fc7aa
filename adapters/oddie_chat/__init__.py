"""All that a chat front end needs: these names, and `oddie_chat.pictures`. All else is private."""

from importlib import import_module
from typing import TYPE_CHECKING

from oddie_chat._front_end import chat_front_end

if TYPE_CHECKING:
    from oddie_chat._aiohttp import aiohttp_route
    from oddie_chat._allow_list import AllowList
    from oddie_chat._attachments import line_and_file
    from oddie_chat._buttons import ButtonStep, press
    from oddie_chat._deferred import deferred
    from oddie_chat._editor import Editor
    from oddie_chat._inbox import Inbox
    from oddie_chat._letters import (
        SECRET_MARK,
        button_label,
        letter_documents,
        letter_lines,
        letter_pictures,
        letter_steps,
        letter_text,
        ping_text,
        step_label,
    )
    from oddie_chat._moved_chats import MovedChats
    from oddie_chat._pacer import SendLimit
    from oddie_chat._pages import in_columns, letter_pages, utf16_length
    from oddie_chat._process import GRACE_SECONDS, run_services, run_until
    from oddie_chat._proxies import proxy_for
    from oddie_chat._redaction import hide_in_logs, redacted
    from oddie_chat._retry import RetryLater, RetryPolicy, retry
    from oddie_chat._runtime import ChatRuntime
    from oddie_chat._sender import Sender, Undeliverable, Unreachable
    from oddie_chat._settings import ChatSettings, setting
    from oddie_chat._splitting import Line, split_lines, text_of
    from oddie_chat._welcome import greet, welcome
else:

    def __getattr__(name):
        """Loads a name on first use, so that `oddie roll` never pays for asyncio and the rest."""
        if name in __all__:
            from pkgutil import iter_modules

            for found in iter_modules(__path__, f"{__name__}."):
                names = vars(import_module(found.name))
                if name in names:
                    return globals().setdefault(name, names[name])
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "GRACE_SECONDS",
    "SECRET_MARK",
    "AllowList",
    "ButtonStep",
    "ChatRuntime",
    "ChatSettings",
    "Editor",
    "Inbox",
    "Line",
    "MovedChats",
    "RetryLater",
    "RetryPolicy",
    "SendLimit",
    "Sender",
    "Undeliverable",
    "Unreachable",
    "aiohttp_route",
    "button_label",
    "chat_front_end",
    "deferred",
    "greet",
    "hide_in_logs",
    "in_columns",
    "letter_documents",
    "letter_lines",
    "letter_pages",
    "letter_pictures",
    "letter_steps",
    "letter_text",
    "line_and_file",
    "ping_text",
    "press",
    "proxy_for",
    "redacted",
    "retry",
    "run_services",
    "run_until",
    "setting",
    "split_lines",
    "step_label",
    "text_of",
    "utf16_length",
    "welcome",
]
