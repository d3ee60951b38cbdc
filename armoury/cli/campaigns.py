"""The campaign that a subcommand works in: its `--rules`, and its `--save`."""

from pathlib import Path

from msgspec.structs import replace

from armoury.campaign.check import check_campaign
from armoury.campaign.model import Campaign
from armoury.files.house_file import read_house_rules
from armoury.rulebook.overlay import merged
from armoury.rulebook.rules import Rules


def under(campaign: Campaign, rules_name: str | None) -> tuple[Campaign, Rules]:
    """`--rules` changes the book, or lays an overlay on the campaign's own house rules."""
    if rules_name and Path(rules_name).suffix:
        book, house = read_house_rules(Path(rules_name), campaign.book)
        campaign = replace(campaign, book=book, house_rules=merged(campaign.house_rules, house))
    elif rules_name:
        campaign = replace(campaign, book=rules_name.lower())
    return campaign, check_campaign(campaign)
