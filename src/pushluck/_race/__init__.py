"""Races: seats that take turns, their totals, and a goal."""
