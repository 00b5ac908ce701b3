"""Takes down a spoken working."""
