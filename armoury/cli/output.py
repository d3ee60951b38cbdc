"""Delivering a subcommand's result."""

import sys
from collections.abc import Iterable
from pathlib import Path

from armoury.errors import ArmouryError
from armoury.report.data import Data, json_text
from armoury.report.sheet import Sheet, one_line
from armoury.report.text import terminal_text


def write_sheets(sheets: Iterable[Sheet], pdf: Path | None, paper: str) -> None:
    if pdf is None:
        return
    try:
        from armoury.paint.output import write_pdf_without_display
    except ImportError as error:
        raise ArmouryError(f"Writing a PDF needs Qt, which can't be loaded: {error}.") from error
    write_pdf_without_display(sheets, paper, pdf)


def show(data: Data, sheet: Sheet, as_json: bool) -> None:
    print(json_text(data) if as_json else terminal_text(sheet))


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"armoury: {one_line(warning)}", file=sys.stderr)
