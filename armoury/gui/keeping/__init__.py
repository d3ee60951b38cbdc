"""Keeping the user's work: saving it, and recovering it when it was not saved."""
