"""Widgets that several tabs use. None of them knows a rule."""
