"""Smooth paths through points."""

import struct
from collections.abc import Sequence
from itertools import chain
from math import hypot
from typing import NamedTuple

from PySide6.QtCore import QByteArray, QDataStream, Qt
from PySide6.QtGui import QColor, QPainterPath, QPen, QPolygonF, QTransform

# Qt flattens curves to whole units when it combines paths, so they are combined enlarged.
_ENLARGED, _REDUCED = QTransform.fromScale(8, 8), QTransform.fromScale(1 / 8, 1 / 8)


Point = tuple[float, float]


class Knot(NamedTuple):
    x: float
    y: float
    corner: bool = False


def curve(knots: Sequence[Knot], *, closed: bool = False) -> QPainterPath:
    path, count = QPainterPath(), len(knots)
    if not knots:
        return path

    def heading(index: int) -> Point:
        if knots[index].corner or (not closed and index in (0, count - 1)):
            return 0, 0
        (x, y, _), (to_x, to_y, _) = knots[index - 1], knots[(index + 1) % count]
        length = hypot(to_x - x, to_y - y) or 1
        return (to_x - x) / length, (to_y - y) / length

    headings = [heading(index) for index in range(count)]
    path.moveTo(knots[0].x, knots[0].y)
    for index in range(count if closed else count - 1):
        following = (index + 1) % count
        (x, y, _), (to_x, to_y, _) = knots[index], knots[following]
        (out_x, out_y), (in_x, in_y) = headings[index], headings[following]
        pull = hypot(to_x - x, to_y - y) * 0.35
        path.cubicTo(
            x + out_x * pull, y + out_y * pull, to_x - in_x * pull, to_y - in_y * pull, to_x, to_y
        )
    if closed:
        path.closeSubpath()
    return path


def polygon(points: Sequence[Point]) -> QPolygonF:
    """Streamed in, because a QPointF for each point takes twice as long."""
    shape = QPolygonF()
    packed = struct.pack(f">I{2 * len(points)}d", len(points), *chain.from_iterable(points))
    QDataStream(QByteArray(packed)) >> shape
    return shape


def without(path: QPainterPath, gap: QPainterPath) -> QPainterPath:
    return _REDUCED.map(_ENLARGED.map(path).subtracted(_ENLARGED.map(gap)))


def round_pen(colour: QColor | str, width: float) -> QPen:
    return QPen(
        QColor(colour),
        width,
        Qt.PenStyle.SolidLine,
        Qt.PenCapStyle.RoundCap,
        Qt.PenJoinStyle.RoundJoin,
    )
