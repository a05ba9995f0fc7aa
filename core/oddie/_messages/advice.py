"""Sentences that tell a player what to type."""

from oddie._messages.blocks import Aside, Span, Styled
from oddie._patterns import lazy_pattern

# A player's own words are repeated between curly quotes, and must stay as they were typed.
_QUOTED_OR_COMMAND = lazy_pattern(r"“[^“”]*+”|`([a-z][^`\n]*+)`")


def advice(text: str) -> Aside:
    """An aside in which each command line stands in backticks, as in a `Refusal`'s reason.

    A chat shows the line as its network takes it: `/join` or `!join`.
    """
    spans: list[Span] = []
    at = 0
    for found in _QUOTED_OR_COMMAND.finditer(text):
        if found[1]:
            spans += [text[at : found.start()], Styled(found[1], "code")]
            at = found.end()
    return Aside([span for span in (*spans, text[at:]) if span] if spans else text)
