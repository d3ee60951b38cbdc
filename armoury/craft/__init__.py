"""HârnMaster pieces: what they cover, what they cost, and the roll to make them."""
