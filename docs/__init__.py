"""The manual, installed with the program so that Help works offline."""
