"""From the readings of a working to its verdict."""
