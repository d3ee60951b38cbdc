"""A whole campaign, in short."""

from armoury.campaign.model import Campaign
from armoury.report.library import designs_table
from armoury.report.sheet import Block, Paragraph, Sheet
from armoury.report.units import Units
from armoury.rulebook.rules import Rules


def campaign_sheet(title: str, campaign: Campaign, rules: Rules, units: Units) -> Sheet:
    tables = [designs_table(list(campaign.designs.values()), rules, units)]
    blocks: list[Block] = [table for table in tables if table.rows]
    return Sheet(title, rules.full_title, blocks or [Paragraph("The campaign is empty.")])
