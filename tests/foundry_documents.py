"""Documents in the shape of Foundry's `hm3` system."""

import json

SLEEVED = [
    "Shoulder",
    "Upper Arm",
    "Elbow",
    "Forearm",
    "Thorax",
    "Abdomen",
    "Hip",
    "Groin",
    "Thigh",
]


def gear(name, kind, key="system", **fields):
    carried = {"quantity": 1, "isCarried": True, "isEquipped": True, "container": "on-person"}
    return {"name": name, "type": kind, key: carried | fields, "effects": [], "flags": {}}


def armour(name="Quilt Gambeson", key="system", **fields):
    gambeson = {
        "weight": 19.5,
        "value": 264,
        "material": "Quilt",
        "size": 6,
        "armorQuality": 0,
        "locations": SLEEVED,
        "protection": {"blunt": 5, "edged": 3, "piercing": 2, "fire": 4, "squeeze": 0},
    }
    return gear(name, "armorgear", key, **gambeson | fields)


def actor(*items, name="Guard", weight="180 lbs."):
    abilities = {"strength": {"base": 15}, "stamina": {"base": 13}, "will": {"base": 13}}
    table = f"<table><tr>\n<td><b>Weight</b></td>\n<td style='x'>{weight}</td></tr></table>"
    system = {"abilities": abilities, "description": table}
    return {"name": name, "type": "character", "system": system, "items": list(items)}


def saved(path, document):
    path.write_text(json.dumps(document), encoding="utf-8")
    return path
