"""The Outfit tab: a wearer, the layers, and the adviser."""
