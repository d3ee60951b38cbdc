"""Effective temperature, by the US National Weather Service's wind chill and heat index."""

from decimal import Decimal
from math import sqrt

from armoury.weather.model import Weather
from armoury.weather.wsg import whole_f

CHILL_UP_TO_F = 50
HOTTEST_FIT_F = 137
"""The heat index is a fitted curve, and means nothing above this."""


def effective_f(weather: Weather) -> int:
    air, t = weather.air, float(weather.temperature_f)
    if air and t <= CHILL_UP_TO_F and air.wind_mph > 3:
        return whole_f(Decimal(_wind_chill(t, float(air.wind_mph))))
    if air and t >= 80:
        return whole_f(Decimal(_heat_index(t, float(air.humidity_pct))))
    return whole_f(weather.temperature_f)


def out_of_range(weather: Weather) -> bool:
    return weather.air is not None and effective_f(weather) > HOTTEST_FIT_F


def _wind_chill(t: float, wind_mph: float) -> float:
    v: float = wind_mph**0.16
    return 35.74 + 0.6215 * t - 35.75 * v + 0.4275 * t * v


def _heat_index(t: float, r: float) -> float:
    index = (
        -42.379 + 2.04901523 * t + 10.14333127 * r - 0.22475541 * t * r
        - 0.00683783 * t * t - 0.05481717 * r * r + 0.00122874 * t * t * r
        + 0.00085282 * t * r * r - 0.00000199 * t * t * r * r
    )  # fmt: skip
    if r < 13 and t <= 112:
        index -= (13 - r) / 4 * sqrt((17 - abs(t - 95)) / 17)
    if r > 85 and t <= 87:
        index += (r - 85) / 10 * (87 - t) / 5
    return index
