"""Tables on paper."""

import heapq
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from armoury.paint.strips import Strip, heading_strip, line_strips, rule, stacked
from armoury.paint.type import INK, PARCHMENT, SMALLEST_PT, Type, TypeStyle, aside, face
from armoury.report.records import TICKED, Table

_GUTTER = 6.0
_INSET = 4.0
_BOX, _BOX_STEP = 7.0, 10.0
_MEASURED = 40
_SHORT = 10
_MOST_LINES = 30
"""A taller row may run over a page break."""
_NOTE_LINES_KEPT = 3


class _Grid(NamedTuple):
    """What all the rows of a table share."""

    widths: list[float]
    align: str
    padding: float


def table_strips(table: Table, width: float, padding: float = 1.2) -> Iterator[Strip]:
    room = width - _spacing(table)
    if table.shares:
        size_pt, widths = SMALLEST_PT, [room * one / sum(table.shares) for one in table.shares]
    else:
        size_pt = 9 if sum(_wanted_widths(table, 9)) <= room else SMALLEST_PT
        widths = table.fitted(_wanted_widths(table, size_pt), room)
    plain, bold = face(size_pt), face(size_pt, TypeStyle.BOLD)
    if len(table.rows) <= _SHORT:
        padding += 1.2
    grid = _Grid(widths, table.align, padding)
    words = grid._replace(align=table.align.replace("b", "c").replace("w", "c"))
    header = _ruled(_row(_wrapped(table.columns, grid, bold), words, bold), width)
    header = header._replace(keep_with_next=True)
    yield heading_strip(table.title, width)
    yield header
    if table.title:
        header = stacked([heading_strip(f"{table.title} (continued)", width), header])
    note = list(line_strips(table.note, aside(), width))
    for index, cells in enumerate(table.rows, 1):
        last, shaded = index == len(table.rows), index % 2 == 0
        lines = _wrapped(cells, grid, plain)
        while max(map(len, lines)) > _MOST_LINES:
            part = _row([cell[:_MOST_LINES] for cell in lines], grid, plain, shaded)
            yield part._replace(header=header)
            lines = [cell[_MOST_LINES:] for cell in lines]
        row = _row(lines, grid, plain, shaded)
        # A short table is not split at all.
        short = index < len(table.rows) <= _SHORT and row.height < 3 * plain.height
        if last:
            row = _ruled(row, width)
        yield row._replace(
            header=header, keep_with_next=short or (last and bool(table.total or note))
        )
    if table.total:
        total = _row(_wrapped(table.total, grid, bold), words, bold)
        yield total._replace(header=header, keep_with_next=bool(note))
    for count, line in enumerate(note, 1):
        yield line._replace(keep_with_next=count < min(len(note), _NOTE_LINES_KEPT))


def unwrapped_width(table: Table) -> float:
    """The least width in which every cell is one line."""
    return sum(_wanted_widths(table, SMALLEST_PT)) + _spacing(table)


def _spacing(table: Table) -> float:
    return 2 * _INSET + _GUTTER * (len(table.align) - 1)


def _wanted_widths(table: Table, size_pt: int) -> list[float]:
    plain, bold = face(size_pt), face(size_pt, TypeStyle.BOLD)
    wanted = []
    for column, side in enumerate(table.align):
        longest = heapq.nlargest(_MEASURED, {row[column] for row in table.rows}, key=len)
        cells = [len(cell) * _BOX_STEP if side == "b" else plain.width(cell) for cell in longest]
        strong = [row[column] for row in (table.columns, table.total) if row]
        wanted.append(max([*cells, *map(bold.width, strong)]) + 1)
    return wanted


def _wrapped(cells: Sequence[str], grid: _Grid, style: Type) -> list[list[str]]:
    return [style.wrap(cell, width) for cell, width in zip(cells, grid.widths, strict=True)]


def _row(wrapped: list[list[str]], grid: _Grid, style: Type, shaded: bool = False) -> Strip:
    height = max(map(len, wrapped)) * style.height + 2 * grid.padding

    def draw(painter: QPainter) -> None:
        if shaded:
            whole = sum(grid.widths) + _GUTTER * (len(wrapped) - 1) + 2 * _INSET
            painter.fillRect(QRectF(0, 0, whole, height), QColor(PARCHMENT))
        left = _INSET
        for lines, width, side in zip(wrapped, grid.widths, grid.align, strict=True):
            if side == "b":
                _draw_boxes(painter, "".join(lines), left + width / 2, (height - _BOX) / 2)
            elif side == "w":
                _draw_blank(painter, QRectF(left, 1.5, width, height - 3))
                style.draw(painter, left + width / 2, grid.padding, *lines, align="c")
            else:
                x = left + {"l": 0, "c": width / 2, "r": width}[side]
                style.draw(painter, x, grid.padding, *lines, align=side)
            left += width + _GUTTER

    return Strip(height, draw)


def _ruled(row: Strip, width: float) -> Strip:
    def draw(painter: QPainter) -> None:
        row.draw(painter)
        rule(painter, 0, width, row.height - 0.3, INK, 0.6)

    return Strip(row.height, draw)


def _draw_blank(painter: QPainter, box: QRectF) -> None:
    painter.setPen(QPen(QColor(INK), 0.5))
    painter.fillRect(box, Qt.GlobalColor.white)
    painter.drawRect(box)


def _draw_boxes(painter: QPainter, boxes: str, middle: float, top: float) -> None:
    """Drawn, because a book face has no such letters."""
    painter.setPen(QPen(QColor(INK), 0.5))
    for index, mark in enumerate(boxes):
        left = middle + (index - (len(boxes) - 1) / 2) * _BOX_STEP - _BOX / 2
        box = QRectF(left, top, _BOX, _BOX)
        painter.fillRect(box, Qt.GlobalColor.white)
        painter.drawRect(box)
        if mark == TICKED:
            painter.drawLine(QLineF(box.topLeft(), box.bottomRight()))
            painter.drawLine(QLineF(box.topRight(), box.bottomLeft()))
