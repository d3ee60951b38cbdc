"""Whether a campaign is whole and legal under its own rules."""

from armoury.adviser.model import check_brief
from armoury.campaign.model import Campaign
from armoury.campaign.riding import check_rider
from armoury.campaign.workshop_check import check_trade
from armoury.craft.design import check_design, parts_of
from armoury.craft.money import check_currency
from armoury.craft.roll import check_smith
from armoury.errors import ArmouryError, at, quoted
from armoury.kit.model import check_kit
from armoury.loot.model import check_hoard
from armoury.outfit.fit import check_bodies
from armoury.outfit.model import check_outfit, check_wearer
from armoury.rulebook.house import check_carried, house_rules
from armoury.rulebook.rules import Rules
from armoury.weather.itinerary import check_itinerary
from armoury.weather.model import check_weather


def check_campaign(campaign: Campaign) -> Rules:
    """Returns the campaign's rules, or refuses with the place and the cause."""
    with at("House rules" if campaign.house_rules else "The rule book"):
        rules = house_rules(campaign.book, campaign.house_rules)
        check_carried(campaign.carried)
    check_smith(campaign.smith)
    for key, design in campaign.designs.items():
        try:
            check_design(design, rules)
        except ArmouryError as error:
            name = design.name or " and ".join(part.material for part in parts_of(design))
            raise ArmouryError(f"Piece {key}, {quoted(name)}: {error}") from error
    for key, wearer in campaign.wearers.items():
        with at(f"Wearer {key}, {quoted(wearer.name)}"):
            check_wearer(wearer, rules)
    for key, outfit in campaign.outfits.items():
        with at(f"Outfit {key}, {quoted(outfit.name)}"):
            if outfit.wearer not in campaign.wearers:
                raise ArmouryError(f"The party has no wearer numbered {outfit.wearer}.")
            check_outfit(outfit, campaign.designs, rules)
            check_bodies(outfit, campaign.wearers[outfit.wearer], campaign.designs, rules)
    for key, outfit in campaign.outfits.items():
        with at(f"Outfit {key}, {quoted(outfit.name)}"):
            check_rider(outfit, campaign, rules)
    for key, hoard in campaign.hoards.items():
        with at(f"Hoard {key}, {quoted(hoard.name)}"):
            check_hoard(hoard, campaign.designs, rules)
            for kept in hoard.kept:
                if isinstance(kept.by, int) and kept.by not in campaign.wearers:
                    raise ArmouryError(f"The party has no wearer numbered {kept.by}.")
    with at("The weather"):
        check_weather(campaign.weather, rules)
    with at("The journey"):
        check_itinerary(campaign.journey, rules)
    with at("The AD&D kit"):
        check_kit(campaign.kit, rules)
    with at("The adviser"):
        check_brief(campaign.adviser, rules)
    check_currency(campaign.currency)
    check_trade(campaign, rules)
    return rules
