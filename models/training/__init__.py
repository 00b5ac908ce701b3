"""Trains the card reader. Not part of the installed package."""
