"""Applying a GM's house rules to a book."""

import re
from collections.abc import Iterable
from typing import Any

import msgspec

from armoury.errors import ArmouryError, at, check_known, quoted, unknown
from armoury.rulebook.carrying import CarriedRow
from armoury.rulebook.consistency import check_consistency
from armoury.rulebook.describe import TableShape, table_shapes
from armoury.rulebook.load import BOOKS, book_tables, load_rules, material_row
from armoury.rulebook.overlay import Tables, differences, merged, with_value
from armoury.rulebook.own_rows import bare_name, book_under, needed_keys
from armoury.rulebook.rules import Rules

MAX_ROWS = 200
_ROW_NAME = re.compile(r"(?=.{1,40}$)[^\W_]+([-'][^\W_]+)*")


def house_rules(book: str, house: Tables) -> Rules:
    """Refuses, by name, any figure that would leave the rules unusable."""
    if not house:
        book_tables(book)
        return load_rules(book)
    check_shape(book, house)
    tables = completed(book, house) | {"changed": list(differences(book_under(book, house), house))}
    rules = msgspec.convert(tables, Rules, str_keys=True)
    check_consistency(rules)
    return msgspec.structs.replace(rules, book=load_rules(book))


def row_key(name: str) -> str:
    return "-".join(name.lower().split())


def completed(book: str, house: Tables) -> Tables:
    """The book under the house rules. A new material borrows what it lacks from its `like`."""
    under = book_under(book, house)
    materials = under["materials"]
    borrowed = {
        name: _borrowed(row, book)
        for name, row in sorted(house.get("materials", {}).items())
        if name not in materials
    }
    return merged(merged(under, {"materials": borrowed}), house)


def _borrowed(row: Tables, book: str) -> Tables:
    """A material with a weight of its own has that weight on the head too."""
    like: Tables = material_row(row["like"], book) | {"stock": []}
    if "weight_lb" in row:
        like.pop("head_weight_lb", None)
    return like


def check_shape(book: str, house: Tables) -> None:
    """Every key is known, and every value is of its column's kind and within its range."""
    under = book_under(book, house)
    for key, table in house.items():
        if key not in table_shapes():
            raise unknown("table", key, table_shapes())
        if key not in under:
            raise ArmouryError(f"{under['title']} has no table {key}.")
        shape, known = table_shapes()[key], under[key]
        _check_table(key, table)
        if not shape.has_rows:
            _check_row(key, table, shape, known)
            continue
        for name, row in table.items():
            _check_table(f"{key}.{name}", row)
            _check_row(f"{key}.{name}", row, shape, known.get(name, {}))
            if name not in known:
                with at(key):
                    _check_new_row(name, row, shape, known | table)


def check_carried(carried: Iterable[CarriedRow]) -> None:
    for one in carried:
        check_known("rule book", one.book, BOOKS)
        check_known("table", one.table, table_shapes())
        if one.own:
            check_shape(one.book, with_value({}, one.place.path, one.own))


def _check_table(place: str, value: Any) -> None:
    if not isinstance(value, dict):
        raise ArmouryError(f"{place} must be a table of keys and values.")
    if len(value) > MAX_ROWS:
        raise ArmouryError(f"{place} has more than {MAX_ROWS} entries.")


def _check_row(place: str, row: Tables, shape: TableShape, in_book: Tables) -> None:
    for key, value in row.items():
        with at(f"{place}.{key}"[:100]):
            if key not in shape.columns:
                raise unknown("key", key, shape.columns)
            if value is None:
                raise ArmouryError("It has no value. Leave the key out to keep the book's.")
            if shape.columns[key].cell.fixed and value != in_book.get(key):
                raise ArmouryError("The figure is drawn with these, so they can't change.")
            shape.columns[key].check(value)


def _check_new_row(name: str, row: Tables, shape: TableShape, rows: Tables) -> None:
    others = [other for other in rows if other != name]
    if not shape.adds:
        raise unknown("row", name, others)
    if not _ROW_NAME.fullmatch(name) or name != row_key(name):
        raise ArmouryError(
            f"{quoted(name)} can't be a name. Use up to 40 small letters, digits and hyphens."
        )
    for other in others:
        if bare_name(other) == bare_name(name):
            raise ArmouryError(f"{quoted(name)} is too like {other}. Use that name, or another.")
    for key in needed_keys(shape):
        if key not in row:
            hint = (
                ', such as like = "mail", to take its other figures from' if key == "like" else ""
            )
            raise ArmouryError(
                f"{quoted(name)} is not in the book, and a new {shape.adds} "
                f"needs the key {key}{hint}."
            )
