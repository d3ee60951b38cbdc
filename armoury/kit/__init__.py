"""AD&D kit: armour class, movement, donning, and what two hands can hold."""
