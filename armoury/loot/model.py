"""A hoard. It keeps its seed and every roll, so that reopening never changes it."""

from collections.abc import Iterable
from decimal import Decimal

from msgspec.structs import replace

from armoury.craft.copy import Copy, Library, check_copy
from armoury.craft.piece import Saved, check_text
from armoury.errors import ArmouryError, at
from armoury.exact import check_range
from armoury.rulebook.rules import Rules

MAX_ROWS = 100_000
MAX_QUANTITY = 10_000
MAX_PIECES = 500_000
MAX_SEED = 10**15
MAX_SHARES = 999
MAX_OFFER_PCT = 1000
MIN_MARKUP_PCT, MAX_MARKUP_PCT = -90, 1000
MAX_GOODS_LB = 100_000
MAX_GOODS_D = 10**8
LOOSE = 0
"""The body of a find that was on none."""
TO_ROLL = 0
"""The size of a find on its way into a hoard, while its dice are still to be thrown."""


class Assumption(Saved, frozen=True):
    """What was taken for granted in reading a line. Each of `others` is a whole line instead."""

    text: str
    others: tuple[str, ...] = ()


BETWEEN_ASSUMPTIONS = " | "
"""Parts them in one cell of a list."""


class Find(Saved, frozen=True, tag="find", tag_field="kind"):
    """So many like pieces. `rolls` has each one's own d100, unless the size was typed.

    `note` has the words that were not priced. `body` counts from 1 into the hoard's `bodies`, and
    the pieces of one body share one d100. `size_shift` is added to a rolled size, for a small race.
    """

    copy: Copy
    quantity: int = 1
    rolls: tuple[int, ...] = ()
    locked: bool = False
    assumed: tuple[Assumption, ...] = ()
    note: str = ""
    body: int = LOOSE
    size_shift: int = 0

    @property
    def to_roll(self) -> bool:
        return self.copy.size == TO_ROLL

    def in_size(self, size: int, people: str = "") -> "Find":
        return replace(self, copy=replace(self.copy, size=size, people=people))


class Unread(Saved, frozen=True, tag="unread", tag_field="kind"):
    """A row of a list that could not be read. It is kept as typed until it is mended."""

    row: int
    cells: dict[str, str]


class Goods(Saved, frozen=True, tag="goods", tag_field="kind"):
    """Things that are not armour. The GM types the weight and the price, each for one of them.

    `coin` is never sold: it goes into the pot at its price.
    """

    name: str
    quantity: int = 1
    weight_lb: Decimal | None = None
    price_d: Decimal | None = None
    coin: bool = False
    assumed: tuple[Assumption, ...] = ()


Row = Find | Goods | Unread


Keeper = int | str
"""A wearer's number, or the name of one who has since been deleted."""


class Kept(Saved, frozen=True):
    """One piece, or one of the other goods, that was given out of a hoard, as it was then."""

    by: Keeper
    find: Find | Goods


class Hoard(Saved, frozen=True):
    """`throws` counts the uses of the dice. Without `shares`, each of the party has one.

    `offer_pct` is an offer that was haggled. A hoard with a `markup_pct` is a shop's stock.
    """

    name: str
    seed: int
    throws: int = 0
    roll_modifier: int = 0
    size_modifier: int = 0
    adnd_sizing: bool = False
    shares: int | None = None
    rows: tuple[Row, ...] = ()
    bodies: tuple[str, ...] = ()
    kept: tuple[Kept, ...] = ()
    offer_pct: Decimal | None = None
    markup_pct: int | None = None

    @property
    def finds(self) -> list[Find]:
        return [row for row in self.rows if isinstance(row, Find)]

    @property
    def kept_finds(self) -> list[Find]:
        return [one.find for one in self.kept if isinstance(one.find, Find)]

    @property
    def goods(self) -> list[Goods]:
        return [row for row in self.rows if isinstance(row, Goods)]

    @property
    def unread(self) -> list[Unread]:
        return [row for row in self.rows if isinstance(row, Unread)]


def body_of(row: Row) -> int:
    return row.body if isinstance(row, Find) else LOOSE


def unread_item(row: Unread) -> str:
    """All that names the piece, as one line that can be edited and read again."""
    cells = row.cells
    words = [cells.get(key, "") for key in ("material", "item", "cover")]
    words += [f"{cells[k].rstrip('% ')}% {k}" for k in ("lighter", "thicker") if cells.get(k)]
    if cells.get("holes"):
        words.append(f"holed at {cells['holes']}")
    return " ".join(filter(None, words))


def check_settings(hoard: Hoard) -> None:
    check_text(hoard.name)
    check_range("The seed", hoard.seed, -MAX_SEED, MAX_SEED)
    check_range("The modifier to the roll", hoard.roll_modifier, -100, 100)
    check_range("The modifier to the size", hoard.size_modifier, -9, 9)
    check_range("The number of shares", 1 if hoard.shares is None else hoard.shares, 1, MAX_SHARES)
    check_range("The offer in percent", hoard.offer_pct or 0, 0, MAX_OFFER_PCT)
    check_range("The markup in percent", hoard.markup_pct or 0, MIN_MARKUP_PCT, MAX_MARKUP_PCT)
    check_row_count(len(hoard.rows))


def check_row_count(count: int) -> None:
    if count > MAX_ROWS:
        raise ArmouryError(f"That is more than the limit of {MAX_ROWS:,} rows. Split the list.")


def check_piece_count(rows: Iterable[Row]) -> None:
    if sum(row.quantity for row in rows if isinstance(row, Find)) > MAX_PIECES:
        raise ArmouryError(f"A hoard can hold {MAX_PIECES:,} pieces at most. Split it.")


def check_find(find: Find, library: Library, rules: Rules) -> None:
    check_copy(find.copy, library, rules)
    check_range("The quantity", find.quantity, 1, MAX_QUANTITY)
    if len(find.rolls) not in (0, find.quantity):
        raise ArmouryError(
            f"Each of {find.quantity} pieces needs its own roll, and there are {len(find.rolls)}."
        )
    for roll in set(find.rolls):
        check_range("A d100 roll", roll, 1, 100)


def check_goods(goods: Goods) -> None:
    check_text(goods.name)
    check_range("The quantity", goods.quantity, 1, MAX_QUANTITY)
    check_range("The weight", goods.weight_lb or 0, 0, MAX_GOODS_LB)
    check_range("The price", goods.price_d or 0, 0, MAX_GOODS_D)


def check_hoard(hoard: Hoard, library: Library, rules: Rules) -> None:
    check_settings(hoard)
    for kept in hoard.kept:
        with at("A kept piece"):
            check_text(str(kept.by))
            if isinstance(kept.find, Goods):
                check_goods(kept.find)
            else:
                check_find(kept.find, library, rules)
            check_range("The body", body_of(kept.find), LOOSE, LOOSE)
    for name in hoard.bodies:
        check_text(name)
    for number, row in enumerate(hoard.rows, 1):
        with at(f"Row {number}"):
            if isinstance(row, Find):
                check_find(row, library, rules)
                check_range("The body", row.body, LOOSE, len(hoard.bodies))
                check_range("The shift to the size", row.size_shift, -9, 9)
            elif isinstance(row, Goods):
                check_goods(row)
