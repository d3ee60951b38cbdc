"""The fields that we read from Foundry's documents. All others are let through."""

import html
import re
from decimal import Decimal
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from armoury.errors import ArmouryError

Fields = TypeVar("Fields")


class Document(Struct):
    """Files from before Foundry 10 hold `data` in place of `system`."""

    type: str
    name: str = ""
    system: dict[str, Any] | None = None
    data: dict[str, Any] | None = None
    flags: dict[str, Any] | None = None
    items: list[Any] | None = None

    @property
    def fields(self) -> dict[str, Any]:
        return self.system or self.data or {}


class Gear(Struct, rename="camel"):
    weight: Decimal | None = None
    quantity: int = 1
    is_carried: bool = True
    is_equipped: bool = True


class Armour(Gear, rename="camel"):
    value: Decimal | None = None
    material: str | None = None
    size: int | None = None
    armor_quality: int | None = None
    locations: list[str] = []
    protection: dict[str, int | None] = {}
    description: str | None = None
    notes: str | None = None


class Ability(Struct):
    base: int | None = None


class Actor(Struct):
    abilities: dict[str, Ability] = {}
    description: str | None = None


def read_as(kind: type[Fields], value: Any) -> Fields:
    """Foundry's forms leave some numbers as text, so "6" is 6."""
    try:
        return msgspec.convert(value, kind, strict=False)
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        cause = re.sub(r"[`$]\.?", "", str(error))[:200]
        raise ArmouryError(f"This is not as Foundry's hm3 system writes it ({cause}).") from error


def html_text(markup: str) -> str:
    """Table cells are parted by tabs, and rows and paragraphs by line breaks."""
    text = " ".join(markup.split())
    text = re.sub(r"(?i)</t[dh]>", "\t", re.sub(r"(?i)</(p|tr|div|li|h\d)>|<br ?/?>", "\n", text))
    return html.unescape(re.sub(r"<[^<>]*>", "", text)).replace("\xa0", " ").strip()
