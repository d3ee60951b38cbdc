"""Results as labelled, formatted rows: the one source for screen, sheet and terminal."""
