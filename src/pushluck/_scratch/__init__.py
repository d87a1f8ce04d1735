"""Scratch cards."""
