"""Edits to the party's journey, and who is on it."""

from decimal import Decimal

from msgspec.structs import replace

from armoury.campaign.model import Campaign
from armoury.campaign.party import outfits_of, party_of
from armoury.craft.copy import article
from armoury.rulebook.rules import Rules
from armoury.weather.attire import Attire
from armoury.weather.itinerary import Itinerary, Leg, Traveller, check_itinerary, preset_journeys
from armoury.weather.journey_help import Proposal
from armoury.weather.shedding import layering_of
from armoury.weather.walker import Walker

_STAND_INS = {"No armour": (), "Chain mail": ("chain-mail",), "Full plate": ("full-plate",)}


def traveller_of(campaign: Campaign, wearer: int) -> Traveller:
    return campaign.journey.travellers.get(wearer, Traveller())


def outfit_on_journey(campaign: Campaign, wearer: int) -> int | None:
    """The outfit that was chosen while it is still theirs, and otherwise their first."""
    traveller, theirs = traveller_of(campaign, wearer), outfits_of(campaign, wearer)
    if not theirs or not traveller.armoured:
        return None
    return traveller.outfit if traveller.outfit in theirs else theirs[0]


def walkers(campaign: Campaign, rules: Rules) -> list[Walker]:
    """The party in its order. If there is none, the books' own armours stand in for it."""
    party = [_walker(campaign, key, rules) for key in party_of(campaign, rules)]
    return party or [Walker(name, Attire(armours=worn)) for name, worn in _STAND_INS.items()]


def _walker(campaign: Campaign, key: int, rules: Rules) -> Walker:
    wearer, outfit = campaign.wearers[key], outfit_on_journey(campaign, key)
    layers = () if outfit is None else campaign.outfits[outfit].layers
    worn = tuple(article(one.copy, campaign.designs, rules) if one.worn else None for one in layers)
    layering = layering_of(worn, wearer, rules)
    attire, copy_ids = Attire(pieces=layering.pieces), tuple(one.copy.id for one in layers)
    return Walker(wearer.name, attire, traveller_of(campaign, key), layering, key, copy_ids)


def _with_journey(campaign: Campaign, journey: Itinerary, rules: Rules) -> Campaign:
    check_itinerary(journey, rules)
    return replace(campaign, journey=journey)


def _with_legs(campaign: Campaign, legs: list[Leg], rules: Rules) -> Campaign:
    return _with_journey(campaign, replace(campaign.journey, legs=tuple(legs)), rules)


def rename_journey(campaign: Campaign, name: str, rules: Rules) -> Campaign:
    return _with_journey(campaign, replace(campaign.journey, name=name), rules)


def add_preset(campaign: Campaign, name: str, rules: Rules) -> Campaign:
    """Its legs follow those that are there. A name that the user gave the journey stays."""
    journey, presets = campaign.journey, preset_journeys(rules)
    parts = journey.name.lower().split(" and ")
    if not journey.legs:
        campaign = rename_journey(campaign, name, rules)
    elif name.lower() not in parts and set(parts) <= {one.lower() for one in presets}:
        campaign = rename_journey(campaign, f"{journey.name} and {name.lower()}", rules)
    return _with_legs(campaign, [*journey.legs, *presets[name]], rules)


def add_leg(campaign: Campaign, rules: Rules) -> Campaign:
    """It starts with the weather of the last, but with none of the remedies taken there."""
    legs = campaign.journey.legs
    leg = replace(legs[-1], name="", night_march=False, changes=()) if legs else Leg()
    return _with_legs(campaign, [*legs, leg], rules)


def with_leg(campaign: Campaign, place: int, leg: Leg, rules: Rules) -> Campaign:
    legs = list(campaign.journey.legs)
    legs[place] = leg
    return _with_legs(campaign, legs, rules)


def move_leg(campaign: Campaign, place: int, to: int, rules: Rules) -> Campaign:
    legs = list(campaign.journey.legs)
    legs.insert(to, legs.pop(place))
    return _with_legs(campaign, legs, rules)


def remove_leg(campaign: Campaign, place: int, rules: Rules) -> Campaign:
    legs = campaign.journey.legs
    return _with_legs(campaign, [*legs[:place], *legs[place + 1 :]], rules)


def clear_legs(campaign: Campaign) -> Campaign:
    return replace(campaign, journey=Itinerary(travellers=campaign.journey.travellers))


def with_traveller(campaign: Campaign, wearer: int, traveller: Traveller, rules: Rules) -> Campaign:
    travellers = campaign.journey.travellers | {wearer: traveller}
    return _with_journey(campaign, replace(campaign.journey, travellers=travellers), rules)


def follow_advice(campaign: Campaign, place: int, proposal: Proposal, rules: Rules) -> Campaign:
    wearer, traveller = proposal.walker.wearer, proposal.walker.traveller
    if traveller != traveller_of(campaign, wearer):
        campaign = with_traveller(campaign, wearer, traveller, rules)
    return with_leg(campaign, place, proposal.leg, rules)


def set_leg_name(leg: Leg, name: str) -> Leg:
    return replace(leg, name=name)


def set_days(leg: Leg, days: int) -> Leg:
    return replace(leg, days=days)


def set_day_f(leg: Leg, day_f: Decimal) -> Leg:
    return replace(leg, day_f=day_f)


def set_night_f(leg: Leg, night_f: Decimal) -> Leg:
    return replace(leg, night_f=night_f)


def set_leg_wind(leg: Leg, wind_mph: Decimal) -> Leg:
    return replace(leg, air=replace(leg.air, wind_mph=wind_mph))


def set_leg_humidity(leg: Leg, humidity_pct: Decimal) -> Leg:
    return replace(leg, air=replace(leg.air, humidity_pct=humidity_pct))


def set_hours(leg: Leg, hours: int) -> Leg:
    return replace(leg, hours=hours)


def set_shelter(leg: Leg, shelter: bool) -> Leg:
    return replace(leg, shelter=shelter)


def set_night_march(leg: Leg, night_march: bool) -> Leg:
    return replace(leg, night_march=night_march)


def set_leg_terrain(leg: Leg, terrain: str) -> Leg:
    return replace(leg, terrain=terrain)


def set_leg_water(leg: Leg, water: bool) -> Leg:
    return replace(leg, water=water)


def set_food(leg: Leg, food: bool) -> Leg:
    return replace(leg, food=food)


def set_leg_gear(leg: Leg, gear: bool) -> Leg:
    return replace(leg, gear=gear)


def set_leg_survival(leg: Leg, survival: bool) -> Leg:
    return replace(leg, survival=survival)


def set_outfit(traveller: Traveller, outfit: int | None) -> Traveller:
    """With none, they go unarmoured."""
    return replace(traveller, outfit=outfit, armoured=outfit is not None)


def set_sleeps_armoured(traveller: Traveller, sleeps_armoured: bool) -> Traveller:
    return replace(traveller, sleeps_armoured=sleeps_armoured)


def set_warmest(traveller: Traveller, warmest: str) -> Traveller:
    return replace(traveller, warmest=warmest)


def set_hit_points(traveller: Traveller, hit_points: int | None) -> Traveller:
    return replace(traveller, hit_points=hit_points)
