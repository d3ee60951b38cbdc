"""Loot lists as spreadsheets save them: CSV, TSV, xlsx, or pasted cells."""
