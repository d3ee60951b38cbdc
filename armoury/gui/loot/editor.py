"""The edits that the Loot tab can ask for."""

from collections.abc import Collection, Iterable
from decimal import Decimal

from msgspec.structs import replace

from armoury.campaign.hoard_mending import give_to_alter, mend_rows
from armoury.campaign.hoards import (
    add_rows,
    keep_goods,
    loose_last,
    remove_rows,
    set_sizing,
    strip_bodies,
)
from armoury.campaign.model import (
    next_key,
    unused_name,
    with_hoard,
)
from armoury.campaign.readings import read_otherwise
from armoury.campaign.rows import (
    RowField,
    accepted,
    made_sound,
    with_cell,
    with_price,
    with_tick,
    with_weight,
)
from armoury.campaign.typed import Typed, add_typed
from armoury.craft.copy import Copy, Reference
from armoury.craft.money import Currency
from armoury.errors import ArmouryError
from armoury.gui.document.document import Document
from armoury.gui.document.selection import Subject
from armoury.gui.workshop.ordering import open_commission
from armoury.loot.appraisal import RunningTotal, Worth, row_repair
from armoury.loot.chance import with_random
from armoury.loot.goods import parse_figure
from armoury.loot.model import TO_ROLL, Assumption, Find, Hoard, Row, check_settings
from armoury.loot.reading import RowReader
from armoury.loot.sizing import new_seed, rerolled
from armoury.outfit.model import Outfit
from armoury.rulebook.rules import Rules


class HoardEditor:
    """The first edit to a blank hoard puts it into the campaign."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._seed, self._running = new_seed(document.dice), RunningTotal()
        self._by_book = RunningTotal()
        self._reader: tuple[object, object, Currency, RowReader] | None = None

    @property
    def hoard(self) -> Hoard:
        campaign, key = self.document.campaign, self.document.selection.hoard
        if key is None:
            return Hoard(unused_name("Hoard", campaign.hoards), self._seed)
        return campaign.hoards[key]

    @property
    def running(self) -> RunningTotal:
        self._running.update(self.hoard.rows, self.document.campaign.designs, self.document.rules)
        return self._running

    def total_under(self, rules: Rules) -> Worth:
        """The hoard's worth under the campaign's rules, or under its book alone."""
        running = self._running if rules is self.document.rules else self._by_book
        running.update(self.hoard.rows, self.document.campaign.designs, rules)
        return running.total

    @property
    def reader(self) -> RowReader:
        library, rules = self.document.campaign.designs, self.document.rules
        currency, held = self.document.campaign.currency, self._reader
        if not held or held[0] is not library or held[1] is not rules or held[2] != currency:
            held = self._reader = (library, rules, currency, RowReader(library, rules, currency))
        return held[3]

    def put(self, label: str, hoard: Hoard, *, gesture: bool = False) -> None:
        document, key = self.document, self.document.selection.hoard
        check_settings(hoard)
        if key is None:
            key, self._seed = next_key(document.campaign.hoards), new_seed(document.dice)
        campaign = with_hoard(document.campaign, key, hoard)
        document.edit(
            label, campaign, document.selection.with_hoard(key).on(Subject.HOARD), gesture=gesture
        )

    def rename(self, name: str) -> None:
        self.put("Rename", replace(self.hoard, name=name), gesture=True)

    def set_sizing(self, to_roll: int, to_size: int, adnd: bool) -> None:
        hoard = set_sizing(
            self.hoard, to_roll, to_size, adnd, self.document.campaign.designs, self.document.rules
        )
        self.put("Change sizing", hoard)

    def add(self, rows: Iterable[Row]) -> None:
        self.put(
            "Add to hoard",
            add_rows(self.hoard, rows, self.document.campaign.designs, self.document.rules),
        )

    def add_typed(self, typed: Typed, label: str = "Add to hoard", name: str = "") -> None:
        """`name` is for a hoard that is still blank."""
        document, hoard = self.document, self.hoard
        if name and document.selection.hoard is None:
            hoard = replace(hoard, name=name)
        self.put(label, loose_last(add_typed(document.campaign, hoard, typed, document.rules)))

    def add_stripped(self, outfit: Outfit, bodies: int, *, roll_sizes: bool) -> None:
        hoard = strip_bodies(
            self.hoard,
            outfit,
            bodies,
            self.document.campaign.designs,
            self.document.rules,
            roll_sizes=roll_sizes,
        )
        self.put("Add to hoard", loose_last(hoard))

    def add_designs(self, references: Iterable[Reference]) -> None:
        self.add(Find(Copy(reference, TO_ROLL)) for reference in references)

    def add_random(
        self, count: int | None, materials: Collection[str], target_d: Decimal | None
    ) -> None:
        self.put(
            "Add at random",
            with_random(self.hoard, count, self.document.rules, materials, target_d),
        )

    def edit(self, row: int, field: RowField, text: str) -> None:
        document = self.document
        if field is RowField.WEIGHT:
            unit = document.units.weight_unit
            weight = parse_figure(f"Weight in {unit}", text, unit)
            hoard = with_weight(self.hoard, row, weight and round(document.units.to_lb(weight), 6))
        elif field is RowField.PRICE:
            hoard = with_price(self.hoard, row, text, document.units.coinage)
        else:
            library = document.campaign.designs
            hoard = with_cell(self.hoard, row, field, text, library, document.rules)
        self.put("Edit row", hoard)

    def tick(self, rows: Iterable[int], field: RowField, on: bool) -> None:
        self.put("Edit row", with_tick(self.hoard, rows, field, on))

    def read_otherwise(self, row: int, assumption: Assumption, line: str) -> None:
        hoard = read_otherwise(self.hoard, row, assumption, line, self.reader, self.document.rules)
        self.put("Change reading", hoard)

    def accept(self, rows: Iterable[int]) -> None:
        self.put("Accept reading", accepted(self.hoard, rows))

    def make_sound(self, first_body: int = 1) -> None:
        self.put("Make sound", made_sound(self.hoard, first_body))

    def needs_repair(self, row: int) -> bool:
        document = self.document
        return any(row_repair(self.hoard.rows[row], document.campaign.designs, document.rules))

    def send_to_mend(self, rows: Iterable[int]) -> None:
        document, key = self.document, self.document.selection.hoard or 0
        ordered = mend_rows(document.campaign, key, rows, document.rules)
        open_commission(document, "Send to the workshop", *ordered)

    def keep_goods(self, row: int, wearer: int) -> None:
        self.put("Give", keep_goods(self.hoard, row, wearer))

    def give_to_alter(self, row: int, wearer: int) -> None:
        document, key = self.document, self.document.selection.hoard or 0
        ordered = give_to_alter(document.campaign, key, row, wearer, document.rules)
        open_commission(document, "Give and alter", *ordered)

    def remove(self, rows: Collection[int]) -> None:
        if not rows:
            raise ArmouryError("Pick the rows to remove first.")
        self.put("Remove", remove_rows(self.hoard, rows))

    def reroll(self, rows: Collection[int] | None) -> None:
        if rows is not None and not rows:
            raise ArmouryError("Pick the rows to roll again first.")
        self.put(
            "Re-roll",
            rerolled(self.hoard, rows, self.document.campaign.designs, self.document.rules),
        )
