"""Renders packs, tables and deals, for training and testing the card reader. Not part of the installed package."""
