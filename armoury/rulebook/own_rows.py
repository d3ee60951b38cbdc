"""Telling a row that house rules define from a change to one of the book's.

A campaign's own "brigandine" must stay its own when a later book has a brigandine too.
"""

import re

from armoury.rulebook.describe import TableShape, table_shapes
from armoury.rulebook.load import book_tables
from armoury.rulebook.overlay import Tables

# The rows of the first release, which no house rules can ever have defined. Never add to these.
_FIRST_ROWS = {
    "materials": "cloth leather quilt kurbul ring scale mail plate",
    "patterns": """cap halfhelm hood cowl three-quarter-helm great-helm vest surcoat tunic byrnie
        gambeson hauberk robe leggings mittens gauntlets shoes calf-boots knee-boots breastplate
        backplate ailettes rerebraces coudes vambraces kneecops greaves""",
    "terrains": "temperate tropical desert arctic vacuum",
    "presets": "blizzard hard-frost raw-morning mild-day hot-noon desert-noon",
    "shields": "buckler small large",
    "weapons": """any-one-handed-weapon awl-pike bardiche bec-de-corbin bill-guisarme blowgun
        bo-stick chijiriki composite-bow fauchard fauchard-fork glaive glaive-guisarme guisarme
        guisarme-voulge halberd heavy-crossbow hook-fauchard kusari-gama light-crossbow long-bow
        lucerne-hammer man-catcher maul military-fork naginata partisan quarterstaff ranseur
        short-bow sode-garami spear spetum staff-sling tetsubo three-piece-rod trident
        two-handed-sword voulge""",
}


def bare_name(name: str) -> str:
    """Names that agree in this can't be told apart when people type them."""
    return re.sub("[-']", "", name)


def needed_keys(shape: TableShape) -> list[str]:
    """What a new row must have. A material can borrow all else from the one that it is `like`."""
    required = [key for key, column in shape.columns.items() if column.default is None]
    return ["like"] if "like" in required else required


def defines(table: str, name: str, row: object) -> bool:
    """Whether a row of house rules stands by itself, whatever the book has under its name."""
    shape = table_shapes()[table]
    first = {bare_name(first) for first in _FIRST_ROWS.get(table, "").split()}
    if not shape.adds or bare_name(name) in first:
        return False
    return isinstance(row, dict) and all(key in row for key in needed_keys(shape))


def book_under(book: str, house: Tables) -> Tables:
    """The book's tables, less the rows whose names the house rules define."""
    tables = dict(book_tables(book))
    for table, rows in house.items():
        if table in table_shapes() and table in tables and isinstance(rows, dict):
            own = {bare_name(name) for name, row in rows.items() if defines(table, name, row)}
            tables[table] = {k: row for k, row in tables[table].items() if bare_name(k) not in own}
    # The book can't stock a pattern that has gone.
    if gone := book_tables(book)["patterns"].keys() - tables["patterns"].keys():
        tables["materials"] = {
            name: row | {"stock": [one for one in row.get("stock", ()) if one not in gone]}
            for name, row in tables["materials"].items()
        }
    return tables
