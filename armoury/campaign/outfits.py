"""Edits to the layers of one outfit. A `row` is a layer's place, from the innermost."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from armoury.craft.copy import Copy, Library, another, article, resized
from armoury.craft.cover import in_order
from armoury.errors import ArmouryError
from armoury.outfit.layering import natural_place
from armoury.outfit.model import Layer, Outfit, check_layer_count
from armoury.rulebook.rules import Rules


def _place(layer: Layer, library: Library, rules: Rules) -> tuple[int, int]:
    return natural_place(article(layer.copy, library, rules).design, rules)


def natural_row(outfit: Outfit, layer: Layer, library: Library, rules: Rules) -> int:
    """Just outside the last layer that belongs under it, however the user has ordered them."""
    place, row = _place(layer, library, rules), len(outfit.layers)
    while row and _place(outfit.layers[row - 1], library, rules) > place:
        row -= 1
    return row


def add_layers(outfit: Outfit, layers: Iterable[Layer], library: Library, rules: Rules) -> Outfit:
    """Each goes on in its natural place."""
    layers = list(layers)
    check_layer_count(len(outfit.layers) + len(layers))
    for layer in layers:
        row = natural_row(outfit, layer, library, rules)
        outfit = replace(outfit, layers=(*outfit.layers[:row], layer, *outfit.layers[row:]))
    return outfit


def remove_layers(outfit: Outfit, rows: Collection[int]) -> Outfit:
    return replace(
        outfit, layers=tuple(one for n, one in enumerate(outfit.layers) if n not in rows)
    )


def move_layers(outfit: Outfit, rows: Sequence[int], step: int) -> Outfit:
    """One place in or out. `rows` rise, and must all have room."""
    layers = list(outfit.layers)
    for row in rows[::-step]:
        layers[row], layers[row + step] = layers[row + step], layers[row]
    return replace(outfit, layers=tuple(layers))


def _with_layer(outfit: Outfit, row: int, layer: Layer) -> Outfit:
    return replace(outfit, layers=(*outfit.layers[:row], layer, *outfit.layers[row + 1 :]))


def set_worn(outfit: Outfit, row: int, worn: bool) -> Outfit:
    copy = outfit.layers[row].copy
    if worn and copy.straps_cut:
        raise ArmouryError("Its straps are cut. Have it mended, or right-click it and untick that.")
    return _with_layer(outfit, row, Layer(copy, worn))


def take_off(outfit: Outfit, rows: Iterable[int]) -> Outfit:
    for row in rows:
        outfit = set_worn(outfit, row, False)
    return outfit


def set_carried(outfit: Outfit, row: int, carried: bool) -> Outfit:
    """A piece that is carried is not worn."""
    return _with_layer(outfit, row, Layer(outfit.layers[row].copy, False, carried))


def set_copy(outfit: Outfit, row: int, copy: Copy) -> Outfit:
    """Cutting its straps takes a piece off."""
    layer = outfit.layers[row]
    return _with_layer(
        outfit, row, replace(layer, copy=copy, worn=layer.worn and not copy.straps_cut)
    )


def set_condition(outfit: Outfit, rows: Iterable[int], condition: str) -> Outfit:
    for row in rows:
        outfit = set_copy(outfit, row, replace(outfit.layers[row].copy, condition=condition))
    return outfit


def set_holes(outfit: Outfit, zone: str, holed: Mapping[int, bool], rules: Rules) -> Outfit:
    """`holed` says, for each of some rows, whether it has a hole at that zone."""
    for row, is_holed in holed.items():
        copy = outfit.layers[row].copy
        holes = {*copy.holes, zone} if is_holed else set(copy.holes) - {zone}
        outfit = set_copy(outfit, row, replace(copy, holes=in_order(holes, rules)))
    return outfit


def resize_layers(outfit: Outfit, rows: Iterable[int], size: int) -> Outfit:
    for row in rows:
        outfit = set_copy(outfit, row, resized(outfit.layers[row].copy, size))
    return outfit


def buy(
    outfit: Outfit, copy: Copy, replaces: Iterable[int], library: Library, rules: Rules
) -> Outfit:
    for row in replaces:
        outfit = set_worn(outfit, row, False)
    return add_layers(outfit, [Layer(copy)], library, rules)


def adopt(outfit: Outfit, copies: Sequence[Copy], library: Library, rules: Rules) -> Outfit:
    """Wears these. What was listed and is not among them stays in the list, taken off."""
    spare, worn = list(outfit.layers), []
    # Copies that are in the list come first, so that a like piece can't take their place.
    for copy in copies:
        spare = [layer for layer in spare if layer.copy != copy]
    for copy in copies:
        owned = next((layer for layer in spare if another(layer.copy) == copy), None)
        if owned:
            spare.remove(owned)
        worn.append(Layer(owned.copy if owned else copy))
    worn.sort(key=lambda layer: _place(layer, library, rules))
    return replace(outfit, layers=(*worn, *(replace(layer, worn=False) for layer in spare)))


def outfit_like(outfit: Outfit, name: str) -> Outfit:
    """With pieces of its own."""
    layers = tuple(replace(layer, copy=another(layer.copy)) for layer in outfit.layers)
    return replace(outfit, name=name, layers=layers)
