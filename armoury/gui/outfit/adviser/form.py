"""What the adviser is asked: the budget, the weight limit, the blow, and the optional limits."""

from collections.abc import Callable, Collection, Iterable
from decimal import Decimal
from functools import partial
from typing import get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QMenu, QPushButton

from armoury.adviser.model import MAX_ENC, MAX_HEADCOUNT, MAX_SHARE, Brief
from armoury.adviser.request import Request
from armoury.campaign.advice import parts_to_cover, request_for, set_brief
from armoury.campaign.designs import set_smith
from armoury.craft.names import titled
from armoury.craft.piece import MAX_PENCE, Protection
from armoury.craft.roll import MAX_ML
from armoury.errors import listed
from armoury.exact import ZERO
from armoury.gui.outfit.editor import OutfitEditor
from armoury.gui.widgets.build import (
    STRETCH,
    check_box,
    column,
    form,
    holder,
    label,
    menu_button,
    row,
    show_form_row,
)
from armoury.gui.widgets.controls import Chooser, Fold
from armoury.gui.widgets.measures import MoneyField, WeightField, tidied
from armoury.gui.widgets.number_field import NumberField
from armoury.gui.widgets.view import View
from armoury.outfit.impact import Blow, usual_blow
from armoury.rulebook.craft_tables import Aim
from armoury.weather.effective import effective_f


class Form(View):
    def __init__(self, editor: OutfitEditor) -> None:
        super().__init__(editor.document)
        self._editor = editor
        self.budget = self.bind(
            MoneyField(self.document, "Budget", 0, MAX_PENCE, step=50),
            lambda most: self._put("Change budget", replace(self._brief, budget_d=most or ZERO)),
        )
        self._budget_unit = label()
        self.weight = WeightField(
            self.document,
            "Weight limit",
            lambda lb: self._put("Change weight limit", replace(self._brief, weight_lb=lb or ZERO)),
        )
        self.load = WeightField(
            self.document,
            "Load limit",
            lambda lb: self._put("Change load limit", replace(self._brief, beast_load_lb=lb)),
            blank="any",
            start=300,
        )
        self.load.setToolTip("All that it bears: barding, the rider with their armour, and load.")
        self.enc = self.bind(
            NumberField("ENC limit", 0, MAX_ENC, blank="any", digits=5, step=5), self._limit_enc
        )
        self.enc.setToolTip(
            "The most encumbrance (ENC), with load, any rider and Strength counted."
        )
        self.headcount = self.bind(
            NumberField("Headcount", 1, MAX_HEADCOUNT, digits=5),
            lambda n: self._put("Change headcount", replace(self._brief, headcount=int(n or 1))),
        )
        self.headcount.setToolTip("How many to equip alike. The limits are for each of them.")
        self.decent = check_box(
            "Decently dressed",
            lambda on: self._tick(replace(self._brief, decent=on)),
        )
        self.owned = check_box(
            "",
            lambda on: self._tick(replace(self._brief, owns_listed=on)),
            "The pieces in the outfit's list cost nothing.",
        )
        self._purse = form(
            {
                "Budget": row(self.budget, self._budget_unit, STRETCH),
                "Weight limit": self.weight,
                "Load limit": self.load,
                "ENC limit": self.enc,
                "Headcount": self.headcount,
            }
        )
        self.made = check_box(
            "Made, not bought",
            lambda on: self._tick(replace(self._brief, made=on)),
            "The budget pays for materials only, and metal may be made lighter.",
        )
        self._making = holder(self._making_form())
        ticks = (self.decent, self.owned, self.made, self._making)
        self.setLayout(column(self._purse, *ticks, self._blow_fold(), self._more_fold(), STRETCH))

    def _making_form(self) -> QLayout:
        self.ml = self.bind(
            NumberField("Smith's skill", 0, MAX_ML, blank="none", start=70, digits=4), self._set_ml
        )
        self.ml.setToolTip("As on the Design tab. Without a skill, nothing is made lighter.")
        self.flaw = self.bind(
            NumberField("Highest chance of a flaw in lighter work", 0, 100, digits=4, step=5),
            lambda n: self._put("Change flaw limit", replace(self._brief, flaw_pct=int(n or 0))),
        )
        self.flaw.setToolTip("A piece is made lighter only while its chance of a flaw is no more.")
        return form({"Smith's skill": self.ml, "Flaw limit": row(self.flaw, label("%"), STRETCH)})

    def _set_ml(self, ml: Decimal | None) -> None:
        campaign = self.document.campaign
        campaign = set_smith(campaign, None if ml is None else int(ml), campaign.smith.bonus)
        self.document.edit("Change smith", campaign, gesture=True)

    def _more_fold(self) -> Fold:
        self.hours = self.bind(
            NumberField(
                "Most make time in hours", 0, 999_999, places=2, blank="any", digits=5, step=50
            ),
            lambda most: self._put("Change make time", replace(self._brief, make_hours=most)),
        )
        self.heat = self.bind(
            NumberField("Most added heat", 0, 999, places=2, blank="any", digits=5),
            self._limit_heat,
        )
        self._heat_unit = label()
        self.designs = check_box(
            "Include my own designs", lambda on: self._tick(replace(self._brief, own_designs=on))
        )
        self.materials = menu_button("", self._fill_materials)
        self.cover = menu_button("", self._fill_parts)
        self._limits = form(
            {
                "Make time": row(self.hours, label("h"), STRETCH),
                "Added heat": row(self.heat, self._heat_unit, STRETCH),
            }
        )
        self.more = Fold(
            "More limits", column(self._limits, self.designs, self.materials, self.cover)
        )
        return self.more

    def _blow_fold(self) -> Fold:
        self.dice = self.bind(
            NumberField("Impact dice", 0, 10, digits=1),
            lambda value: self._strike(self._blow._replace(dice=int(value or 0))),
        )
        self.sides = self.bind(
            NumberField("Sides of each die", 2, 20, digits=1),
            lambda value: self._strike(self._blow._replace(sides=int(value or 0))),
        )
        self.plus = self.bind(
            NumberField("Added to the dice", 0, 50, digits=1),
            lambda value: self._strike(self._blow._replace(plus=int(value or 0))),
        )
        self.aim = Chooser(
            "Aim", lambda aim: self._tick(replace(self._brief, blow=self._blow._replace(aim=aim)))
        )
        self.mix = [
            self.bind(
                NumberField(f"Share of {aspect} blows", 0, MAX_SHARE, digits=2),
                partial(self._mix, n),
            )
            for n, aspect in enumerate(Protection._fields)
        ]
        shares = {titled(a): f for a, f in zip(Protection._fields, self.mix, strict=True)}
        self.blow = Fold(
            "The blow",
            column(
                row(self.dice, label("d"), self.sides, label("+"), self.plus, STRETCH, spacing=3),
                form({"Aim": self.aim, **shares}),
            ),
        )
        return self.blow

    @property
    def _brief(self) -> Brief:
        return self.document.campaign.adviser

    @property
    def _blow(self) -> Blow:
        return self._brief.blow or usual_blow(self.document.rules)

    def request(self) -> Request:
        editor, document = self._editor, self.document
        return request_for(editor.outfit, editor.tally(), document.campaign, document.rules)

    def refresh(self) -> None:
        brief, blow, units = self._brief, self._blow, self.document.units
        alone = brief.headcount == 1
        self.budget.show_value(brief.budget_d)
        self._budget_unit.setText("" if alone else "each")
        self._show_burden()
        self.headcount.show_value(brief.headcount)
        anatomy = self._editor.rules.anatomy
        self.decent.setChecked(brief.decent)
        self.decent.setVisible(bool(anatomy.decent))
        if anatomy.decent:
            self.decent.setToolTip(f"Covers the {listed(anatomy.decent)}.")
        show_form_row(self._limits, self.heat, anatomy.heat_rules)
        self.owned.setText("I own what is listed now" if alone else "Each owns what is listed")
        self.owned.setChecked(brief.owns_listed)
        self.made.setChecked(brief.made)
        self._making.setVisible(brief.made)
        self.ml.show_value(self.document.campaign.smith.ml)
        self.flaw.show_value(brief.flaw_pct)
        self.designs.setChecked(brief.own_designs)
        self.hours.show_value(brief.make_hours)
        self.heat.show_value(None if brief.adds_f is None else units.from_warming_f(brief.adds_f))
        self._heat_unit.setText(units.degree_unit)
        weather = units.temperature(effective_f(self.document.campaign.weather))
        self.heat.setToolTip(
            f"Added to personal temperature at {weather}, as set on the Weather tab"
        )
        self.dice.show_value(blow.dice)
        self.sides.show_value(blow.sides)
        self.plus.show_value(blow.plus)
        for share, field in zip(blow.mix, self.mix, strict=True):
            field.show_value(share)
        self.aim.offer(((aim, aim) for aim in get_args(Aim)), blow.aim)
        ruled_out = [name for name in brief.ruled_out if name in self.document.rules.materials]
        _caption(self.materials, "Ruled out", ruled_out)
        parts = parts_to_cover(brief, self._editor.rules)
        _caption(
            self.cover, "Also cover" if brief.decent and anatomy.decent else "Must cover", parts
        )
        limits_heat = anatomy.heat_rules and brief.adds_f is not None
        # Saved limits hold after reopening too, when their fold starts shut.
        limits = (brief.make_hours is not None, limits_heat, brief.own_designs)
        in_use = sum((*limits, bool(ruled_out), bool(parts)))
        self.more.heading.setText(f"More limits ({in_use} set)" if in_use else "More limits")
        self.blow.heading.setText("The blow (changed)" if brief.blow else "The blow")

    def _show_burden(self) -> None:
        """One limit on what is borne, as the book and the body count it."""
        brief, has_enc = self._brief, self._editor.rules.enc is not None
        is_beast = self._editor.rules.anatomy.armour_is_load
        self.weight.show_lb(brief.weight_lb)
        self.load.show_lb(brief.beast_load_lb)
        self.enc.show_value(brief.beast_enc if is_beast else brief.enc)
        show_form_row(self._purse, self.weight, not has_enc and not is_beast)
        show_form_row(self._purse, self.load, not has_enc and is_beast)
        show_form_row(self._purse, self.enc, has_enc)

    def _limit_enc(self, typed: Decimal | None) -> None:
        most = None if typed is None else int(typed)
        if self._editor.rules.anatomy.armour_is_load:
            self._put("Change ENC limit", replace(self._brief, beast_enc=most))
        else:
            self._put("Change ENC limit", replace(self._brief, enc=most))

    def _put(self, name: str, brief: Brief, *, gesture: bool = True) -> None:
        document = self.document
        document.edit(name, set_brief(document.campaign, brief, document.rules), gesture=gesture)

    def _tick(self, brief: Brief) -> None:
        self._put("Change adviser's limits", brief, gesture=False)

    def _limit_heat(self, shown: Decimal | None) -> None:
        most = None if shown is None else tidied(self.document.units.to_warming_f(shown))
        self._put("Change heat limit", replace(self._brief, adds_f=most))

    def _strike(self, blow: Blow) -> None:
        self._put("Change the blow", replace(self._brief, blow=blow))

    def _mix(self, aspect: int, value: Decimal | None) -> None:
        shares = list(self._blow.mix)
        shares[aspect] = int(value or 0)
        blunt, edge, point, fire = shares
        self._strike(self._blow._replace(mix=(blunt, edge, point, fire)))

    def _fill_materials(self, menu: QMenu) -> None:
        def rule_out(names: tuple[str, ...]) -> None:
            self._tick(replace(self._brief, ruled_out=names))

        _fill(menu, self.document.rules.materials, self._brief.ruled_out, rule_out)

    def _fill_parts(self, menu: QMenu) -> None:
        def cover(names: tuple[str, ...]) -> None:
            self._tick(replace(self._brief, must_cover=names))

        _fill(menu, self._editor.rules.body, self._brief.must_cover, cover)


def _fill(
    menu: QMenu,
    names: Iterable[str],
    ticked: Collection[str],
    choose: Callable[[tuple[str, ...]], None],
) -> None:
    for name in names:
        action = menu.addAction(titled(name), partial(choose, tuple(sorted({*ticked} ^ {name}))))
        action.setCheckable(True)
        action.setChecked(name in ticked)


def _caption(button: QPushButton, text: str, ticked: Collection[str]) -> None:
    what = f"{len(ticked)} chosen" if len(ticked) > 1 else next(iter(ticked), "nothing")[:12]
    button.setText(f"{text}: {what}")
