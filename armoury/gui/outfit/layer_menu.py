"""The context menu of one layer: its looks, and what play has done to it."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from armoury.campaign.outfits import set_carried, set_condition, set_copy, set_holes
from armoury.craft.copy import article
from armoury.craft.design import zones_of
from armoury.craft.looks import Looks
from armoury.craft.names import titled
from armoury.gui.outfit.editor import OutfitEditor
from armoury.gui.outfit.holes import ask_holes
from armoury.gui.widgets.looks_menu import fill_looks_menu
from armoury.gui.widgets.menus import SEPARATOR, Command, MenuItem, fill_menu
from armoury.report.mending import bill_words


def _conditions(editor: OutfitEditor, rows: list[int]) -> list[Command]:
    outfit = editor.outfit
    held = {outfit.layers[row].copy.condition for row in rows}

    def condition(name: str) -> Command:
        edit = partial(editor.put, "Change condition", set_condition(outfit, rows, name))
        return Command(titled(name), edit, checked=lambda: held == {name})

    return [condition(name) for name in editor.document.rules.conditions]


def fill_damage_menu(parent: QWidget, editor: OutfitEditor, rows: list[int], menu: QMenu) -> None:
    """For the picked `rows`."""
    if not rows:
        menu.addAction("Pick a piece to set its condition").setEnabled(False)
    entries: list[MenuItem] = [
        *(_conditions(editor, rows) if rows else []),
        SEPARATOR,
        Command("Mark a &Hole…", partial(ask_holes, parent, editor)),
    ]
    fill_menu(menu, entries, editor.document)


def layer_menu(parent: QWidget, editor: OutfitEditor, row: int) -> QMenu:
    document, outfit, rules = editor.document, editor.outfit, editor.rules
    layer, menu = outfit.layers[row], QMenu(parent)
    copy = layer.copy

    def hole(zone: str) -> Command:
        changed = set_holes(outfit, zone, {row: zone not in copy.holes}, rules)
        edit = partial(editor.put, "Change holes", changed)
        return Command(titled(zone), edit, checked=lambda: zone in copy.holes)

    def restyle(looks: Looks) -> None:
        editor.put("Change looks", set_copy(outfit, row, replace(copy, looks=looks)))

    design = article(copy, document.campaign.designs, rules).design
    zones = zones_of(design, rules)
    straps = set_copy(outfit, row, replace(copy, straps_cut=not copy.straps_cut))
    cut = partial(editor.put, "Change straps", straps)
    mend = []
    if (need := editor.needs().get(row)) and need.can_be_met:
        text = f"Send to the &Workshop ({bill_words(need.estimate, document.units)})"
        mend.append(Command(text, partial(editor.send_to_mend, [row])))
    carry = partial(editor.put, "Change load", set_carried(outfit, row, not layer.carried))
    entries: list[MenuItem] = [
        Command("See its &Design", partial(editor.open_design, row)),
        SEPARATOR,
        fill_looks_menu(QMenu("&Looks", menu), design, document, restyle),
        fill_menu(QMenu("&Condition", menu), _conditions(editor, [row]), document),
        fill_menu(QMenu("&Holes", menu), map(hole, zones), document),
        Command("&Straps Cut", cut, checked=lambda: copy.straps_cut),
        Command("C&arried, Not Worn", carry, checked=lambda: layer.carried),
        SEPARATOR,
        *mend,
        Command("&Remove", partial(editor.remove, [row])),
    ]
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return fill_menu(menu, entries, document)
