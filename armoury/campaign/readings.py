"""Changing what was assumed about a row."""

from msgspec.structs import replace

from armoury.errors import ArmouryError
from armoury.loot.model import Assumption, Find, Goods, Hoard, Row, Unread
from armoury.loot.reading import RowReader
from armoury.loot.sizing import with_rows
from armoury.rulebook.rules import Rules


def read_otherwise(
    hoard: Hoard, number: int, assumption: Assumption, line: str, reader: RowReader, rules: Rules
) -> Hoard:
    """`line` replaces the assumption, in every row that came of the same words."""
    run, new = _run(hoard, number, assumption), reader.read_line(line)
    for row in new:
        if isinstance(row, Unread):
            raise ArmouryError(reader.why_unread(row)[0])
    if isinstance(goods := hoard.rows[number], Goods):
        new = [
            replace(row, weight_lb=goods.weight_lb) if isinstance(row, Goods) else row
            for row in new
        ]
    old = [row for row in hoard.rows[run] if isinstance(row, Find)]
    if len(new) == 1 and isinstance(new[0], Find) and _only_restyles(old, new[0]):
        new = [_restyled(find, new[0], assumption, reader) for find in old]
    return with_rows(
        hoard, (*hoard.rows[: run.start], *new, *hoard.rows[run.stop :]), reader.library, rules
    )


def mended(row: Unread, reader: RowReader) -> list[Row]:
    """What the row's cells say now, or the row itself."""
    return reader.read_row(row)


def in_condition(find: Find, condition: str, reader: RowReader) -> Find:
    """What was assumed about its condition no longer holds."""

    def about_condition(assumption: Assumption) -> bool:
        return any(
            isinstance(row, Find)
            and row.copy.design == find.copy.design
            and row.copy.condition != find.copy.condition
            for line in assumption.others
            for row in reader.read_line(line)
        )

    if condition == find.copy.condition:
        return find
    assumed = tuple(one for one in find.assumed if not about_condition(one))
    return replace(find, copy=replace(find.copy, condition=condition), assumed=assumed)


def _run(hoard: Hoard, number: int, assumption: Assumption) -> slice:
    def shares(place: int) -> bool:
        row = hoard.rows[place]
        return isinstance(row, Find) and assumption in row.assumed

    start, stop = number, number + 1
    while start > 0 and shares(start - 1):
        start -= 1
    while stop < len(hoard.rows) and shares(stop):
        stop += 1
    return slice(start, stop)


def _only_restyles(old: list[Find], new: Find) -> bool:
    """Whether these are like pieces that stay as many, and so keep their sizes."""
    if len({find.copy.design for find in old}) > 1:
        return False
    first = old[0].copy
    changes = (first.design, first.condition) != (new.copy.design, new.copy.condition)
    return changes or new.quantity == sum(find.quantity for find in old)


def _restyled(find: Find, new: Find, answered: Assumption, reader: RowReader) -> Find:
    """What the GM has changed since the line was read stays."""
    if new.copy.design != find.copy.design:
        new = in_condition(new, find.copy.condition, reader)
    else:
        still = [one for one in find.assumed if one != answered]
        new = replace(new, assumed=tuple(still) or new.assumed)
    copy = replace(
        find.copy,
        design=new.copy.design,
        name=new.copy.name,
        condition=new.copy.condition,
        quality=new.copy.quality if find.copy.quality is None else find.copy.quality,
        holes=new.copy.holes,
        looks=new.copy.looks,
    )
    return replace(find, copy=copy, assumed=new.assumed, note=new.note)
