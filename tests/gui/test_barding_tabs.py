from msgspec.structs import replace

from armoury.campaign.model import Campaign
from armoury.campaign.party import outfit_tally
from armoury.craft.copy import Copy
from armoury.craft.roll import Smith
from armoury.outfit.model import Layer, Outfit, Wearer
from armoury.report.units import Units
from armoury.sheets.outfit import outfit_sheet
from tests.driver import cells, choose, open_tab, pick, press, type_in

MOUNTED = Campaign(
    wearers={1: Wearer("Odo", 7), 2: Wearer("Nib", 3, body="horse")},
    outfits={
        1: Outfit("War", 1, (Layer(Copy("mail:cowl", 7, id=1)),)),
        2: Outfit("Barded", 2, (Layer(Copy("mail:barding", 3, id=2)),), rider=1),
    },
    last_id=2,
)


def test_the_weather_gives_a_horse_no_figures_but_the_range_for_mounts(window):
    window.document.edit("Start", MOUNTED)
    weather = open_tab(window, "Weather")
    choose(weather.conditions.worn, "Nib: Barded")
    assert weather.no_rule.isVisible()
    assert "90 °F" in weather.no_rule.text().replace("\xa0", " ")
    assert not weather.headline.isVisible()
    idle = (weather.conditions.activity, weather.conditions.slider)
    assert not any(control.isVisible() for control in idle)
    assert "Weather sheet" not in [one.title for one in weather.printables()]
    choose(weather.conditions.worn, "Odo: War")
    assert weather.headline.isVisible()
    assert not weather.no_rule.isVisible()
    assert all(control.isVisible() for control in idle)


def test_a_knight_is_commissioned_with_his_horse(window):
    window.document.edit("Start", MOUNTED)
    workshop = open_tab(window, "Workshop")
    pick(window, "War", double=True)
    assert [row[:2] for row in cells(workshop.jobs.table)] == [
        ["Mail cowl", "Make, size 7"],
        ["Mail barding", "Make, size 3, for the horse"],
    ]


def test_barding_is_billed_to_the_rider_and_delivered_to_the_horse(window):
    window.document.edit("Start", replace(MOUNTED, smith=Smith(95)))
    workshop = open_tab(window, "Workshop")
    pick(window, "Barded", double=True)
    assert workshop.terms.name.text() == "Odo"
    for step in ("Take the deposit", "Work until it is done"):
        press(workshop, step)
    type_in(workshop.step.d100, "15")
    press(workshop, "Deliver")
    knight, horse = (one.layers for one in window.document.campaign.outfits.values())
    assert knight == MOUNTED.outfits[1].layers
    (barding,) = (one.copy for one in horse)
    assert (barding.design, barding.size) == ("mail:barding", 3) and barding.quality > 0


def test_a_horses_sheet_has_no_heat_figures(hm1):
    dressed = outfit_tally(MOUNTED.outfits[2], MOUNTED, hm1)
    sheet = outfit_sheet("Barded", dressed, MOUNTED, hm1, Units(), with_weather=True)
    assert "No game here has a heat rule" in str(sheet.blocks)
    assert "Wilderness" not in str(sheet.blocks)
