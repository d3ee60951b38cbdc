"""Loading a rule book from resources/rules."""

import tomllib
from decimal import Decimal
from functools import cache, reduce

import msgspec

from armoury.bundled import bundled
from armoury.errors import unknown
from armoury.rulebook.body_tables import HUMAN
from armoury.rulebook.overlay import Tables, merged
from armoury.rulebook.rules import Rules

BOOKS = ("hm1", "hm3")
_SHARED = ("harnmaster", "weather", "adnd", "troops", "workshop", "words")


@cache
def _read(name: str) -> Tables:
    text = bundled("rules", f"{name}.toml").read_text(encoding="utf-8")
    return tomllib.loads(text, parse_float=Decimal)


@cache
def book_tables(book: str) -> Tables:
    if book not in BOOKS:
        raise unknown("rule book", book, BOOKS)
    bodies = sorted(path.stem for path in bundled("rules", "bodies").glob("*.toml"))
    # The human leads every list of bodies.
    bodies.sort(key=lambda body: body != HUMAN)
    return reduce(merged, map(_read, (*_SHARED, *(f"bodies/{body}" for body in bodies), book)))


@cache
def load_rules(book: str = "hm1") -> Rules:
    """The rule book `hm1` or `hm3`, to pass to the functions that need one."""
    return msgspec.convert(book_tables(book.lower()), Rules, str_keys=True)
