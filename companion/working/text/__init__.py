"""From a working's text to its tokens."""
