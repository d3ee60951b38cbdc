import pytest
from PySide6.QtCore import QPointF

from armoury.paint.body import drawing


@pytest.mark.parametrize(("view", "hidden"), [("front", "back-"), ("back", "front-")])
def test_each_view_draws_every_zone_that_it_can_show(hm1, view, hidden):
    drawn = [shape.zone for shape in drawing().zones if shape.view == view]
    assert sorted(drawn) == sorted(zone for zone in hm1.zone_pct if not zone.startswith(hidden))


def test_left_and_right_are_the_wearers():
    x = {(s.view, s.zone): s.path.boundingRect().center().x() for s in drawing().zones}
    assert x["front", "left-hand"] > x["front", "right-hand"]
    assert x["back", "left-hand"] < x["back", "right-hand"]


def test_a_near_miss_counts_for_the_zone():
    elbow = next(s for s in drawing().zones if (s.view, s.zone) == ("front", "left-elbow"))
    beside = QPointF(elbow.path.boundingRect().right(), elbow.path.boundingRect().center().y())
    assert (drawing().zone_at(beside), drawing().zone_at(beside, 12)) == (None, "left-elbow")
