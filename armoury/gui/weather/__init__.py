"""The Weather tab: what the attire does to its wearer, under each game's rules."""
