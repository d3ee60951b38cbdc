"""The sidebar of pieces, outfits and hoards."""
