from hypothesis import strategies as st

from armoury import Piece, load_rules
from armoury.craft.cover import in_order

RULES = load_rules()
zone_sets = st.sets(st.sampled_from(list(RULES.zone_pct)), min_size=1).map(
    lambda zones: in_order(zones, RULES)
)
sizes = st.integers(1, 10)
qualities = st.integers(-4, 4)
names = st.text(st.characters(codec="utf-8"), max_size=20)


@st.composite
def pieces(draw):
    material = draw(st.sampled_from(list(RULES.materials)))
    thickness = draw(st.integers(-30 if RULES.materials[material].can_lighten else 0, 50))
    return Piece(
        material,
        draw(zone_sets),
        size=draw(sizes),
        lighter=max(0, -thickness),
        thicker=max(0, thickness),
        quality=draw(qualities),
    )
