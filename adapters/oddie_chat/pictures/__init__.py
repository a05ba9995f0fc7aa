"""Draws any map as a floor plan. Each function imports what it needs, since Pillow loads slowly.

`album` and `sheets` lay a map out as shapes, which `png` and `svg` then only have to draw.
"""

from oddie import File, Map

__all__ = ["map_handout", "map_pngs", "map_svg"]


def map_pngs(chart: Map) -> list[File]:
    """The floor that the map names, or all floors, in a few pictures. The party's is first."""
    from concurrent.futures import ThreadPoolExecutor

    from oddie_chat.pictures import album, png

    # Pillow lets other threads run while it fills, reduces and compresses, which is half the work.
    with ThreadPoolExecutor(2) as painters:
        pictures = list(painters.map(png.png, album.for_phone(chart)))
    return [
        File("map.png" if len(pictures) == 1 else f"map-{number}.png", picture)
        for number, picture in enumerate(pictures, 1)
    ]


def map_svg(chart: Map) -> str:
    """The floor that the map names, or all floors, as one element to inline or to save."""
    from oddie_chat.pictures import album, svg

    return svg.svg(album.for_web(chart))


def map_handout(chart: Map) -> File:
    """The map with its key, as a self-contained page to print."""
    from oddie_chat.pictures import album, handout

    return File("keyed-map.html", handout.handout(album.for_paper(chart)).encode())
