"""Tables on paper."""

import heapq
from collections.abc import Iterator, Sequence

from PySide6.QtGui import QPainter

from armoury.paint.strips import Strip, heading_strip, rule
from armoury.paint.type import INK, RULE, Type, face
from armoury.report.sheet import Table

_GUTTER = 9.0
_PADDING = 2.5
_MEASURED = 40


def table_strips(table: Table, width: float) -> Iterator[Strip]:
    size_pt = 9 if len(table.columns) in range(4, 7) else 8
    plain, bold = face(size_pt), face(size_pt, bold=True)
    widths = _column_widths(table, plain, bold, width - _GUTTER * (len(table.align) - 1))
    header = _row(table.columns, widths, table.align, bold, INK)._replace(keep_with_next=True)
    yield heading_strip(table.title, width)
    yield header
    for index, cells in enumerate(table.rows, 1):
        before_total = bool(table.total) and index == len(table.rows)
        row = _row(cells, widths, table.align, plain, INK if before_total else RULE)
        yield row._replace(header=header, keep_with_next=before_total)
    if table.total:
        yield _row(table.total, widths, table.align, bold, RULE)._replace(header=header)


def _column_widths(table: Table, plain: Type, bold: Type, room: float) -> list[float]:
    wanted = []
    for column in range(len(table.align)):
        longest = heapq.nlargest(_MEASURED, {row[column] for row in table.rows}, key=len)
        strong = [row[column] for row in (table.columns, table.total) if row]
        wanted.append(max([*map(plain.width, longest), *map(bold.width, strong)]) + 1)
    return table.fitted(wanted, room)


def _row(cells: Sequence[str], widths: list[float], align: str, style: Type, line: str) -> Strip:
    wrapped = [style.wrap(cell, width) for cell, width in zip(cells, widths, strict=True)]
    height = max(map(len, wrapped)) * style.height + 2 * _PADDING

    def draw(painter: QPainter) -> None:
        left = 0.0
        for lines, width, side in zip(wrapped, widths, align, strict=True):
            style.draw(painter, left + width if side == "r" else left, _PADDING, *lines, align=side)
            left += width + _GUTTER
        rule(painter, 0, left - _GUTTER, height - 0.5, line)

    return Strip(height, draw)
