"""The pieces that a shop sells."""

from armoury.craft.notation import body_text, parse_piece
from armoury.craft.piece import Piece
from armoury.rulebook.caching import rules_cache
from armoury.rulebook.rules import Rules


@rules_cache(8)
def stock(rules: Rules) -> dict[str, Piece]:
    """Each piece under its text, such as `mail:hauberk`. Each body has a list of its own."""
    texts = (
        f"{name}:{pattern}{body_text(pattern, rules)}"
        for name, row in rules.materials.items()
        for pattern in row.stock
    )
    return {text: parse_piece(text, rules) for text in texts}


@rules_cache(8)
def beast_stock(rules: Rules) -> dict[str, Piece]:
    """The lists of all the beasts together."""
    return {text: piece for body in rules.beasts for text, piece in stock(rules.on(body)).items()}
