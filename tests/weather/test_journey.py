from decimal import Decimal

import pytest
from msgspec.structs import replace

from armoury import ArmouryError, load_rules
from armoury.campaign import journey as edits
from armoury.campaign.check import check_campaign
from armoury.campaign.library import without_outfits
from armoury.campaign.model import Campaign, add_outfit, add_wearer
from armoury.campaign.party import outfit_tally, set_in_party, without_wearer
from armoury.craft.copy import Copy
from armoury.files.journal import Journal, Origin, replay
from armoury.kit.model import Kit
from armoury.outfit.model import Layer, Outfit, Wearer
from armoury.report.games import GAMES
from armoury.report.journey import Referee, fate
from armoury.report.journey_facts import HELP, NIGHT, cell_facts
from armoury.report.situation import outfit_situation
from armoury.report.units import Units
from armoury.report.verdict import remedy
from armoury.weather.attire import Attire
from armoury.weather.game import Game
from armoury.weather.itinerary import MAX_LEGS, Itinerary, Leg, Traveller
from armoury.weather.journey import Walker, terrain_of
from armoury.weather.model import Air, OedOptions, Step, Weather

RULES = load_rules()
WSG, OED, MEKTON = (
    Referee(game, OedOptions(), RULES) for game in (Game.WSG, Game.OED, Game.MEKTON)
)
BARE = Walker("Peasant", Attire())


def wearing(*pieces):
    outfit = Outfit("Kit", 1, tuple(Layer(Copy(piece, 6)) for piece in pieces))
    return Campaign(wearers={1: Wearer("Knight", 6)}, outfits={1: outfit})


(KNIGHT,) = edits.walkers(wearing("quilt:gambeson", "mail:hauberk"), RULES)


def leg(day_f, night_f, **rest):
    return Leg(day_f=Decimal(day_f), night_f=Decimal(night_f), **rest)


def going(walker, **choices):
    return walker._replace(traveller=Traveller(**choices))


def facts(referee, walker, on):
    return {one.label: one.value for one in cell_facts(referee, walker, on, Units())}


def test_a_march_in_mail_gains_five_degrees_an_hour_to_the_worst_band():
    # 85 °F at 40% counts as 84. Chain mail adds 20, and the third turn of each hour adds 5.
    mail, hot = Walker("", Attire(armours=("chain-mail",))), leg(85, 60)
    assert WSG.day(mail, hot).march.personal_f[::6] == (104, 109, 114, 119, 124, *[129] * 4)
    assert fate(WSG, mail, hot).words == "Far too hot after 3½ hours: −20 to skills, half speed"
    assert fate(WSG, mail, replace(hot, hours=1)).cost == "−10 to skills, two-thirds speed"


def test_nights_are_unarmoured_unless_chosen_and_shelter_ends_them():
    # No armour is comfortable from −9, and a gambeson with a hauberk from −22.
    cold = leg(20, -20)
    assert fate(WSG, KNIGHT, cold).what == "Too cold at night"
    assert facts(WSG, KNIGHT, cold)[HELP] == "Sleeping in armour: comfortable."
    assert fate(WSG, going(KNIGHT, sleeps_armoured=True), cold).what == "Comfortable"
    assert facts(WSG, KNIGHT, replace(cold, shelter=True))[NIGHT] == "In shelter."


def test_limited_clothing_is_felt_and_warmer_clothing_is_the_advice():
    thin, frost = going(BARE, warmest="hot"), leg(-5, -5, shelter=True)
    assert fate(WSG, BARE, frost).what == "Comfortable"
    assert fate(WSG, thin, frost).words == "Too cold by day: −5 to skills, three-quarter speed"
    assert facts(WSG, thin, frost)[HELP] == "With warmer clothing: comfortable."


def test_no_more_comes_off_than_is_needed():
    assert facts(WSG, KNIGHT, leg(60, 50))[HELP] == "Without the quilt gambeson: comfortable."


@pytest.mark.parametrize("referee", [WSG, OED])
@pytest.mark.parametrize("day_f", [70, 78, 85, 100])
def test_the_advice_is_that_for_one_day_of_the_same_march(referee, day_f):
    campaign = wearing("quilt:gambeson", "quilt:cap", "mail:hauberk", "mail:cowl", "plate:greaves")
    plan = (Step("work", 5), Step("rest", 1)) * 8
    weather = Weather(Decimal(day_f), Air(), plan=plan, activity="moderate", dressed=True)
    dressed, game = outfit_tally(campaign.outfits[1], campaign, RULES), GAMES[referee.game]
    situation = outfit_situation(dressed, weather, Kit(), RULES)
    one_day = remedy(situation, game.judge, game.shedder, RULES)
    helps = facts(referee, edits.walkers(campaign, RULES)[0], leg(day_f, 50))[HELP]
    assert helps.partition(":")[0] == one_day.sentence.partition(":")[0]


def test_oed_gives_a_rate_and_the_time_that_hit_points_last():
    # Moderate clothing, marching at −10, is 2 steps too cold. 20 hp are 6 dice, and half are 3.
    thin, blizzard = going(BARE, warmest="moderate"), leg(-10, 70, days=5)
    assert fate(OED, thin, blizzard).words == "Too cold by day: 1d6 damage every 10 minutes"
    assert facts(OED, going(BARE, warmest="moderate", hit_points=20), blizzard)["Hit points"] == (
        "On average, half of 20 are gone after 30 minutes (half speed), and all after 1 hour."
    )


def test_damage_runs_on_through_the_days_unless_shelter_heals_it():
    # 8 dice a day. 35 hp are 10 dice, so they last into the second hour of the second day.
    walker, desert = going(BARE, hit_points=35), leg(100, 70, days=3)
    assert fate(OED, walker, desert).cost == "1d6 damage an hour, down in 1 day 2 h"
    assert fate(OED, walker, replace(desert, shelter=True)).cost == "1d6 damage an hour"


@pytest.mark.parametrize(
    ("day_f", "humidity", "terrain"),
    [(20, 40, "arctic"), (21, 40, "temperate"), (113, 10, "desert"), (90, 80, "tropical")],
)
def test_terrain_follows_the_day_unless_it_is_chosen(day_f, humidity, terrain):
    on = leg(day_f, 50, air=Air(humidity_pct=Decimal(humidity)))
    assert terrain_of(on) == terrain
    assert terrain_of(replace(on, terrain="vacuum")) == "vacuum"


def test_a_desert_with_nothing_is_nine_hits_a_day():
    desert = leg(100, 60, days=4, terrain="desert", water=False, food=False)
    assert (
        fate(MEKTON, BARE, desert).words == "Exposure, thirst and hunger: 9 hits a day, 36 in all"
    )
    assert fate(MEKTON, BARE, replace(desert, terrain="vacuum")).cost == "5 hits a turn"


@pytest.mark.parametrize(
    "journey",
    [
        Itinerary(legs=(Leg(),) * (MAX_LEGS + 1)),
        Itinerary(legs=(Leg(days=366),)),
        Itinerary(legs=(Leg(hours=0),)),
        Itinerary(legs=(leg(50, 900),)),
        Itinerary(legs=(Leg(terrain="moon"),)),
        Itinerary(travellers={1: Traveller(warmest="fur")}),
    ],
)
def test_a_journey_past_a_limit_is_refused(journey):
    with pytest.raises(ArmouryError, match="The journey"):
        check_campaign(Campaign(journey=journey))


def test_a_new_wearer_or_outfit_inherits_nothing_from_a_deleted_one():
    mail = Outfit("Mail", 1, (Layer(Copy("mail:hauberk", 6)),))
    campaign = Campaign(wearers={1: Wearer("A", 6)}, outfits={1: Outfit("Bare", 1), 2: mail})
    campaign = edits.with_traveller(campaign, 1, Traveller(outfit=2, hit_points=9), RULES)
    assert edits.walkers(campaign, RULES)[0].attire.pieces
    again, _ = add_outfit(without_outfits(campaign, [2]), mail)
    assert edits.outfit_on_journey(again, 1) == 1
    again, _ = add_wearer(without_wearer(campaign, 1), Wearer("B", 6))
    assert edits.walkers(again, RULES) == [Walker("B", Attire())]
    assert "A" not in [one.name for one in edits.walkers(set_in_party(campaign, 1, False), RULES)]


def test_each_edit_is_recovered(tmp_path):
    journal, winter = Journal(tmp_path / "work"), edits.add_preset(Campaign(), "Winter pass", RULES)
    for campaign in (Campaign(), winter, edits.move_leg(winter, 0, 2, RULES), Campaign()):
        journal.keep(campaign, Origin())
        assert replay(journal.path).campaign.journey == campaign.journey
