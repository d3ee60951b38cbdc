"""The statement of a sale: who is paid what."""

from collections import Counter
from decimal import Decimal

from armoury.campaign.hoards import keeper_name, shares_in
from armoury.campaign.model import Campaign
from armoury.campaign.money import coinage_of
from armoury.campaign.party import party_of
from armoury.errors import listed, quoted
from armoury.exact import ZERO, total
from armoury.loot.appraisal import Worth, total_worth, worth
from armoury.loot.model import Find, Goods, Hoard, unread_item
from armoury.loot.sale import Account, Sale, accounts, haggled, offer_pct, sell
from armoury.report.article import state_words
from armoury.report.finds import find_name, size_words
from armoury.report.numbers import counted, number, pct
from armoury.report.records import Block, Figure, Overview, Sheet, Table, dotted
from armoury.report.standing import with_standing
from armoury.report.units import Units
from armoury.rulebook.rules import Rules

_MOST_NAMED = 8
_KEEPING = "A piece that someone keeps counts against their share, at the dealer's offer."


def sale_of(hoard: Hoard, unsold: Worth, campaign: Campaign, rules: Rules) -> Sale:
    return sell(
        hoard,
        unsold,
        shares_in(hoard, campaign, rules),
        campaign.designs,
        rules,
        coinage_of(campaign, rules),
    )


def statement_table(hoard: Hoard, sale: Sale, campaign: Campaign, rules: Rules) -> Table:
    units = Units().counting(campaign, rules)

    def money(amount_d: Decimal) -> str:
        return units.money(amount_d) if amount_d > 0 else ""

    lines = accounts(hoard, sale, party_of(campaign, rules))
    rows = [
        (
            f"Share {place}" if line.keeper is None else keeper_name(line.keeper, campaign),
            _kept_words(line, campaign, rules),
            units.money(line.share_d),
            money(line.kept_d),
            units.money(line.due_d) if line.due_d >= 0 else "",
            money(-line.due_d),
        )
        for place, line in enumerate(lines, 1)
    ]
    left_over = units.money(sale.left_over_d)
    rows.append(("Left over", "", left_over, "", left_over, ""))
    paid_d = total(max(line.due_d, ZERO) for line in lines) + sale.left_over_d
    owed_d = total(max(-line.due_d, ZERO) for line in lines)
    sums = (
        "Total",
        "",
        units.money(sale.pot_d),
        money(total(sale.kept_d)),
        units.money(paid_d),
        money(owed_d),
    )
    columns = ("Who", "Kept", "Share", "Less what is kept", "Is paid", "Owes")
    rounding = f"A share is rounded down to the {units.coinage.smallest_coin}."
    return Table(
        "", columns, "llrrrr", rows, sums, f"{rounding} {_KEEPING} {_left_out(hoard)}".strip()
    ).without_empty_columns()


def _left_out(hoard: Hoard) -> str:
    causes = {
        "with no price": [goods.name for goods in hoard.goods if goods.price_d is None],
        "as not understood": [unread_item(row) for row in hoard.unread],
    }
    return " ".join(
        f"Left out {cause}: {_some_of(names)}." for cause, names in causes.items() if names
    )


def _some_of(names: list[str]) -> str:
    more = [f"{len(names) - _MOST_NAMED:,} more"] if len(names) > _MOST_NAMED else []
    return listed([*map(quoted, names[:_MOST_NAMED]), *more])


def _kept_words(line: Account, campaign: Campaign, rules: Rules) -> str:
    names = Counter(find_name(kept.find, campaign.designs, rules) for kept in line.kept)
    return "; ".join(f"{count} × {name}" for name, count in names.items())


def _sold_table(hoard: Hoard, campaign: Campaign, rules: Rules, units: Units) -> Table:
    library = campaign.designs

    def prices(appraised: Worth) -> tuple[str, str]:
        offer_d = units.coinage.rounded_down(haggled(appraised, hoard).offer_d)
        return units.money(appraised.value_d), units.money(offer_d)

    def cells(row: Find | Goods) -> tuple[str, ...]:
        if isinstance(row, Find):
            name, state = find_name(row, library, rules), state_words(row.copy)
        else:
            name, state = row.name, ""
        fetched = prices(worth(row, library, rules))
        return (number(row.quantity), name, size_words(row), state, *fetched)

    priced = (goods for goods in hoard.goods if goods.price_d is not None and not goods.coin)
    sold: list[Find | Goods] = [*hoard.finds, *priced]
    whole = total_worth(sold, library, rules)
    return Table(
        "What was sold",
        ("Qty", "Piece", "Size", "Condition", "Value", "Fetched"),
        "rlrlrr",
        [cells(row) for row in sold],
        (number(whole.pieces), "Total", "", "", *prices(whole)),
        "The dealer pays for the lot, so the rounded rows can add up to a little less.",
    ).without_empty_columns()


def statement_sheet(hoard: Hoard, campaign: Campaign, rules: Rules) -> Sheet:
    def sold(under: Rules) -> Sale:
        return sale_of(hoard, total_worth(hoard.rows, campaign.designs, under), campaign, under)

    units = Units().counting(campaign, rules)
    blocks: list[Block] = [
        Overview(with_standing(lambda under: _figures(hoard, sold(under), under, units), rules)),
        statement_table(hoard, sold(rules), campaign, rules),
    ]
    if (wares := _sold_table(hoard, campaign, rules, units)).rows:
        blocks.append(wares)
    return Sheet(hoard.name, dotted("Statement of the sale", rules.full_title), blocks)


def _figures(hoard: Hoard, sale: Sale, rules: Rules, units: Units) -> list[Figure]:
    rate = f"{pct(offer_pct(hoard, rules))} of the value"
    figures = [Figure("The dealer pays", units.money(sale.dealer_d), rate)]
    if sale.coin_d:
        figures.append(Figure("Coin", units.money(sale.coin_d), "found, and not sold"))
    if sale.kept_d:
        pieces = counted(len(sale.kept_d), "piece")
        figures.append(Figure("Kept", units.money(total(sale.kept_d)), pieces))
    return [
        *figures,
        Figure("Each share", units.money(sale.share_d), counted(sale.shares, "share")),
        Figure("Left over", units.money(sale.left_over_d)),
    ]
