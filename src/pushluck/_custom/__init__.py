"""A game that the user defines."""
