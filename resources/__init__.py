"""Rule books, drawings and the example campaign."""
