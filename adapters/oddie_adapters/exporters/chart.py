"""The map by itself: a picture to share, or a page to print."""

from pathlib import PurePath

from oddie import File, Journal, Refusal
from oddie_chat.pictures import map_handout, map_pngs, map_svg


def chart_files(journal: Journal, name: str, usual_suffix: str) -> list[File]:
    """A map that is too large for one PNG continues in NAME-2.png and so on."""
    chart = journal.chart
    if chart is None:
        raise Refusal("This game has no map yet. Export the journal instead.", "export html")
    suffix = PurePath(name).suffix
    match suffix.lower() or PurePath(name + usual_suffix).suffix:
        case ".svg":
            return [File(name, map_svg(chart).encode())]
        case ".html":
            return [File(name, map_handout(chart).data)]
        case ".png":
            stem = name.removesuffix(suffix)
            return [
                File(f"{stem}-{number}{suffix}" if number > 1 else name, picture.data)
                for number, picture in enumerate(map_pngs(chart), 1)
            ]
    raise Refusal("End the map's file name in .png or .svg, or in .html for a page to print.")
