"""Keeps credentials out of the log."""

import logging
import re
from typing import Any
from urllib.parse import quote

_URL_PASSWORD = re.compile(r"(://[^\s/:@]*:)[^\s/]+@")

_hidden: set[str] = set()
_make_record = logging.getLogRecordFactory()


def hide_in_logs(*secrets: str) -> None:
    """Keeps these out of every log from now on, whichever library writes it."""
    _hidden.update(form for secret in secrets if secret for form in (secret, quote(secret, "")))
    logging.setLogRecordFactory(_redacted_record)


def redacted(text: str) -> str:
    """The text without any URL's password or secret given to `hide_in_logs`, for quoting errors."""
    for secret in sorted(_hidden, key=len, reverse=True):
        text = text.replace(secret, "[hidden]")
    return _URL_PASSWORD.sub(r"\1[hidden]@", text)


def _redacted_record(*args: Any, **options: Any) -> logging.LogRecord:
    record = _make_record(*args, **options)
    try:
        message = record.getMessage()
    except (TypeError, ValueError):
        message = str(record.msg)
    record.msg, record.args = redacted(message), ()
    if record.exc_info:
        record.exc_text = redacted(logging.Formatter().formatException(record.exc_info))
        record.exc_info = None
    return record
