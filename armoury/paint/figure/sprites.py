"""Each section is painted once at a size, and a figure is a stack of those images."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from armoury.paint.figure.panels import draw_panel, draw_shadow, panels_of
from armoury.paint.figure.stuffs import paintbox
from armoury.paint.figure.surface import clear_image, weaving
from armoury.paint.figure.tailor import Section, Sewn, tailored
from armoury.paint.figure.zones import Lineup
from armoury.report.dress import Dress

Mode = QPainter.CompositionMode
_MOST_PIXELS = 2_500_000
_FADED = 60


class _Sprite(NamedTuple):
    corner: QPoint
    shadow: QImage
    image: QImage


class _Store:
    """Bounded by pixels, since one sprite for paper is as large as a hundred for a thumbnail."""

    def __init__(self) -> None:
        self._sprites: OrderedDict[tuple[Section, float], _Sprite] = OrderedDict()
        self._pixels = 0

    def has(self, section: Section, scale: float) -> bool:
        return (section, scale) in self._sprites

    def sprite(self, section: Section, scale: float) -> _Sprite:
        key = section, scale
        if key not in self._sprites:
            self._sprites[key] = made = _painted(section, scale)
            self._pixels += made.image.width() * made.image.height()
        self._sprites.move_to_end(key)
        while self._pixels > _MOST_PIXELS and len(self._sprites) > 1:
            _, oldest = self._sprites.popitem(last=False)
            self._pixels -= oldest.image.width() * oldest.image.height()
        return self._sprites[key]


_STORE = _Store()


def bounds_of(sections: Iterable[Section]) -> QRectF:
    box = QRectF()
    for section in sections:
        for panel in panels_of(section):
            box |= panel.bounds()
    return box


def _pixels_of(section: Section, scale: float) -> QRect:
    """With room for its ink and its shadow."""
    box = bounds_of([section]).adjusted(-4, -4, 7, 13)
    return QTransform.fromScale(scale, scale).mapRect(box).toAlignedRect()


def _painted(section: Section, scale: float) -> _Sprite:
    pixels = _pixels_of(section, scale)
    shadow, image = (clear_image(pixels.width(), pixels.height()) for _ in range(2))
    with QPainter(shadow) as shader, QPainter(image) as painter:
        for one in (shader, painter):
            one.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            one.translate(-pixels.topLeft())
            one.scale(scale, scale)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for index, panel in enumerate(panels_of(section)):
            draw_shadow(shader, panel)
            if index:
                painter.setCompositionMode(Mode.CompositionMode_SourceAtop)
                draw_shadow(painter, panel)
                painter.setCompositionMode(Mode.CompositionMode_SourceOver)
            draw_panel(painter, panel)
    return _Sprite(pixels.topLeft(), shadow, image)


def garments_in(sewn: Iterable[Sewn], layer: int | None = None) -> list[Sewn]:
    """Those of one layer or of all, with whatever of the body lies over them, such as a saddle."""
    shown: list[Sewn] = []
    for one in sewn:
        is_wanted = one.layer is not None and one.depth and layer in (None, one.layer)
        if is_wanted or (shown and one.layer is None):
            shown.append(one)
    return shown


def stamp(
    painter: QPainter, sewn: Iterable[Sewn], scale: float, origin: QPoint, *, again: bool = False
) -> None:
    """A shadow falls only on what is already there, as does a body that is stamped `again`."""
    for one in sewn:
        corner, shadow, image = _STORE.sprite(one.section, scale)
        painter.setCompositionMode(Mode.CompositionMode_SourceAtop)
        if not again or one.layer is not None:
            painter.drawImage(origin + corner, shadow)
            painter.setCompositionMode(Mode.CompositionMode_SourceOver)
        painter.drawImage(origin + corner, image)


def stamping(
    image: QImage, sewn: Iterable[Sewn], scale: float, origin: QPoint, *, again: bool = False
) -> Iterator[None]:
    """`stamp`, with pauses so that a window can stay awake. What is out of sight is skipped."""
    for one in sewn:
        yield
        if not _STORE.has(one.section, scale):
            if not image.rect().intersects(_pixels_of(one.section, scale).translated(origin)):
                continue
            for panel in panels_of(one.section):
                if weave := panel.stuff.weave:
                    box = panel.path.boundingRect()
                    yield from weaving(weave, panel.colour, panel.tube, box, scale)
        with QPainter(image) as painter:
            stamp(painter, [one], scale, origin, again=again)


def fade(painter: QPainter, image: QImage, alpha: int) -> None:
    painter.setCompositionMode(Mode.CompositionMode_DestinationIn)
    painter.fillRect(image.rect(), QColor(0, 0, 0, alpha))


def add_rim(image: QImage, width: int) -> None:
    """A pale line round everything, without which the ink is lost on a dark ground."""
    rim = image.copy()
    with QPainter(rim) as painter:
        painter.setCompositionMode(Mode.CompositionMode_SourceIn)
        painter.fillRect(rim.rect(), QColor(paintbox().rim))
    with QPainter(image) as painter:
        painter.setCompositionMode(Mode.CompositionMode_DestinationOver)
        for x, y in ((width, 0), (-width, 0), (0, width), (0, -width)):
            painter.drawImage(x, y, rim)


class Portrait(NamedTuple):
    """`scale` is in pixels to the drawing's unit. All but a `picked_out` layer fades."""

    dress: Dress
    lineup: Lineup
    scale: float
    on_dark: bool = False
    picked_out: int | None = None

    def steps(self) -> Iterator[QImage | None]:
        """Pauses after each section, so that a window can stay awake, and ends with the image."""
        size = (self.lineup.box.size() * self.scale).toSize()
        image = clear_image(size.width(), size.height())
        views = []
        for pose, corner in self.lineup.placed():
            yield None
            sewn, origin = tailored(self.dress, pose), (corner * self.scale).toPoint()
            views.append((sewn, origin))
            yield from stamping(image, sewn, self.scale, origin)
        if self.on_dark:
            add_rim(image, max(1, round(self.scale)))
        if self.picked_out is not None:
            with QPainter(image) as painter:
                fade(painter, image, _FADED)
                for sewn, origin in views:
                    picked = garments_in(sewn, self.picked_out)
                    stamp(painter, picked, self.scale, origin, again=True)
        yield image

    def image(self) -> QImage:
        return next(step for step in self.steps() if step is not None)
