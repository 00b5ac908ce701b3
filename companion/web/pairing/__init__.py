"""Lets phones in."""
