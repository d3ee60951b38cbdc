"""The campaign that a subcommand works in: its `--rules`, and its `--save`."""

from pathlib import Path

from msgspec.structs import replace

from armoury.campaign.check import check_campaign
from armoury.campaign.model import Campaign
from armoury.errors import ArmouryError
from armoury.files.campaign_file import open_campaign, save_campaign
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


def working_in(
    save: Path | None, rules_name: str | None, book: str = "hm1"
) -> tuple[Campaign, Rules]:
    """The campaign that `--save` adds to, or a new one."""
    if save is None or not save.exists():
        return under(Campaign(book), rules_name)
    opened = open_campaign(save)
    campaign, rules = under(opened.campaign, rules_name)
    if campaign != opened.campaign:
        raise ArmouryError(
            f"{save.name} is under {opened.rules.full_title}, and --rules would reprice all of it. "
            "Leave --rules out, or save to another file."
        )
    return campaign, rules


def keep(campaign: Campaign, save: Path | None) -> None:
    if save is not None:
        check_campaign(campaign)
        save_campaign(campaign, save)
