"""Under the hoard's table: rolling again, and the modifiers for the place."""

from armoury.gui.loot.keeper import Keeper
from armoury.gui.view import View
from armoury.gui.widgets.build import STRETCH, button, check_box, label, row
from armoury.gui.widgets.grid import Grid
from armoury.gui.widgets.number_field import NumberField


class DiceBar(View):
    def __init__(self, keeper: Keeper, grid: Grid) -> None:
        super().__init__(keeper.document)
        self._keeper = keeper
        self.to_roll = self.wired(
            NumberField("Modifier to each roll", -100, 100, step=5),
            lambda value: keeper.change_dice("Change roll modifier", roll_modifier=int(value or 0)),
        )
        self.to_size = self.wired(
            NumberField("Modifier to each size", -9, 9, digits=2),
            lambda value: keeper.change_dice("Change size modifier", size_modifier=int(value or 0)),
        )
        self.adnd = check_box(
            "AD&&D sizing",
            lambda on: keeper.change_dice("Change sizing", adnd_sizing=on),
            "The roll says which people a piece was made for, and it is priced as size 6.",
        )
        self._seed = label(muted=True)
        self.setLayout(
            row(
                button(
                    "Re-roll",
                    self.guarded(lambda: keeper.reroll(grid.picked())),
                    "The picked rows.",
                ),
                button(
                    "Re-roll all",
                    self.guarded(keeper.reroll, None),
                    "All but locked rows and typed sizes.",
                ),
                button("Remove", self.guarded(lambda: keeper.remove(grid.picked()))),
                STRETCH,
                label("For this place: roll"),
                self.to_roll,
                label("size"),
                self.to_size,
                self.adnd,
                self._seed,
                spacing=8,
            )
        )

    def refresh(self) -> None:
        hoard = self._keeper.hoard
        self.to_roll.show_value(hoard.roll_modifier)
        self.to_size.show_value(hoard.size_modifier)
        self.to_size.setEnabled(not hoard.adnd_sizing)
        self.adnd.setChecked(hoard.adnd_sizing)
        hidden = "AD&D kit" in self.document.preferences.likes.hidden_games
        self.adnd.setVisible(hoard.adnd_sizing or not hidden)
        self._seed.setText(f"Seed {hoard.seed}")
