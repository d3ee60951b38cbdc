"""What each material looks like: a ground colour, and a tile of strokes that repeats over it."""

from functools import cache, lru_cache
from math import ceil, floor
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QGradient,
    QImage,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QTransform,
)

from armoury.paint.svg import painter_path


class Stroke(NamedTuple):
    path: str
    colour: str
    width: float


class Texture(NamedTuple):
    """Sizes are in the units of the body drawing. `sheen` is for rigid, polished materials."""

    ground: str
    width: int
    height: int
    strokes: tuple[Stroke, ...]
    sheen: float = 0


def _rings(radius: float, *centres: tuple[float, float]) -> str:
    r, k = radius, radius * 4 / 3
    return " ".join(
        f"M{x - r},{y} c0,{-k} {2 * r},{-k} {2 * r},0 c0,{k} {-2 * r},{k} {-2 * r},0"
        for x, y in centres
    )


def _scales(drop: float) -> str:
    return f"M0,{drop} c0,14.6 18,14.6 18,0 M-9,{11 + drop} c0,14.6 18,14.6 18,0"


TEXTURES = {
    "cloth": Texture("#4f7f9f", 8, 8, (
        Stroke("M0.8,2 h2.4 M4.8,6 h2.4", "#86b0cb", 1.5),
        Stroke("M6,0.8 v2.4 M2,4.8 v2.4", "#355c78", 1.5),
    )),
    "leather": Texture("#a8693a", 36, 28, (
        Stroke("M5,5 q3,-2 6,0 M24,10 q3,2 7,0 M7,18 q2,2 5,1 M26,23 q3,-2 5,0", "#8a5029", 1.2),
        Stroke("M18,0 v28", "#6e3d1c", 1.5),
        Stroke(" ".join(f"M14.5,{y} v3 M21.5,{y} v3" for y in (2, 9, 16, 23)), "#ecc999", 1.1),
    )),
    "quilt": Texture("#b4473f", 22, 28, (
        Stroke("M11,-2 v4 M0,12 v4", "#c25a50", 9),
        Stroke("M0,1.6 l22,28 M22,1.6 l-22,28", "#d98376", 1.4),
        Stroke("M0,0 l22,28 M22,0 l-22,28", "#6f211e", 1.7),
    )),
    "kurbul": Texture("#5f3822", 30, 22, (
        Stroke("M0,4 l15,9 l15,-9", "#2e180c", 2.4),
        Stroke("M0,6.4 l15,9 l15,-9", "#a06b42", 1.2),
        Stroke("M15,3 h0.1", "#e0b65c", 3.6),
    ), sheen=0.35),
    "ring": Texture("#73502f", 18, 30, (
        Stroke(_rings(5.2, (9.6, 8.5), (0.6, 23.5)), "#35220f", 3),
        Stroke(_rings(5.2, (9, 7.5), (0, 22.5)), "#d9dee3", 2),
    )),
    "scale": Texture("#bf9339", 18, 22, (
        Stroke(_scales(2), "#946d22", 4),
        Stroke(_scales(-2), "#f2d889", 1.8),
        Stroke(_scales(0), "#4d3710", 1.5),
    )),
    "mail": Texture("#2f3740", 9, 12, (
        Stroke(_rings(3.9, (4.5, 3)), "#8794a1", 1.5),
        Stroke("M-3.9,9 c0,5.2 7.8,5.2 7.8,0", "#8794a1", 1.5),
        Stroke("M-3.9,9 c0,-5.2 7.8,-5.2 7.8,0", "#dbe3ea", 1.6),
    )),
    "plate": Texture("#a9b6c3", 34, 44, (
        Stroke("M0,20 q17,4 34,0", "#5d6a78", 1.4),
        Stroke("M0,21.8 q17,4 34,0", "#eef3f7", 1.2),
        Stroke("M17.4,15.6 h0.1", "#4d5966", 4),
        Stroke("M17,15 h0.1", "#f5f8fa", 2.6),
    ), sheen=0.75),
}  # fmt: skip


@cache
def _path(stroke: Stroke) -> QPainterPath:
    return painter_path(stroke.path)


def round_pen(colour: QColor | str, width: float) -> QPen:
    return QPen(
        QColor(colour),
        width,
        Qt.PenStyle.SolidLine,
        Qt.PenCapStyle.RoundCap,
        Qt.PenJoinStyle.RoundJoin,
    )


def draw_texture(painter: QPainter, look: str, area: QRectF) -> None:
    """As vectors, over all of `area` and a little beyond: the caller clips."""
    texture = TEXTURES[look]
    painter.fillRect(area, QColor(texture.ground))
    columns = range(floor(area.left() / texture.width) - 1, ceil(area.right() / texture.width) + 1)
    rows = range(floor(area.top() / texture.height) - 1, ceil(area.bottom() / texture.height) + 1)
    for stroke in texture.strokes:
        row = QPainterPath()
        for column in columns:
            row.addPath(_path(stroke).translated(column * texture.width, 0))
        for index in rows:
            painter.strokePath(
                row.translated(0, index * texture.height), round_pen(stroke.colour, stroke.width)
            )


@lru_cache(maxsize=64)
def texture_brush(look: str, scale: float) -> QBrush:
    """A tile of whole pixels, for a painter that draws `scale` device pixels to the unit."""
    texture = TEXTURES[look]
    width, height = (max(2, round(side * scale)) for side in (texture.width, texture.height))
    tile = QImage(width, height, QImage.Format.Format_RGB32)
    tile.fill(QColor(texture.ground))
    with QPainter(tile) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(width / texture.width, height / texture.height)
        draw_texture(painter, look, QRectF(0, 0, texture.width, texture.height))
    brush = QBrush(tile)
    brush.setTransform(QTransform.fromScale(1 / scale, 1 / scale))
    return brush


@cache
def sheen_brush(look: str) -> QBrush | None:
    """Light across a curved surface, stretched over whatever shape it fills."""
    strength = TEXTURES[look].sheen
    if not strength:
        return None
    gradient = QLinearGradient(0, 0, 1, 0.2)
    gradient.setCoordinateMode(QGradient.CoordinateMode.ObjectMode)
    for stop, white, alpha in (
        (0, 0, 0.2),
        (0.2, 1, 0.2),
        (0.36, 1, 1),
        (0.52, 1, 0.1),
        (0.62, 0, 0.1),
        (1, 0, 0.4),
    ):
        gradient.setColorAt(stop, QColor.fromRgbF(white, white, white, alpha * strength))
    return QBrush(gradient)
