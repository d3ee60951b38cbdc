"""Finding a list's header, and the rows under it."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from armoury.craft.names import squashed
from armoury.errors import ArmouryError, listed, quoted
from armoury.files.formulas import restored
from armoury.loot.model import Unread, check_row_count
from armoury.loot.reading import SURPLUS

Line = tuple[int, Sequence[str]]
"""A row that isn't empty, with its number as a spreadsheet shows it."""

TITLE_LINES = 50
_SYNONYMS = {
    "item": "item items piece pieces armour armor itemname armourpiece armorpiece",
    "material": "material materials",
    "cover": "cover covers coverage pattern",
    "name": "name",
    "size": "size sz",
    "quantity": "quantity qty count number amount",
    "condition": "condition cond state",
    "quality": "quality qual",
    "lighter": "lighter lighterpct",
    "thicker": "thicker thickerpct",
    "straps": "strapscut cutstraps",
}
_COLUMN_OF = {word: key for key, words in _SYNONYMS.items() for word in words.split()}
_TOTALS = {"total", "totals", "grandtotal", "sum"}
_UNHEADED = "A column with no heading was ignored."
NO_HEADER = (
    "It has no header row. The list needs a column headed item, or two headed material and cover."
)


class Listed(NamedTuple):
    """Each row is still as it was typed."""

    rows: list[Unread]
    notices: list[str]


def _keys(cells: Sequence[str]) -> list[str]:
    keys = [_COLUMN_OF.get(squashed(cell[:60]), "") for cell in cells]
    if "item" not in keys and not {"material", "cover"} <= set(keys):
        keys = ["item" if key == "name" else key for key in keys]
    return keys


def header_score(cells: Sequence[str]) -> int:
    """How many columns the row names, or 0 if it can't be the header."""
    keys = set(_keys(cells)) - {""}
    return len(keys) if "item" in keys or {"material", "cover"} <= keys else 0


def best_score(lines: Iterable[Line]) -> int:
    return max((header_score(cells) for _, cells in islice(lines, TITLE_LINES)), default=0)


def under_header(lines: list[Line]) -> Listed:
    """The header is the row that names most columns, so a title such as "Armour" is passed over."""
    score = best_score(lines)
    if not score:
        raise ArmouryError(NO_HEADER if lines else "The list is empty.")
    at = next(index for index, (_, cells) in enumerate(lines) if header_score(cells) == score)
    header = lines[at][1]
    keys, result = _keys(header), Listed([], [])
    check_row_count(len(lines) - at - 1)
    for key in filter(None, keys):
        if keys.count(key) > 1:
            both = listed(quoted(cell) for cell, k in zip(header, keys, strict=True) if k == key)
            raise ArmouryError(f"The columns {both} both give the {key}. Keep one.")
    if at:
        numbers = listed(str(number) for number, _ in lines[:at])
        result.notices.append(f"Taken as a title, above the header: row {numbers}.")
    if ignored := [
        quoted(cell) for cell, key in zip(header, keys, strict=True) if cell and not key
    ]:
        result.notices.append(f"Columns that were ignored: {listed(ignored[:30])}.")
    for number, cells in lines[at + 1 :]:
        row = {key: restored(cell) for key, cell in zip(keys, cells, strict=False) if key and cell}
        first = squashed(next(filter(None, cells))[:60])
        if first in _TOTALS or (first in _COLUMN_OF and header_score(cells) >= score):
            result.notices.append(f"Row {number} is a total or a header, and was passed over.")
            continue
        stray = [c for n, c in enumerate(cells) if c and (n >= len(header) or not header[n])]
        if stray and any(cells[len(header) :]):
            row[SURPLUS] = ", ".join(stray)[:200]
        elif stray and _UNHEADED not in result.notices:
            result.notices.append(_UNHEADED)
        result.rows.append(Unread(number, row))
    if not result.rows:
        raise ArmouryError("The list has a header, and no rows under it.")
    return result
