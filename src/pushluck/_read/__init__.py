"""Cells, numbers and card spellings; deck lists, files of decks and symbols."""
