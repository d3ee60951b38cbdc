"""Item cards, nine to a page, with marks to cut by."""

from collections.abc import Iterator, Sequence
from itertools import islice

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from armoury.paint.figure.picture import Thumbnail
from armoury.paint.plate import draw_square
from armoury.paint.strips import Strip, draw_at, draw_frame, rule, stacked
from armoury.paint.type import INK, PARCHMENT, RUBRIC, Type, TypeStyle, aside, face, fitting_face
from armoury.report.records import Card, Cards, Figure

_ACROSS, _DOWN = 3, 3
_MARK = 3.0
_BLEED = 4.0
_PADDING = 11.0
_PICTURE_PX = 320
_MOST_NOTE_LINES = 2


def card_strips(block: Cards, width: float, height: float) -> Iterator[Strip]:
    cards = iter(block.cards)
    while row := list(islice(cards, _ACROSS)):
        yield _row(row, width / _ACROSS, height // _DOWN)


def _row(cards: list[Card], width: float, height: float) -> Strip:
    """Every card has one size, so its text is set only when its page is drawn."""

    def draw(painter: QPainter) -> None:
        painter.save()
        painter.setPen(QPen(QColor(INK), 0.3))
        for x in (width * index for index in range(len(cards) + 1)):
            for y in (0, height):
                painter.drawLine(QLineF(x - _MARK, y, x + _MARK, y))
                painter.drawLine(QLineF(x, y - _MARK, x, y + _MARK))
        for card in cards:
            _draw_card(painter, card, width, height)
            painter.translate(width, 0)
        painter.restore()

    return Strip(height, draw)


def _draw_card(painter: QPainter, card: Card, width: float, height: float) -> None:
    """The picture takes all the room that the words leave."""
    inner = width - 2 * _PADDING
    head = stacked(
        [
            _centred(card.title, fitting_face(card.title, inner, 13, 10), inner, 2),
            _centred(card.subtitle, aside(), inner, 2),
        ]
    )
    foot = stacked(
        [
            *([_figures(card.figures, inner)] if card.figures else []),
            *(_centred(fact, face(8), inner, 4) for fact in card.facts),
            _centred(card.notes, aside(), inner, _MOST_NOTE_LINES),
        ]
    )
    top, bottom = _PADDING + head.height + 1, height - _PADDING - foot.height
    _draw_picture(painter, card, QRectF(_PADDING, top, inner, bottom - top - 3))
    draw_at(painter, head, _PADDING, _PADDING - 1)
    draw_at(painter, foot, _PADDING, bottom)
    draw_frame(painter, QRectF(_BLEED, _BLEED, width - 2 * _BLEED, height - 2 * _BLEED), gap=2)


def _draw_picture(painter: QPainter, card: Card, area: QRectF) -> None:
    """Like cards share one image, which a PDF then holds once. Goods have only their name."""
    painter.fillRect(area, QColor(PARCHMENT))
    if card.picture is not None:
        draw_square(painter, Thumbnail(card.picture, _PICTURE_PX), area)
        return
    name = _centred(card.title, face(20), area.width() - 2 * _PADDING, 5)
    draw_at(painter, name, area.left() + _PADDING, area.center().y() - name.height / 2)


def _centred(text: str, style: Type, width: float, most_lines: int) -> Strip:
    lines = style.clipped(text, width, most_lines)
    return Strip(
        len(lines) * style.height,
        lambda painter: style.draw(painter, width / 2, 0, *lines, align="c"),
    )


def _figures(figures: Sequence[Figure], width: float) -> Strip:
    small, large, each = face(8, TypeStyle.BOLD, RUBRIC), face(13), width / len(figures)
    height = small.height + large.height

    def draw(painter: QPainter) -> None:
        for index, figure in enumerate(figures):
            small.draw(painter, (index + 0.5) * each, 0, figure.label, align="c")
            large.draw(painter, (index + 0.5) * each, small.height - 1, figure.value, align="c")
        rule(painter, 0, width, height - 1)

    return Strip(height + 2, draw)
