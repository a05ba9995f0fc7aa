"""Draws any map as a floor plan. Each function imports what it needs, since Pillow loads slowly.

`album` and `sheets` lay a map out as shapes, which `png` and `svg` then only have to draw.
"""

from oddie import File, Map

__all__ = ["map_handout", "map_pngs", "map_svg"]


def map_pngs(chart: Map) -> list[File]:
    """The floor that the map names, or all floors, in a few pictures. The party's is first."""
    from oddie_adapters.pictures import album, png

    sheets = album.for_phone(chart)
    return [
        File("map.png" if len(sheets) == 1 else f"map-{number}.png", png.png(sheet))
        for number, sheet in enumerate(sheets, 1)
    ]


def map_svg(chart: Map) -> str:
    """The floor that the map names, or all floors, as one element to inline or to save."""
    from oddie_adapters.pictures import album, svg

    return svg.svg(album.for_web(chart))


def map_handout(chart: Map) -> File:
    """The map with its key, as a self-contained page to print."""
    from oddie_adapters.pictures import album, handout

    return File("keyed-map.html", handout.handout(album.for_paper(chart)).encode())
