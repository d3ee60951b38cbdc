"""The figures of other goods, as they are typed or listed."""

import re
from collections.abc import Mapping
from decimal import Decimal

from msgspec.structs import replace

from armoury.craft.money import Coinage
from armoury.errors import at, quoted
from armoury.exact import parse_number, parse_whole
from armoury.loot.coin import TO_BE_ROLLED, coin_in
from armoury.loot.model import Assumption, Goods, check_goods

GOODS_COLUMNS = ("other_goods", "goods_lb", "goods_d")
"""In a list: the mark of such a row, and the weight and the price of one."""
COIN_MARK = "coin"
_PRICED = re.compile(
    r"(?P<name>.+?)(?:(?:[,:]? | \()(?P<worth>worth|valued at) |[,:] | [-–—] | \()"
    r"(?P<sum>[£\d][^()]*?)(?P<each> each| apiece)?\)?",
    re.IGNORECASE,
)


def parse_figure(what: str, text: str, unit: str) -> Decimal | None:
    """The unit may follow the number. An empty cell is no figure."""
    if not text.strip():
        return None
    with at(what):
        bare = re.sub(rf"(?i)(?<=\d)\s*{unit}s?\.?(\s+each)?\s*$", "", text)
        # Nobody pads a fraction with noughts, so 1.500 may be fifteen hundred.
        return parse_number(bare, point_is_decimal=not bare.rstrip().endswith("0"))


def marked_as_goods(cells: Mapping[str, str]) -> bool:
    return cells.get("other_goods", "").casefold() in ("yes", "y", "x", "true", "1", COIN_MARK)


def listed_goods(cells: Mapping[str, str]) -> Goods:
    with at("Quantity"):
        quantity = parse_whole(cells.get("quantity") or "1")
    goods = Goods(
        cells.get("item") or cells.get("name", ""),
        quantity,
        parse_figure("Weight", cells.get("goods_lb", ""), "lb"),
        parse_figure("Price", cells.get("goods_d", ""), "d"),
        coin=cells.get("other_goods", "").casefold() == COIN_MARK,
    )
    check_goods(goods)
    return goods


def priced_by_name(goods: Goods, coinage: Coinage) -> Goods:
    """As in "Ruby worth 100 gp". The sum leaves the name, which players see.

    Of several things, a sum may be for one or for all, so it needs the word "each".
    """
    said = _PRICED.fullmatch(goods.name)
    if not said or goods.price_d is not None or (goods.quantity > 1 and not said["each"]):
        return goods
    coin = coin_in(said["sum"], coinage)
    if not coin or coin.price_d is None:
        return goods
    assumed = (*goods.assumed, *coin.assumed)
    if not (said["worth"] or said["each"]):
        assumed += (Assumption(f"read {quoted(said['sum'])} as its price"),)
    if re.match(rf"(?i){TO_BE_ROLLED} ", said["name"]):
        assumed += (Assumption("read as one"),)
    priced = replace(goods, name=said["name"], price_d=coin.price_d, assumed=assumed)
    check_goods(priced)
    return priced
