"""Sums of money that are typed with goods, and as coin."""

import pytest

from armoury import load_rules
from armoury.campaign.model import Campaign
from armoury.campaign.typed import read_typed
from armoury.craft.money import Coinage, Count, Currency
from armoury.loot.appraisal import total_worth, worth
from armoury.loot.model import Hoard
from armoury.loot.reading import RowReader
from armoury.sheets.sale import statement_sheet

RULES = load_rules()
GOLD = Currency(Count.GOLD)
READER = RowReader({}, RULES, GOLD)


def gold_in(line):
    (goods,) = READER.read_line(line)
    return Coinage(GOLD).rounded_down(worth(goods, {}, RULES).value_d) / 12


@pytest.mark.parametrize(
    ("line", "name", "gold", "instead"),
    [
        ("a silver ring 25 gp", "Silver ring", 25, []),
        ("sword +1 500 gp", "Sword +1", 500, []),
        ("3 gems, each worth 10 gp", "Gems", 30, []),
        ("2 swords at 15 gp", "Swords", 30, []),
        ("7 gems worth 100 gp in all", "Gems", 100, []),
        ("2 swords worth 30 gp", "Swords", 30, [60]),
        ("2 swords for 40 gp", "Swords", 40, [80]),
        ("2 daggers 2gp", "Daggers", 4, [2]),
        ("belt pouch 1 gp", "Belt pouch", 1, [1]),
    ],
)
def test_goods_take_their_price_and_offer_the_other_reading(line, name, gold, instead):
    (goods,) = READER.read_line(line)
    assert (goods.name, goods.coin, gold_in(line)) == (name, False, gold)
    assert [gold_in(one.others[0]) for one in goods.assumed] == instead


@pytest.mark.parametrize(
    ("line", "gold", "instead"),
    [
        ("10 gp in a pouch", 10, []),
        ("5 x 10 gp", 50, []),
        ("10 gp x 3", 30, []),
        ("5 pp", 25, [50]),
        ("2 x 5 pp", 50, [100]),
        ("10 gold crowns", 10, [200]),
    ],
)
def test_coin_is_counted(line, gold, instead):
    (goods,) = READER.read_line(line)
    assert (goods.coin, gold_in(line)) == (True, gold)
    assert [gold_in(one.others[0]) for one in goods.assumed] == instead


@pytest.mark.parametrize("line", ["a map to 500 gp", "a belt holding 5 gp"])
def test_a_sum_that_is_not_the_price_leaves_the_goods_unpriced_and_named_on_the_statement(line):
    (goods,) = READER.read_line(line)
    sheet = statement_sheet(Hoard("", 1, rows=(goods,)), Campaign(), RULES)
    assert f"Left out with no price: “{goods.name}”." in sheet.blocks[1].note


@pytest.mark.parametrize(
    ("line", "gold"),
    [
        ("3 bandits with 5 gp each", 15),
        ("3 bandits each carrying 5 gp", 15),
        ("3 bandits with 5 gp and 10 sp each", 18),
        ("3 bandits with swords and 5 gp each", 15),
        ("3 bandits with 20 gp", 20),
        ("3 bandits, a sword, 200 gp", 200),
        ("3 bandits, 2 gems, 10 gp each", 0),
        ("4 orcs with 2 gp each", 8),
    ],
)
def test_the_coin_on_the_fallen_is_counted(line, gold):
    rows = read_typed([line], Campaign(), READER, RULES).rows
    assert total_worth(rows, {}, RULES).coin_d == gold * 12
