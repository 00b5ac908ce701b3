"""Follows the numbers of a loose working, as a human referee does. Words only constrain what the numbers may be."""
