"""The rule book's tables and columns, as read from their types."""

from decimal import Decimal
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

import msgspec

from armoury.errors import ArmouryError, listed, quoted
from armoury.exact import check_range, parse_number, parse_whole, plain
from armoury.rulebook.rules import Rules
from armoury.rulebook.schema import Field

_MAX_TEXT = 60


class RuleColumn(NamedTuple):
    key: str
    cell: Field
    kind: Any
    default: Any

    @property
    def item_kind(self) -> Any:
        """The type of a single value, whether the column holds one, several or maybe none."""
        wrapped = get_origin(self.kind) in (tuple, UnionType)
        return get_args(self.kind)[0] if wrapped else self.kind

    @property
    def choices(self) -> tuple[str, ...]:
        if self.kind is bool:
            return ("yes", "no")
        return get_args(self.kind) if get_origin(self.kind) is Literal else ()

    def check(self, value: Any) -> None:
        try:
            typed = msgspec.convert(value, self.kind)
        except msgspec.ValidationError as error:
            raise ArmouryError(f"{quoted(cell_text(value))} is not {self._wanted()}.") from error
        for item in typed if isinstance(typed, tuple) else (typed,):
            if type(item) in (int, Decimal):
                if isinstance(value, str):
                    raise ArmouryError(f"Write the number {quoted(value)} without quotation marks.")
                check_range("The figure", item, _exact(self.cell.low), _exact(self.cell.high))
            elif isinstance(item, str) and not 0 < len(item) <= _MAX_TEXT:
                raise ArmouryError(f"Text here has from 1 to {_MAX_TEXT} characters.")

    def parse(self, text: str) -> Any:
        """Reads a value as `cell_text` writes it."""
        if self.kind is bool:
            return text == "yes"
        if get_origin(self.kind) is tuple:
            words = text.replace(";", ",").split(",")
            return [self._parse_item(word.strip().lower()) for word in words if word.strip()]
        return self._parse_item(text.strip())

    def _parse_item(self, text: str) -> Any:
        if self.item_kind is Decimal:
            return parse_number(text, point_is_decimal=True)
        return parse_whole(text) if self.item_kind is int else text

    def _wanted(self) -> str:
        if self.kind is bool:
            return "true or false"
        if self.choices:
            return f"one of {listed(self.choices, 'or')}"
        noun = {Decimal: "number", int: "whole number"}.get(self.item_kind, "word")
        if get_origin(self.kind) is not tuple:
            return f"a {noun}"
        members = get_args(self.kind)
        return f"a list of {noun}s" if ... in members else f"a list of {len(members)} {noun}s"


class TableShape(NamedTuple):
    """A table's columns. Without `has_rows`, it is one list of single figures."""

    key: str
    title: str
    adds: str
    has_rows: bool
    columns: dict[str, RuleColumn]


@cache
def table_shapes() -> dict[str, TableShape]:
    shapes = {}
    for key, hint in get_type_hints(Rules, include_extras=True).items():
        if get_origin(hint) is Annotated:
            kind, heading = get_args(hint)
            has_rows = get_origin(kind) is dict
            if get_origin(kind) is UnionType:
                kind = get_args(kind)[0]
            columns = _columns(get_args(kind)[1] if has_rows else kind)
            shapes[key] = TableShape(key, heading.title, heading.adds, has_rows, columns)
    return shapes


def _columns(row: type[msgspec.Struct]) -> dict[str, RuleColumn]:
    columns = {}
    for field in msgspec.structs.fields(row):
        kind, cell = get_args(field.type)
        columns[field.name] = RuleColumn(
            field.name, cell, kind, None if field.required else field.default
        )
    return columns


def _exact(bound: float) -> Decimal:
    return Decimal(str(bound))


def cell_text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ", ".join(str(item) for item in value)
    if isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < 20:
        return plain(value)
    return "" if value is None else str(value)
