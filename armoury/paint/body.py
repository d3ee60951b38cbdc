"""The shapes of resources/body.svg."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple
from xml.etree import ElementTree

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath, QTransform
from svg.path import Close, CubicBezier, Move, parse_path

CAPTIONS = {"front": "R    front    L", "back": "L    back    R"}
_CURVE_STEPS = 12


class Shape(NamedTuple):
    view: str
    zone: str
    path: QPainterPath


class Drawing(NamedTuple):
    box: QRectF
    outlines: dict[str, QPainterPath]
    zones: list[Shape]
    details: list[Shape]

    def fitted(self, area: QRectF) -> QTransform:
        """From the drawing's units to the middle of `area`."""
        scale = min(area.width() / self.box.width(), area.height() / self.box.height())
        corner = area.center() - self.box.center() * scale
        return QTransform(scale, 0, 0, scale, corner.x(), corner.y())

    def zone_at(self, point: QPointF, reach: float = 0) -> str | None:
        """A near miss counts for the smallest zone within `reach`, to make those easy to hit."""
        for shape in self.zones:
            if shape.path.contains(point):
                return shape.zone
        around = QRectF(point.x() - reach, point.y() - reach, 2 * reach, 2 * reach)
        near = [shape for shape in self.zones if shape.path.intersects(around)]
        return min(near, key=lambda s: s.path.boundingRect().height()).zone if near else None


@cache
def drawing() -> Drawing:
    root = ElementTree.fromstring((files("armoury.resources") / "body.svg").read_bytes())
    result = Drawing(QRectF(*map(float, root.attrib["viewBox"].split())), {}, [], [])
    for element in root.iterfind(".//{*}path"):
        path = painter_path(element.attrib["d"])
        match element.get("id", "").split("."):
            case [view, "outline"]:
                result.outlines[view] = path
            case [view, "zone", zone]:
                result.zones.append(Shape(view, zone, path))
            case [view, "detail", zone]:
                result.details.append(Shape(view, zone, path))
    return result


def painter_path(data: str) -> QPainterPath:
    """From the `d` of an SVG path."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for segment in parse_path(data):
        end = segment.end
        if isinstance(segment, Move):
            path.moveTo(end.real, end.imag)
        elif isinstance(segment, Close):
            path.closeSubpath()
        elif isinstance(segment, CubicBezier):
            one, two = segment.control1, segment.control2
            path.cubicTo(one.real, one.imag, two.real, two.imag, end.real, end.imag)
        else:
            for step in range(1, _CURVE_STEPS + 1):
                point = segment.point(step / _CURVE_STEPS)
                path.lineTo(point.real, point.imag)
    return path
