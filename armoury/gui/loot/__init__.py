"""The Loot tab: a hoard, its dice, its worth, and who can wear it."""
