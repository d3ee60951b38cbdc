"""Whether a campaign is whole and legal under its own rules."""

from armoury.campaign.model import Campaign
from armoury.craft.design import check_design, parts_of
from armoury.craft.roll import check_smith
from armoury.errors import ArmouryError, at, quoted
from armoury.rulebook.house import house_rules
from armoury.rulebook.rules import Rules


def check_campaign(campaign: Campaign) -> Rules:
    """Returns the campaign's rules, or refuses with the place and the cause."""
    with at("House rules" if campaign.house_rules else "The rule book"):
        rules = house_rules(campaign.book, campaign.house_rules)
    check_smith(campaign.smith)
    for key, design in campaign.designs.items():
        try:
            check_design(design, rules)
        except ArmouryError as error:
            name = design.name or " and ".join(part.material for part in parts_of(design))
            raise ArmouryError(f"Piece {key}, {quoted(name)}: {error}") from error
    return rules
