"""A good outfit in a few milliseconds: to show at once, and for the solver to start from."""

from collections.abc import Sequence

from armoury.adviser.market import Offer, allowed
from armoury.adviser.request import Request
from armoury.outfit.impact import through, zone_weights
from armoury.outfit.model import hide_of
from armoury.outfit.tally import summed
from armoury.rulebook.rules import Rules

_FREE = 1e-9


def greedy(offers: Sequence[Offer], request: Request, rules: Rules) -> list[Offer]:
    """Keeps adding the piece that saves most for its share of the limits."""
    limits, blow = request.limits, request.blow
    passing, weights = through(blow), zone_weights(blow.aim, rules)
    last = len(passing) - 1
    zones = summed([hide_of(request.wearer, rules)], rules)
    chosen: list[Offer] = []

    def saving(one: Offer) -> float:
        return sum(
            float(weights[zone])
            * share
            * (passing[min(had, last)] - passing[min(had + more, last)])
            for zone, added in one.zones.items()
            for share, had, more in zip(blow.mix, zones[zone], added, strict=True)
        )

    def burden(one: Offer) -> float:
        shares = (float(cost / most) for cost, most in zip(one.costs, limits, strict=True) if most)
        return max(_FREE, sum(shares))

    while offers := [one for one in offers if allowed([*chosen, one], request, rules)]:
        best = max(offers, key=lambda one: saving(one) / burden(one))
        if not saving(best):
            break
        chosen.append(best)
        zones |= {zone: zones[zone].plus(added) for zone, added in best.zones.items()}
        offers = [one for one in offers if one.places.isdisjoint(best.places)]
    return chosen
