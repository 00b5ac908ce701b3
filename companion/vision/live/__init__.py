"""Follows a table from frame to frame."""
