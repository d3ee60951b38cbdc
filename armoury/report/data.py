"""Results under the JSON keys that scripts rely on. Keys may be added, never renamed."""

from decimal import Decimal
from typing import Any

import msgspec

from armoury.campaign.model import Campaign
from armoury.craft.design import Assembly, Design, name_of, quote_design
from armoury.craft.roll import Smith, crafting_check, outcome_odds_pct, quality_odds_pct
from armoury.exact import plain
from armoury.rulebook.rules import Rules

Data = dict[str, Any]


def json_text(data: Data) -> str:
    return msgspec.json.format(msgspec.json.encode(_exact(data))).decode()


def _exact(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _exact(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_exact(item) for item in value]
    return msgspec.Raw(plain(value)) if isinstance(value, Decimal) else value


def design_data(design: Design, rules: Rules) -> Data:
    figures = quote_design(design, rules)
    data = {"name": name_of(design, rules), **msgspec.structs.asdict(figures)}
    data["protection"] = figures.protection._asdict()
    if isinstance(design, Assembly):
        data["parts"] = [design_data(part, rules) for part in design.parts]
    return data


def check_data(design: Design, smith: Smith, rules: Rules) -> Data:
    check = crafting_check(smith, quote_design(design, rules).eml_modifier, rules)
    return {
        "target": check.target,
        "si": check.si,
        "odds_pct": outcome_odds_pct(check, rules),
        "quality_odds_pct": quality_odds_pct(check, rules),
    }


def campaign_data(campaign: Campaign, rules: Rules) -> Data:
    return {
        "pieces": [design_data(design, rules) for design in campaign.designs.values()],
        "outfits": [],
        "hoards": [],
    }
