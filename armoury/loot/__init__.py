"""Found armour: reading a list of it, rolling it, and saying what it is worth."""
