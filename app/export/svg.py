"""The map as an SVG. Each picture is defined once and placed many times, and names stay text."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from html import escape
from itertools import count, groupby

from PySide6.QtCore import QBuffer, QPoint, QPointF, QRect, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from app.output import writing
from app.render.art import PAPER, blank, decoded, source
from app.render.geometry import Geometry
from app.render.ground import PICTURES, paint_ground, passes
from app.render.job import Job
from app.render.patch import Patch
from app.render.picture import MapPicture, picture_for
from app.render.rasters import encode
from app.render.scene import paint_lines
from app.render.signs import SERIF, Name, Placed, draw_sign, setting
from app.render.stamps import Stamp
from app.render.warning import paint_warning, warning_height
from app.text.words import say

MOST_DRAWN = 40_000  # hexes; the ground of a larger map is one embedded image
WIDEST_GROUND = 4096
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def _recorded(draw: Callable[[QPainter], None], scale: float) -> str:
    """What a painter draws, as elements."""
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setResolution(96)
    with QPainter(generator) as painter:
        painter.scale(scale, scale)
        draw(painter)
    text = bytes(buffer.data().data()).decode()
    return text[text.index("</defs>") + len("</defs>") : text.rindex("</svg>")]


def _symbol(stamp: Stamp, geometry: Geometry) -> str:
    """In hundredths of a radius, like the pictures that the app ships."""
    corners = " ".join(f"{each.real * 101.5:.1f},{each.imag * 101.5:.1f}" for each in geometry.corners)
    body = f'<polygon points="{corners}" fill="{stamp.ground}"/>' if stamp.ground else ""
    if isinstance(stamp.picture, str):
        return body + (source(stamp.picture) if stamp.picture else "")
    image = b64encode(encode(decoded(stamp.picture), b"png")).decode()
    return (
        f'{body}<image x="-100" y="-100" width="200" height="200" clip-path="url(#hex)" '
        f'xlink:href="data:image/png;base64,{image}"/>'
    )


def _drawn_ground(picture: MapPicture, job: Job) -> Iterator[str]:
    geometry, scale, numbers = picture.geometry, max(picture.scale, PICTURES), count(1)
    corners = " ".join(f"{each.real * 100:.1f},{each.imag * 100:.1f}" for each in geometry.corners)
    yield f'<defs><clipPath id="hex"><polygon points="{corners}"/></clipPath></defs>'
    yield f'<g transform="scale({picture.scale / scale:.8f})">'
    for each_pass in passes(Patch(picture.state, geometry, picture.bounds), scale, picture.style):
        job.progress(0, 0)
        if callable(each_pass):
            yield _recorded(each_pass, scale)
            continue
        for stamp in (each for each in each_pass if len(each.centres)):
            number, size = next(numbers), f"scale({scale * stamp.size / 100:.6f})"
            yield f'<defs><g id="p{number}" transform="{size}">{_symbol(stamp, geometry)}</g></defs>'
            for place in (stamp.centres * scale).tolist():
                yield f'<use xlink:href="#p{number}" x="{place.real:.1f}" y="{place.imag:.1f}"/>'
    yield "</g>"


def _embedded_ground(picture: MapPicture) -> str:
    ground = MapPicture(
        picture.state, min(picture.size.width(), WIDEST_GROUND), picture.style, area=picture.bounds
    )
    area = ground.area(QRect(QPoint(), ground.size))
    image = blank(ground.size, picture.margin)
    with QPainter(image) as painter:
        paint_ground(painter, ground.state, ground.geometry, area, ground.scale, ground.style)
    return _recorded(lambda painter: painter.drawImage(QRectF(area), image), picture.scale)


def _name(centre: QPointF, name: Name) -> str:
    _, text, start = setting(name)
    style = 'font-weight="bold"' if name.town else 'font-style="italic"'
    where = f'transform="translate({centre.x():.1f} {centre.y():.1f}) rotate({name.angle})"'
    text = escape(_NOT_IN_XML.sub("", text))
    halo = f'fill="{PAPER}" stroke="{PAPER}" stroke-width="{name.halo:.1f}" opacity="0.88"'
    letters = (f'<text y="{start.y():.1f}" {ink}>{text}</text>' for ink in (halo, f'fill="{name.ink}"'))
    return f'<g {where} font-size="{name.size}" {style}>{"".join(letters)}</g>'


def _names(signs: Iterable[Placed], zoom: float) -> Iterator[str]:
    fonts = ", ".join(f"'{family}'" for family in SERIF)
    manner = 'text-anchor="middle" stroke-linejoin="round"'
    yield f'<g transform="scale({zoom:.6f})" font-family="{fonts}, serif" {manner}>'
    yield from (_name(centre, sign) for centre, sign in signs if isinstance(sign, Name))
    yield "</g>"


def _signs(signs: Iterable[Placed], painter: QPainter) -> None:
    for centre, sign in signs:
        draw_sign(painter, centre, sign)


def _elements(picture: MapPicture, job: Job) -> Iterator[str]:
    width, height = picture.size.width(), picture.size.height()
    columns, rows = picture.geometry.span(picture.bounds)
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}" height="{height}" viewBox="0 0 {width} {height}">'
    )
    yield f'<rect width="{width}" height="{height}" fill="{picture.margin}"/>'
    yield f'<g transform="translate({-picture.corner.x()} {-picture.corner.y()})">'
    yield from (
        _drawn_ground(picture, job) if len(columns) * len(rows) <= MOST_DRAWN else [_embedded_ground(picture)]
    )
    yield "</g>"
    yield _recorded(partial(paint_lines, viewport=picture.viewport), picture.zoom)
    for lettered, run in groupby(picture.signs, lambda placed: isinstance(placed[1], Name)):
        signs = list(run)
        yield from (
            _names(signs, picture.zoom) if lettered else [_recorded(partial(_signs, signs), picture.zoom)]
        )
    if job.stamped and job.warning:
        box = QRectF(0, 0, width, warning_height(width))
        yield _recorded(partial(paint_warning, box=box, text=_NOT_IN_XML.sub("", say(job.warning))), 1)
    yield "</svg>"


def write(job: Job) -> None:
    picture = picture_for(job)
    with writing(job.path) as out:
        out.writelines(f"{element}\n" for element in _elements(picture, job))
