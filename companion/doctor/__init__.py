"""Checks of this computer and its devices. Each says what it found, and how to fix a failure."""
