"""Folds, seams, straps, rivets and the other marks that are made on a shape."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import hypot, pi, sin
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QRadialGradient,
    QTransform,
)

from armoury.paint.figure.curves import Knot, curve, polygon, round_pen
from armoury.paint.figure.stuffs import Nib, Tool, Touch, mixed

_TAPER_STEPS = 10


class Mark(NamedTuple):
    nib: Nib
    size: float
    strokes: tuple[tuple[Knot, ...], ...]


def read_mark(text: str) -> tuple[str, float, list[str]]:
    """The nib, the size and the strokes of `fold 4 = 0,0 5,9 ; 3,0 8,9`."""
    head, _, strokes = text.partition(" = ")
    name, _, size = head.partition(" ")
    return name, float(size or 1), strokes.split(";")


def draw_marks(painter: QPainter, marks: Iterable[Mark], colour: str) -> None:
    for mark in marks:
        for touch, path in traced(mark):
            draw_touch(painter, touch, path, mark.size, colour)


def draw_touch(
    painter: QPainter, touch: Touch, path: QPainterPath, size: float, colour: str
) -> None:
    ink, width = mixed(touch.colour, colour, touch.own, touch.alpha), touch.width * size
    if touch.tool in (Tool.FILL, Tool.TAPER, Tool.DOTS):
        painter.fillPath(path, ink)
    elif touch.tool == Tool.HAZE:
        _draw_haze(painter, path, ink)
    else:
        painter.strokePath(path, _pen(touch.tool, ink, width))


def _draw_haze(painter: QPainter, path: QPainterPath, ink: QColor) -> None:
    """Round clouds that thin to nothing at their rims."""
    for rim in path.toSubpathPolygons():
        box = rim.boundingRect()
        cloud = QRadialGradient(box.center(), box.width() / 2)
        cloud.setStops([(0.3, ink), (1, QColor(ink.red(), ink.green(), ink.blue(), 0))])
        painter.fillRect(box, cloud)


def _pen(tool: Tool, ink: QColor, width: float) -> QPen:
    pen = round_pen(ink, width)
    if tool == Tool.STITCH:
        pen.setDashPattern([2.5, 3.5])
    elif width > 3:
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    return pen


@lru_cache(maxsize=4096)
def traced(mark: Mark) -> list[tuple[Touch, QPainterPath]]:
    """Each pass of the nib as one path, so that strokes which meet leave no seam."""
    passes = []
    for touch in mark.nib.touches:
        path = QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        for knots in mark.strokes:
            _trace(path, touch, knots, mark.size)
        path.translate(touch.shift[0] * mark.size, touch.shift[1] * mark.size)
        passes.append((touch, path))
    return passes


def _trace(path: QPainterPath, touch: Touch, knots: tuple[Knot, ...], size: float) -> None:
    radius = touch.width * size
    match touch.tool:
        case Tool.LINE | Tool.STITCH | Tool.FILL:
            path.addPath(curve(knots, closed=touch.tool == Tool.FILL))
        case Tool.TAPER:
            path.addPolygon(_tapered(_spine(knots), radius / 2, touch.peak))
        case Tool.DOTS | Tool.HAZE:
            for x, y, _ in knots:
                path.addEllipse(QPointF(x, y), radius, radius)
        case Tool.BUCKLE:
            frame, line = QPainterPath(), QLineF(*knots[0][:2], *knots[1][:2])
            frame.addRoundedRect(QRectF(-size * 0.5, -size * 0.66, size, size * 1.32), 2, 2)
            frame.moveTo(-size * 0.5, 0)
            frame.lineTo(size * 0.3, 0)
            turned = QTransform.fromTranslate(line.x1(), line.y1()).rotate(-line.angle())
            path.addPath(turned.map(frame))


@lru_cache(maxsize=64)
def _spine(knots: tuple[Knot, ...]) -> list[tuple[float, float, float, float]]:
    """Points along a stroke, each with the direction square to it."""
    line = curve(knots)
    points = [line.pointAtPercent(step / _TAPER_STEPS) for step in range(_TAPER_STEPS + 1)]
    places = [(point.x(), point.y()) for point in points]
    spine = []
    for step, (x, y) in enumerate(places):
        (x0, y0), (x1, y1) = places[max(step - 1, 0)], places[min(step + 1, _TAPER_STEPS)]
        length = hypot(x1 - x0, y1 - y0) or 1
        spine.append((x, y, (y0 - y1) / length, (x1 - x0) / length))
    return spine


@cache
def _swelling(peak: float) -> list[float]:
    alongs = (step / _TAPER_STEPS for step in range(_TAPER_STEPS + 1))
    return [sin(pi / 2 * min(along / peak, (1 - along) / (1 - peak))) for along in alongs]


def _tapered(
    spine: Sequence[tuple[float, float, float, float]], half: float, peak: float
) -> QPolygonF:
    """A brush stroke that swells at `peak` and ends in points."""
    left, right = [], []
    for (x, y, out_x, out_y), share in zip(spine, _swelling(peak), strict=True):
        swell = half * share
        left.append((x + out_x * swell, y + out_y * swell))
        right.append((x - out_x * swell, y - out_y * swell))
    return polygon(left + right[::-1])
