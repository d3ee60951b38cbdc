"""Excel workbooks."""

import io
import re
import warnings
import zipfile
from typing import Any

import openpyxl

from armoury.errors import ArmouryError, listed, quoted
from armoury.files.disk import MEGABYTE
from armoury.files.lists.header import TITLE_LINES, Line, best_score
from armoury.loot.model import check_row_count
from armoury.progress import Progress

UNPACKED_LIMIT_MB = 100
_MOST_CELLS = 20_000_000
_FILLED_ROW = re.compile(
    rb"</(?:\w+:)?(?:v|is)></(?:\w+:)?c>(?:<(?:\w+:)?c [^>]*/>)*</(?:\w+:)?row>"
)
_NO_RESULT = re.compile(
    rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(<v ?/>|<v></v>)?</c>'
)


def workbook_lines(data: bytes, progress: Progress) -> tuple[list[Line], list[str]]:
    """The sheet that has a header, and a notice of any others."""
    try:
        _check_archive(data)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = {sheet.title: _lines(sheet, progress) for sheet in book.worksheets}
    except ArmouryError:
        raise
    except Exception as error:
        # A damaged workbook can fail anywhere in zipfile, the XML parser or openpyxl.
        raise ArmouryError("This workbook is damaged, or is not xlsx. Save it again.") from error
    filled = [name for name, lines in sheets.items() if lines]
    lists = [name for name in filled if best_score(sheets[name])] or filled
    if not lists:
        return [], []
    others = [quoted(name) for name in filled if name != lists[0]]
    notice = f"Only the sheet {quoted(lists[0])} was read, and not "
    return sheets[lists[0]], [f"{notice}{listed(others[:20], 'or')}."] if others else []


def _check_archive(data: bytes) -> None:
    """Before any parsing, so that a small file that unpacks to a huge one is refused at once."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > UNPACKED_LIMIT_MB * MEGABYTE:
            raise ArmouryError(f"It unpacks to more than the limit of {UNPACKED_LIMIT_MB} MB.")
        for member in archive.infolist():
            if "worksheets/" in member.filename:
                with archive.open(member) as file:
                    xml = file.read(member.file_size)
                check_row_count(len(_FILLED_ROW.findall(xml)) - TITLE_LINES)
                if formula := b"</f>" in xml and _NO_RESULT.search(xml):
                    raise ArmouryError(
                        f"The formula in {formula[1].decode()} has no saved result. "
                        "Open the workbook in a spreadsheet, and save it again."
                    )


def _lines(sheet: Any, progress: Progress) -> list[Line]:
    # The size that a sheet claims may be wrong, and rows past it would be dropped.
    sheet.reset_dimensions()
    lines: list[Line] = []
    visited = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        visited += len(row) + 10
        if visited > _MOST_CELLS:
            raise ArmouryError(f"A sheet spans more than the limit of {_MOST_CELLS:,} cells.")
        cells = [_text(cell) for cell in row]
        if any(cells):
            lines.append((number, cells))
            check_row_count(len(lines) - TITLE_LINES)
            if not len(lines) % 500:
                progress(number, 0)
    return lines


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, int | float) and "%" in (cell.number_format or ""):
        return f"{value * 100:.10g}%"
    return (
        "" if value is None else f"{value:.10g}" if isinstance(value, float) else str(value).strip()
    )
