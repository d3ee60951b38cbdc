"""The thermal preview: how warm the piece is over the chosen clothing."""

from decimal import Decimal

from armoury.craft.design import parts_of
from armoury.craft.names import spoken
from armoury.gui.document import Document
from armoury.gui.view import View
from armoury.gui.widgets.build import STRETCH, Chooser, column, label, row
from armoury.gui.widgets.number_field import NumberField
from armoury.gui.widgets.plot_data import Band, Line, PlotData
from armoury.gui.widgets.plot_pane import PlotPane
from armoury.gui.widgets.readout import Readout
from armoury.report.heat import preview_words
from armoury.weather import wsg
from armoury.weather.attire import Attire

_EFFECTIVE_F = (-40, 120)
_PERSONAL_F = (-45, 185)


class HeatPreview(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.clothing = Chooser(
            "Clothing", lambda name: document.preferences.change(preview_clothing=name)
        )
        self.temperature = self.wired(
            NumberField("Effective temperature", -999, 999, places=1, digits=5), self._type
        )
        self._unit = label()
        self.pane = PlotPane("Personal against effective temperature")
        self.pane.marker_moved.connect(lambda shown: self._move(Decimal(shown)))
        self.readout = Readout(2)
        controls = row(
            label("Over"), self.clothing, STRETCH, label("at"), self.temperature, self._unit
        )
        self.setLayout(column(controls, (self.pane, 1), self.readout, spacing=3))
        self.setContentsMargins(0, 5, 0, 0)

    def refresh(self) -> None:
        rules, units, likes = (
            self.document.rules,
            self.document.units,
            self.document.preferences.likes,
        )
        clothing = (
            likes.preview_clothing if likes.preview_clothing in rules.clothing else "moderate"
        )
        self.clothing.offer(
            ((f"clothing for {spoken(n)} weather", n) for n in rules.clothing), clothing
        )
        self.temperature.low, self.temperature.high = (round(units.from_f(f)) for f in _EFFECTIVE_F)
        self.temperature.show_value(units.from_f(likes.preview_f))
        self._unit.setText(units.degree_unit)
        alone = Attire((clothing,))
        worn = Attire(
            (clothing,), pieces=tuple(p for p in parts_of(self.document.design) if p.zones)
        )

        def shown(degrees_f: Decimal | int) -> float:
            return float(units.from_f(degrees_f))

        def curve(attire: Attire) -> list[tuple[float, float]]:
            return [
                (shown(x), shown(y)) for x, y in wsg.personal_curve(attire, *_EFFECTIVE_F, rules)
            ]

        low_f, high_f = wsg.band_range_f(wsg.comfortable_band(rules), rules)
        lines = [
            Line("With this piece", curve(worn)),
            Line("Clothing alone", curve(alone), "muted", dashed=True),
        ]
        comfort = (
            shown(-999 if low_f is None else low_f),
            shown(999 if high_f is None else high_f),
        )
        self.pane.show_data(
            PlotData(
                f"Effective temperature, {units.degree_unit}",
                f"Personal, {units.degree_unit}",
                (shown(_EFFECTIVE_F[0]), shown(_EFFECTIVE_F[1])),
                (shown(_PERSONAL_F[0]), max(shown(_PERSONAL_F[1]), lines[0].points[-1][1])),
                lines,
                (Band("Comfortable", comfort, "good", 0.16),),
                shown(likes.preview_f),
            )
        )
        self.readout.show_text(preview_words(worn, likes.preview_f, rules, units))

    def _type(self, shown: Decimal | None) -> None:
        self._move(shown or Decimal(0))

    def _move(self, shown: Decimal) -> None:
        self.document.preferences.change(preview_f=wsg.whole_f(self.document.units.to_f(shown)))
