"""The random walk's check that the figures on the screen are the engine's."""

from armoury.campaign.check import check_campaign
from armoury.campaign.money import coinage_of
from armoury.campaign.party import outfit_tally
from armoury.craft.design import quote_design
from armoury.craft.money import Count, parse_money
from armoury.gui.document.selection import WEATHER, WORKSHOP, Subject
from armoury.gui.weather.wearable import in_view, situation_in
from armoury.loot.appraisal import total_worth
from armoury.report.games import GAMES


class FigureCheck:
    """It takes the rules and the coins from the campaign, and not from the window."""

    def __init__(self, window):
        self._window = window
        self._ruleset = self._rules = None

    def __call__(self):
        document, tab = self._window.document, self._window.current_tab()
        campaign, selection = document.campaign, document.selection
        if self._ruleset != (campaign.book, campaign.house_rules):
            self._ruleset = campaign.book, campaign.house_rules
            self._rules = check_campaign(campaign)
        rules = self._rules
        coinage = coinage_of(campaign, rules)
        if tab.id is WORKSHOP:
            purse_d = sum(line.amount_d for line in campaign.ledger.values())
            check_money(tab.queue.purse.text(), purse_d, coinage)
            return
        if tab.id is WEATHER:
            situation = situation_in(in_view(document), document)
            verdict = GAMES[campaign.weather.game].judge(situation, rules)
            assert not tab.headline.isVisible() or tab.headline.cost.text() == verdict.sentence
            return
        if tab.id is Subject.DESIGN:
            figures = quote_design(document.design, rules)
        elif tab.id is Subject.OUTFIT and selection.outfit is not None:
            figures = outfit_tally(campaign.outfits[selection.outfit], campaign, rules)
        else:
            hoard = campaign.hoards.get(selection.hoard) if tab.id is Subject.HOARD else None
            figures = total_worth(hoard.rows if hoard else (), campaign.designs, rules)
        shown = tab.tiles.shown()
        assert shown["Weight"] == document.units.weight(figures.weight_lb), (shown, figures)
        check_money(shown["Retail price"], figures.retail_d, coinage)


def check_money(text, amount_d, coinage):
    """Read back, the text is the amount to the nearest coin, and it is in the campaign's count."""
    coins_out = coinage.in_coins(abs(parse_money(text, coinage) - amount_d))
    assert coins_out <= 0.5, (text, amount_d)
    assert text.endswith(("gp", "sp", "cp")) == coinage.in_gold, text
    if not coinage.in_gold and abs(amount_d) >= coinage.book.pence_per_pound:
        assert ("£" in text) == (coinage.currency.count is Count.LSD), text
