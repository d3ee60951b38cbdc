"""The window: a folder a tab, and the widgets that they share."""
