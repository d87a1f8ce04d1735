"""Backward induction, for the games that are not plain."""
