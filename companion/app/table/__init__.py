"""Brings what the camera sees into the running game."""
