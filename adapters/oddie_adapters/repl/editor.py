"""Writing a note in the player's own editor."""

from pathlib import Path

from oddie import Refusal
from oddie_adapters.own_files import keep_private


class Draft:
    """The file is kept until its words are in the journal, so a refusal or a crash loses none."""

    def __init__(self, home: Path) -> None:
        self._path = home / "draft.md"

    def edit(self) -> str:
        """Opens $VISUAL or $EDITOR, and gives what the file then holds."""
        import click

        from oddie.formats import decode_text

        try:
            keep_private(self._path)
            click.edit(filename=str(self._path))
            return decode_text(self._path.read_bytes()).strip()
        except click.ClickException:
            raise Refusal(
                "Your editor did not start, or stopped with an error, so nothing was noted. "
                "Set EDITOR to one that works, as in: export EDITOR=nano"
            ) from None
        except OSError as error:
            raise Refusal(f"The draft {self._path} cannot be used: {error.strerror}.") from None

    def discard(self) -> None:
        self._path.unlink(missing_ok=True)
