"""Everything that a user has made, as one frozen value, and the edits to it."""
