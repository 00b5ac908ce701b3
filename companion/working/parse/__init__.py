"""From tokens to every way in which they can be read as steps."""
