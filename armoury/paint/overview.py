"""The top of a sheet: the picture, and the main figures in large type."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from armoury.paint.figure.maps import draw_flag, draw_on_paper, draw_scale
from armoury.paint.plate import draw_dress
from armoury.paint.strips import GAP, Strip, draw_at, line_strips, rule, stacked
from armoury.paint.tables import table_strips, unwrapped_width
from armoury.paint.type import PARCHMENT, RUBRIC, RULE, TypeStyle, aside, face, fitting_face
from armoury.report.dress import Dress
from armoury.report.records import Body, Figure, Legend, Overview

_PLATE_WIDTH, _PLATE_HEIGHT = 290.0, 300.0
"""Low enough for a spec sheet with notes to fit Letter paper in the widest face."""
_NARROW_PLATE_WIDTH = 212.0
"""Beside a table, or for a map, which has less to show."""
_LEAST_PLATE_WIDTH = 130.0
"""The picture gives way to a table, whose width depends on the face that the system has."""
_GUTTER = 14.0
_LEGEND = 28.0
_MOST_IN_A_BAND = 6
_TALLEST_ENTRY = 52.0


def overview_strip(overview: Overview, width: float) -> Strip:
    picture = overview.picture
    if picture is None:
        table = table_strips(overview.table, width) if overview.table else ()
        band = _band(overview.figures, width)
        return stacked([band, *line_strips(overview.text, face(10), width), *table])
    large = isinstance(picture, Dress) and not overview.table
    plate_width = _PLATE_WIDTH if large else _NARROW_PLATE_WIDTH
    least = _PLATE_HEIGHT if large else plate_width + _LEGEND
    if overview.table:
        spare = width - _GUTTER - unwrapped_width(overview.table)
        plate_width = max(_LEAST_PLATE_WIDTH, min(plate_width, spare))
    room = width - plate_width - _GUTTER
    text = stacked(line_strips(overview.text, face(10), room))
    if overview.table:
        column = stacked([*table_strips(overview.table, room, padding=1.6), text])
        return stacked(
            [_band(overview.figures, width), _beside(picture, plate_width, least, column)]
        )
    entries = figure_list(overview.figures, room, least - text.height - GAP)
    return _beside(picture, plate_width, least, stacked([_space(GAP), entries, _space(4), text]))


def _space(height: float) -> Strip:
    return Strip(height, lambda painter: None)


def _beside(picture: Dress | Body, plate_width: float, least: float, column: Strip) -> Strip:
    height = max(GAP + least, column.height)

    def draw(painter: QPainter) -> None:
        _draw_plate(painter, picture, QRectF(0, GAP, plate_width, height - GAP))
        draw_at(painter, column, plate_width + _GUTTER, 0)

    return Strip(height, draw)


def _draw_plate(painter: QPainter, picture: Dress | Body, area: QRectF) -> None:
    painter.setPen(QPen(QColor(RULE), 0.6))
    painter.setBrush(QColor(PARCHMENT))
    painter.drawRect(area)
    inside = area.adjusted(4, 8, -4, -6)
    if isinstance(picture, Dress):
        draw_dress(painter, picture, inside)
        return
    draw_on_paper(painter, picture, inside.adjusted(0, 0, 0, -_LEGEND))
    if picture.legend:
        painter.save()
        painter.translate(area.left() + 12, 0)
        _draw_legend(painter, picture.legend, area.bottom() - _LEGEND)
        painter.restore()


def figure_list(figures: Sequence[Figure], width: float, height: float) -> Strip:
    """One under another, spread over `height` if they need less."""
    each = min(_TALLEST_ENTRY, height / max(1, len(figures)))
    return stacked(_entry(figure, width, each) for figure in figures)


def _entry(figure: Figure, width: float, least: float) -> Strip:
    """The label and its detail at the left, and the value at the right."""
    bold, small = face(9, TypeStyle.BOLD, RUBRIC), aside()
    large = fitting_face(figure.value, width * 0.55, 17, 10)
    value = large.wrap(figure.value, width * 0.55)
    room = width - max(map(large.width, value)) - 6
    label, detail = bold.wrap(figure.label, room), small.clipped(figure.detail, room, 9)
    words_height = len(label) * bold.height + len(detail) * small.height
    height = max(least, words_height + 8, len(value) * large.height + 8)

    def draw(painter: QPainter) -> None:
        top = (height - words_height) / 2
        bold.draw(painter, 0, top, *label)
        small.draw(painter, 0, top + len(label) * bold.height, *detail)
        large.draw(painter, width, (height - len(value) * large.height) / 2, *value, align="r")
        rule(painter, 0, width, height)

    return Strip(height, draw)


def _band(figures: Sequence[Figure], width: float) -> Strip:
    starts = range(0, len(figures), _MOST_IN_A_BAND)
    return stacked(_band_row(figures[n : n + _MOST_IN_A_BAND], width) for n in starts)


def _band_row(figures: Sequence[Figure], width: float) -> Strip:
    each = width / len(figures)
    tiles = [_tile(figure, each - 8) for figure in figures]
    height = GAP + max(tile.height for tile in tiles)

    def draw(painter: QPainter) -> None:
        for index, tile in enumerate(tiles):
            draw_at(painter, tile, (index + 0.5) * each, GAP)
            if index:
                painter.setPen(QPen(QColor(RULE), 0.5))
                painter.drawLine(QLineF(index * each, GAP + 2, index * each, height - 2))

    return Strip(height, draw)


def _tile(figure: Figure, width: float) -> Strip:
    """Centred on the origin."""
    bold, small, large = (
        face(9, TypeStyle.BOLD, RUBRIC),
        aside(),
        fitting_face(figure.value, width, 17),
    )
    label, detail = bold.wrap(figure.label, width), small.wrap(figure.detail, width)
    value = large.wrap(figure.value, width)
    value_top = len(label) * bold.height
    detail_top = value_top + max(21, len(value) * large.height)

    def draw(painter: QPainter) -> None:
        bold.draw(painter, 0, 0, *label, align="c")
        large.draw(painter, 0, value_top, *value, align="c")
        small.draw(painter, 0, detail_top, *detail, align="c")

    return Strip(detail_top + len(detail) * small.height, draw)


def _draw_legend(painter: QPainter, legend: Legend, top: float) -> None:
    small, bar = aside(), QRectF(0, top, 130, 8)
    draw_scale(painter, legend.scale, bar)
    for x, text, align in ((0, legend.low, "l"), (65, legend.title, "c"), (130, legend.high, "r")):
        small.draw(painter, x, bar.bottom() + 2, text, align=align)
    swatch = QPainterPath()
    swatch.addRect(146, top, 30, 8)
    draw_flag(painter, swatch, spacing=4)
    small.draw(painter, 161, bar.bottom() + 2, legend.flag, align="c")
